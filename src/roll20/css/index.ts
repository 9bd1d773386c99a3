import { findRejections, type Rejection } from "./rejections.ts";
import { type CssRule, readStylesheet } from "./rules.ts";

export {
  type CssDeclaration,
  type CssRule,
  classesIn,
  readStylesheet,
  type Stylesheet,
  withoutComments,
} from "./rules.ts";
export type { Rejection };

/** Only a selector that starts with a template's class styles anything in chat. */
export const reachesChat = (selector: string): boolean => selector.startsWith(".sheet-rolltemplate-");

function scoped(selector: string): string {
  const classed = selector.replace(/^#/, ".");
  return classed.startsWith(".charsheet") || reachesChat(classed) ? classed : `.charsheet ${classed}`;
}

// Roll20 also sends web addresses through its image proxy, which changes nothing that a player sees.
const withoutLocalUrls = (body: string) => body.replace(/url\((?!\s*["']?https?:\/\/)[^)]*\)/gi, "none");

/** Whether a rule holds other style rules, as `@media` does and `@keyframes` does not. */
const isGrouping = ({ prelude }: CssRule): boolean => /^@(?:media|supports|container|layer)\b/i.test(prelude);

function rewrite(rules: CssRule[], keeps: (selector: string) => boolean): string {
  const texts = rules.map((rule) => {
    const { prelude, selectors, body } = rule;
    if (body === undefined) return `${prelude};`;
    if (isGrouping(rule)) return `${prelude} {\n${rewrite(rule.children, keeps)}\n}`;
    const head = prelude.startsWith("@") ? prelude : selectors.map(scoped).filter(keeps).join(", ");
    return head && `${head} { ${withoutLocalUrls(body.trim())} }`;
  });
  return texts.filter(Boolean).join("\n");
}

/** What Roll20's legacy sanitizer makes of a stylesheet. One rejected piece empties all of it. */
export function sanitizeCss(
  source: string,
  keeps = (_selector: string) => true,
): { css: string; rejected: Rejection[] } {
  const rejected = findRejections(source);
  const outermost = rejected.length > 0 ? [] : readStylesheet(source).rules.filter(({ parent }) => !parent);
  return { css: rewrite(outermost, keeps), rejected };
}

/** The rules that style chat cards. Chat gets the sanitized copy even when the sheet is not a legacy one. */
export const chatCss = (source: string): string => sanitizeCss(source, reachesChat).css;
