import { blankOut, findRejections, mobileBlock, type Rejection } from "./rejections.ts";
import { comment, isGrouping, splitRules, splitSelectors } from "./rules.ts";

export type { Rejection };

/** Only a selector that starts with a template's class styles anything in chat. */
export const reachesChat = (selector: string): boolean => selector.startsWith(".sheet-rolltemplate-");

/** The stylesheet without comments and mobile blocks, every offset unchanged. */
export const withoutComments = (css: string): string => blankOut(blankOut(css, mobileBlock), comment);

function scoped(selector: string): string {
  const classed = selector.replace(/^#/, ".");
  return classed.startsWith(".charsheet") || reachesChat(classed) ? classed : `.charsheet ${classed}`;
}

// Roll20 also sends web addresses through its image proxy, which changes nothing that a player sees.
const withoutLocalUrls = (body: string) => body.replace(/url\((?!\s*["']?https?:\/\/)[^)]*\)/gi, "none");

function rewrite(css: string, keeps: (selector: string) => boolean): string {
  const rules = splitRules(css).map((rule) => {
    const { prelude, body } = rule;
    if (body === undefined) return `${prelude};`;
    if (isGrouping(rule)) return `${prelude} {\n${rewrite(body, keeps)}\n}`;
    const head = prelude.startsWith("@") ? prelude : splitSelectors(prelude).map(scoped).filter(keeps).join(", ");
    return head && `${head} { ${withoutLocalUrls(body.trim())} }`;
  });
  return rules.filter(Boolean).join("\n");
}

/** What Roll20's legacy sanitizer makes of a stylesheet. One rejected piece empties all of it. */
export function sanitizeCss(source: string): { css: string; rejected: Rejection[] } {
  const rejected = findRejections(source);
  return { css: rejected.length > 0 ? "" : rewrite(withoutComments(source), () => true), rejected };
}

/** The rules that style chat cards. Chat gets the sanitized copy even when the sheet is not a legacy one. */
export const chatCss = (source: string): string => rewrite(sanitizeCss(source).css, reachesChat);
