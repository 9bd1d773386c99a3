/** A rule or at-rule. `body` is what stands between its braces, and is missing for the likes of `@import`. */
export interface CssRule {
  prelude: string;
  body: string | undefined;
}

export const comment = /\/\*.*?(?:\*\/|$)/gs;
const quoted = String.raw`"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'`;
const structure = new RegExp(String.raw`${quoted}|url\([^"')\n]*\)|[{};]`, "gi");
const selectorPiece = new RegExp(`${quoted}|[()[\\],]`, "g");

/** Cuts CSS without comments into its outermost rules. Like a browser, and unlike a strict parser, it takes anything. */
export function splitRules(css: string): CssRule[] {
  const rules: CssRule[] = [];
  let [start, open, depth] = [0, 0, 0];
  const add = (end: number, body: string | undefined) => rules.push({ prelude: css.slice(start, end).trim(), body });
  for (const { 0: token, index } of css.matchAll(structure)) {
    if (token === "{" && depth++ === 0) open = index;
    const endsBlock = token === "}" && depth > 0 && --depth === 0;
    const endsStatement = token === ";" && depth === 0 && css.slice(start, index).trimStart().startsWith("@");
    if (endsBlock) add(open, css.slice(open + 1, index));
    if (endsStatement) add(index, undefined);
    if (endsBlock || endsStatement) start = index + 1;
  }
  if (depth > 0) add(open, css.slice(open + 1));
  return rules;
}

/** Cuts a selector list at its own commas, not those inside `:is(a, b)` or `[value="a,b"]`. */
export function splitSelectors(list: string): string[] {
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

/** Whether a rule holds other style rules, as `@media` does and `@keyframes` does not. */
export const isGrouping = ({ prelude }: CssRule): boolean => /^@(?:media|supports|container|layer)\b/i.test(prelude);
