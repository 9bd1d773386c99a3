import { type Position, spotFinder } from "../position.ts";
import { rememberLast } from "../remember.ts";
import { blankOut, mobileBlock } from "./rejections.ts";

export interface CssDeclaration {
  prop: string;
  /** Without `!important`. */
  value: string;
  offset: number;
}

export interface CssRule {
  /** What stands before its braces: its selectors, or the likes of `@media print`. */
  prelude: string;
  /** Empty for an at-rule, and for a rule that a browser drops because of what stands before it. */
  selectors: string[];
  /** What stands between its braces. The likes of `@import` have none. */
  body: string | undefined;
  declarations: CssDeclaration[];
  parent: CssRule | undefined;
  children: CssRule[];
  offset: number;
}

export interface Stylesheet {
  /** At-rules and nested rules too, in the order that they begin. */
  rules: CssRule[];
  errors: { reason: string; offset: number }[];
  spotAt(offset: number): Position;
}

const mostErrors = 10;
const comment = /\/\*.*?(?:\*\/|$)/gs;
const quoted = String.raw`"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'`;
const structure = new RegExp(String.raw`${quoted}|url\([^"')\n]*\)|[{};]|$`, "gi");
const selectorPiece = new RegExp(`${quoted}|[()[\\],]`, "g");
const enclosed = new RegExp(String.raw`${quoted}|\([^()]*\)`, "g");

/** The stylesheet without comments and mobile blocks, every offset unchanged. */
export const withoutComments = (css: string): string => blankOut(blankOut(css, mobileBlock), comment);

export const classesIn = (selector: string): string[] =>
  Array.from(selector.replace(/\[[^\]]*\]/g, "").matchAll(/\.(-?[a-z_][\w-]*)/gi), ([, name = ""]) => name);

/** Cuts a selector list at its own commas, not those inside `:is(a, b)` or `[value="a,b"]`. */
function splitSelectors(list: string): string[] {
  const selectors: string[] = [];
  let [start, depth] = [0, 0];
  for (const { 0: token, index } of list.matchAll(selectorPiece)) {
    if (token === "(" || token === "[") depth++;
    else if (token === ")" || token === "]") depth--;
    else if (token === "," && depth === 0) {
      selectors.push(list.slice(start, index));
      start = index + 1;
    }
  }
  return [...selectors, list.slice(start)].map((selector) => selector.trim());
}

/** A declaration, or why the text is none. */
function readDeclaration(text: string, offset: number): CssDeclaration | string {
  const [, prop, value = ""] = /^([^\s:]+)\s*:(.*)$/s.exec(text) ?? [];
  if (prop === undefined) return `Unknown word ${text.split(/\s/, 1)[0]}`;
  const runsOn = !/^--|filter$/.test(prop) && value.includes(":") && value.replace(enclosed, "").includes(":");
  return runsOn ? "Missed semicolon" : { prop, value: value.replace(/!\s*important$/i, "").trim(), offset };
}

/** Like a browser, and unlike a strict parser, it takes anything, and loses only the rule or declaration at fault. */
export const readStylesheet = rememberLast(2, (source): Stylesheet => {
  const css = withoutComments(source);
  const sheet: Stylesheet = { rules: [], errors: [], spotAt: spotFinder(source) };
  const open: { rule: CssRule; bodyStart: number }[] = [];
  let [start, isSpoiled] = [0, false];

  function addRule(prelude: string, offset: number): CssRule {
    const selectors = isSpoiled || prelude.startsWith("@") ? [] : splitSelectors(prelude);
    const parent = open.at(-1)?.rule;
    const rule: CssRule = { prelude, selectors, body: undefined, declarations: [], parent, children: [], offset };
    isSpoiled = false;
    parent?.children.push(rule);
    sheet.rules.push(rule);
    return rule;
  }

  function addStatement(text: string, offset: number, end: string): void {
    const rule = open.at(-1)?.rule;
    if (text.startsWith("@")) addRule(text, offset);
    else if (!rule && (text || end)) {
      sheet.errors.push({ reason: `Unexpected ${text.split(/\s/, 1)[0] || end}`, offset });
      isSpoiled = true;
    } else if (rule && text) {
      const read = readDeclaration(text, offset);
      if (typeof read === "string") sheet.errors.push({ reason: read, offset });
      else rule.declarations.push(read);
    }
  }

  for (const { 0: token, index } of css.matchAll(structure)) {
    if (token.length > 1) continue;
    const rest = css.slice(start, index).trimStart();
    const [text, offset] = [rest.trimEnd(), index - rest.length];
    start = index + 1;
    if (token === "{") open.push({ rule: addRule(text, offset), bodyStart: start });
    else addStatement(text, offset, token);
    const closed = token === "}" && open.pop();
    if (closed) closed.rule.body = css.slice(closed.bodyStart, index);
  }
  for (const { rule, bodyStart } of open) rule.body = css.slice(bodyStart);
  const unclosed = open.at(-1)?.rule;
  if (unclosed) sheet.errors.push({ reason: "Unclosed block", offset: unclosed.offset });
  return { ...sheet, errors: sheet.errors.slice(0, mostErrors) };
});
