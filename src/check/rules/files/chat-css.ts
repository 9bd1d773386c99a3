import { type CssRule, classesIn, reachesChat } from "../../../roll20/css/index.ts";
import { spotFinder } from "../../../roll20/position.ts";
import { chatClasses, withSheetPrefix } from "../../../roll20/template.ts";
import type { Fault } from "../../common/finding.ts";
import { quoted } from "../../common/text.ts";
import type { Subject } from "../../sheet/subject.ts";
import { rule } from "../rule.ts";

/** Roll20 declares its colours for dark mode on the page that holds the chat. */
const roll20Variables = /^--dark-(?:surface\d|primarytext|secondarytext|primary|primary-highlight)$/;
const roll20Classes = /^(?:userscript-|showtip$|tipsy|basicdiceroll$|crit(?:success|fail)$)/;

/** What a selector means in chat, however it is rooted and prefixed. */
const gistOf = (selector: string) => selector.replace(/^.*?(?=rolltemplate-)|sheet-/gs, "").replace(/\s+/g, " ");

const bareClassIn = (selector: string) =>
  classesIn(selector).find((name) => withSheetPrefix(name) !== name && !roll20Classes.test(name));

/** What is wrong, and the offset in the CSS. */
type Slip = { offset: number; cause: string; message: string };

function* selectorSlips(rules: CssRule[], chatRules: CssRule[]): Generator<Slip> {
  const isSound = (selector: string) => reachesChat(selector) && !bareClassIn(selector);
  // A sheet may spell a selector several ways, to be sure of one.
  const working = new Set(chatRules.flatMap(({ selectors }) => selectors.filter(isSound).map(gistOf)));
  for (const { selectors, offset } of rules) {
    for (const selector of selectors.filter((text) => text.includes("rolltemplate-"))) {
      if (!isSound(selector) && working.has(gistOf(selector))) continue;
      const bare = bareClassIn(selector);
      if (!reachesChat(selector)) {
        const message = `${quoted(selector)} never reaches chat, so the card goes unstyled. Start it with ".sheet-rolltemplate-NAME".`;
        yield { offset, cause: "root", message };
      } else if (bare) {
        const message = `${quoted(`.${bare}`)} matches nothing in a card, where every class gains "sheet-". Write ${quoted(`.sheet-${bare}`)}.`;
        yield { offset, cause: "prefix", message };
      } else if (/^\.sheet-rolltemplate-darkmode\s+\.sheet-rolltemplate-/.test(selector)) {
        const message = `${quoted(selector)} never matches: both classes are on one element. Write ".sheet-rolltemplate-NAME.sheet-rolltemplate-darkmode".`;
        yield { offset, cause: "dark", message };
      }
    }
  }
}

function* strandedVariables(chatRules: CssRule[]): Generator<Slip> {
  const declarations = chatRules.flatMap((rule) => rule.declarations);
  const declared = new Set(declarations.map(({ prop }) => prop));
  for (const { value, offset } of declarations) {
    for (const [, name = ""] of value.matchAll(/var\(\s*(--[\w-]+)\s*\)/g)) {
      const message = `${quoted(name)} is declared by no rule that reaches chat, so the card loses this style. Write the value out.`;
      if (!declared.has(name) && !roll20Variables.test(name)) yield { offset, cause: "variable", message };
    }
  }
}

/** Authors blame these for the loss of the template rules that follow them. */
function* suspectsIn(rules: CssRule[]): Generator<Slip> {
  for (const rule of rules) {
    const texts = rule.declarations.map(({ prop, value, offset }) => ({ prelude: `${prop}: ${value}`, offset }));
    for (const { prelude, offset } of [rule, ...texts]) {
      const suspect = /^@(?:media|keyframes|supports)\b|^position: fixed|\.webp\b/i.exec(prelude)?.[0];
      if (!suspect) continue;
      const message = `${quoted(suspect)} comes before a template's rules, which is reported to leave cards unstyled. Move those rules to the top of the file.`;
      yield { offset, cause: "order", message };
    }
  }
}

/** A class that only templates use, styled only by rules that stay behind in the sheet. */
function* strandedClasses({ markup }: Subject, rules: CssRule[], chatRules: CssRule[]): Generator<Fault> {
  const styled = (some: CssRule[]) => new Set(some.flatMap(({ prelude }) => classesIn(prelude).map(withSheetPrefix)));
  const [anywhere, inChat] = [
    styled(rules.filter(({ prelude }) => !prelude.includes("rolltemplate-"))),
    styled(chatRules),
  ];
  const classLists = /\bclass\s*=\s*["']([^"']*)/g;
  const namesIn = (list = "") => list.split(/\s+/).filter((name) => name && !chatClasses.has(name));
  let onSheet: Set<string> | undefined;
  for (const template of markup.templates) {
    const { name, source } = template;
    const spotAt = spotFinder(source, template);
    for (const { 1: list, index } of source.matchAll(classLists)) {
      for (const used of namesIn(list)
        .map(withSheetPrefix)
        .filter((used) => anywhere.has(used) && !inChat.has(used))) {
        onSheet ??= new Set(
          [...markup.body.matchAll(classLists)].flatMap((hit) => namesIn(hit[1]).map(withSheetPrefix)),
        );
        if (onSheet.has(used)) continue;
        const message = `No rule for the class ${quoted(used)} reaches chat, so the card goes without it. Style it as ${quoted(`.sheet-rolltemplate-${name} .${used}`)}.`;
        yield { at: spotAt(index), cause: "class", message };
      }
    }
  }
}

export default rule("chat-css", "warning", "A card's style that never reaches chat", {
  *read(subject) {
    const { rules, spotAt } = subject.stylesheet;
    const chatRules = rules.filter(({ selectors }) => selectors.some(reachesChat));
    const earlier = rules.filter(({ offset }) => offset < (chatRules.at(-1)?.offset ?? 0));
    for (const { offset, ...slip } of [
      ...selectorSlips(rules, chatRules),
      ...strandedVariables(chatRules),
      ...suspectsIn(earlier),
    ]) {
      yield { file: "css", at: spotAt(offset), ...slip };
    }
    yield* strandedClasses(subject, rules, chatRules);
  },
  readsCss: true,
});
