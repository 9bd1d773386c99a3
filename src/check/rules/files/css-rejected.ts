import { filteredText, findRejections, type Rejection } from "../../../roll20/css/rejections.ts";
import { attributeOf } from "../../../roll20/markup/index.ts";
import { isRelative, lostAddress, quoted, spotOf } from "../../common/text.ts";
import { rule } from "../rule.ts";

/** The rejected text, within the word that holds it. */
function inContext(css: string, { text, offset }: Rejection): string {
  const before = /[\w-]*$/.exec(css.slice(Math.max(0, offset - 40), offset))?.[0] ?? "";
  const word = before + text + (/^[\w-]*/.exec(css.slice(offset + text.length, offset + text.length + 40))?.[0] ?? "");
  return word === text ? quoted(text) : `${quoted(text)} in ${quoted(word)}`;
}

function describe(css: string, rejection: Rejection): [what: string, fix: string] {
  const { kind, text } = rejection;
  if (kind === "import") return [quoted(text), "Import only from https://fonts.googleapis.com/css?family=..."];
  if (text.startsWith("\\")) return ["a backslash escape", "Put the character in the HTML instead"];
  if (text === "data:") return ['a "data:" address', "Load the picture from an https address"];
  if (kind === "word") return [inContext(css, rejection), "Rename or remove it"];
  const code = text.length === 1 ? ` (U+${text.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")})` : "";
  return [quoted(text) + code, "Remove it, or put the character in the HTML"];
}

export default rule("css-rejected", "error", "CSS that Roll20's filter rejects", {
  *read({ css, legacy, elements, markup, stylesheet }) {
    const { spotAt } = stylesheet;
    for (const { reason, offset } of stylesheet.errors) {
      const message = `The CSS has a syntax error (${reason.slice(0, 100)}), so the styles around it are lost. Mend it.`;
      yield { file: "css", at: spotAt(offset), message, harmless: true };
    }
    // The filtered copy styles only chat, unless the sheet is a legacy one.
    const isUsed = legacy || markup.templates.length > 0 || css.includes(".sheet-rolltemplate-");
    const cards = isUsed
      ? "every chat card loses its styles"
      : "any roll template that is added later will have no styles";
    const loss = legacy ? "the sheet and its chat cards lose all their styles" : cards;
    for (const rejection of findRejections(css)) {
      const [what, fix] = describe(css, rejection);
      const message = `Roll20's filter rejects ${what} and throws the whole file out, so ${loss}. ${fix}.`;
      const cause = isUsed ? `${rejection.kind} ${rejection.text.toLowerCase()}` : "unused";
      yield { file: "css", at: spotAt(rejection.offset), cause, message, harmless: !isUsed };
    }
    // "userscript-" is Roll20's own prefix in chat.
    for (const { index: offset } of isUsed ? filteredText(css).matchAll(/(?<!java|vb|user)script/gi) : []) {
      const message = `An older version of Roll20's filter rejected "script" even inside a word such as "description", and then ${loss}. Rename it to be safe.`;
      yield { file: "css", at: spotAt(offset), message, harmless: true };
    }
    for (const { 1: address = "", index } of filteredText(css).matchAll(/url\(\s*["']?([^"')]+)/gi)) {
      if (!isRelative(address)) continue;
      yield { file: "css", at: spotAt(index), cause: "address", message: lostAddress(address), harmless: true };
    }
    for (const element of elements) {
      const style = attributeOf(element, "style");
      const rejection = style && findRejections(style).find(({ kind }) => kind === "word");
      if (!rejection) continue;
      const [what, fix] = describe(style, rejection);
      yield {
        at: spotOf(element),
        message: `Roll20 may reject ${what} in a style attribute, and drop that style. ${fix}.`,
        harmless: true,
      };
    }
  },
  readsCss: true,
});
