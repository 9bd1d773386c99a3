import type { Node, Root, Rule as StyleRule } from "postcss";
import { chatClasses, withSheetPrefix } from "../../../harness/chat/card.ts";
import { reachesChat } from "../../../roll20/css/index.ts";
import type { Flaw } from "../../common/finding.ts";
import { quoted, spotFinder } from "../../common/text.ts";
import { classesIn } from "../../sheet/stylesheet.ts";
import type { Subject } from "../../sheet/subject.ts";

/** Roll20 declares its colours for dark mode on the page that holds the chat. */
const roll20Variables = /^--dark-(?:surface\d|primarytext|secondarytext|primary|primary-highlight)$/;
const roll20Classes = /^(?:userscript-|showtip$|tipsy|basicdiceroll$|crit(?:success|fail)$)/;

const flaw = (node: Node, cause: string, message: string): Flaw => ({
  rule: "chat-css",
  file: "css",
  at: node.source?.start,
  cause,
  message,
});

function* selectorFlaws(rule: StyleRule): Generator<Flaw> {
  for (const selector of rule.selectors.filter((text) => text.includes("rolltemplate-"))) {
    const bare = classesIn(selector).find((name) => withSheetPrefix(name) !== name && !roll20Classes.test(name));
    if (!reachesChat(selector)) {
      yield flaw(
        rule,
        "root",
        `${quoted(selector)} never reaches chat, so the card goes unstyled. Start it with ".sheet-rolltemplate-NAME".`,
      );
    } else if (bare) {
      yield flaw(
        rule,
        "prefix",
        `${quoted(`.${bare}`)} matches nothing in a card, where every class gains "sheet-". Write ${quoted(`.sheet-${bare}`)}.`,
      );
    } else if (/^\.sheet-rolltemplate-darkmode\s+\.sheet-rolltemplate-/.test(selector)) {
      yield flaw(
        rule,
        "dark",
        `${quoted(selector)} never matches: both classes are on one element. Write ".sheet-rolltemplate-NAME.sheet-rolltemplate-darkmode".`,
      );
    }
  }
}

function* strandedVariables(chatRules: StyleRule[]): Generator<Flaw> {
  const declarations = chatRules.flatMap(({ nodes }) => nodes.filter((node) => node.type === "decl"));
  const declared = new Set(declarations.map(({ prop }) => prop));
  for (const declaration of declarations) {
    for (const [, name = ""] of declaration.value.matchAll(/var\(\s*(--[\w-]+)\s*\)/g)) {
      if (declared.has(name) || roll20Variables.test(name)) continue;
      yield flaw(
        declaration,
        "variable",
        `${quoted(name)} is declared by no rule that reaches chat, so the card loses this style. Write the value out.`,
      );
    }
  }
}

/** Authors blame these for the loss of the template rules that follow them. */
function* suspectsBefore(root: Root, lastChatRule: StyleRule): Generator<Flaw> {
  const flaws: Flaw[] = [];
  root.walk((node) => {
    if (node === lastChatRule) return false;
    const isAtRule = node.type === "atrule" && /^(?:media|keyframes|supports)$/i.test(node.name);
    const text = node.type === "decl" ? `${node.prop}: ${node.value}` : "";
    const suspect = isAtRule ? `@${node.name}` : /^position: fixed|\.webp\b/i.exec(text)?.[0];
    if (suspect)
      flaws.push(
        flaw(
          node,
          "order",
          `${quoted(suspect)} comes before a template's rules, which is reported to leave cards unstyled. Move those rules to the top of the file.`,
        ),
      );
    return undefined;
  });
  yield* flaws;
}

/** A class that only templates use, styled only by rules that stay behind in the sheet. */
function* strandedClasses({ markup }: Subject, rules: StyleRule[], chatRules: StyleRule[]): Generator<Flaw> {
  const styled = (some: StyleRule[]) =>
    new Set(some.flatMap(({ selector }) => classesIn(selector).map(withSheetPrefix)));
  const [anywhere, inChat] = [
    styled(rules.filter(({ selector }) => !selector.includes("rolltemplate-"))),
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
        yield { rule: "chat-css", at: spotAt(index), cause: "class", message };
      }
    }
  }
}

export function* chatCssFlaws(subject: Subject): Generator<Flaw> {
  const { root, rules, errors } = subject.stylesheet;
  for (const { reason, line, column } of errors) {
    const message = `The CSS has a syntax error (${reason.slice(0, 100)}), so the styles around it are lost. Mend it.`;
    yield { rule: "css-rejected", file: "css", at: { line, column }, message, harmless: true };
  }
  const chatRules = rules.filter(
    ({ selector, selectors }) => selector.includes("rolltemplate-") && selectors.some(reachesChat),
  );
  const last = chatRules.at(-1);
  for (const rule of rules) yield* selectorFlaws(rule);
  yield* strandedVariables(chatRules);
  if (last) yield* suspectsBefore(root, last);
  yield* strandedClasses(subject, rules, chatRules);
}
