import postcss, { CssSyntaxError, type Root, type Rule as StyleRule } from "postcss";
import { chatClasses, withSheetPrefix } from "../../harness/chat/card.ts";
import { reachesChat, withoutComments } from "../../harness/css/index.ts";
import { rememberLast } from "../../harness/remember.ts";
import type { Fault } from "../finding.ts";
import type { Subject } from "../subject.ts";
import { lineFinder, quoted } from "../text.ts";

const mostSyntaxErrors = 10;
const roll20Classes = /^(?:userscript-|showtip$|tipsy|basicdiceroll$|crit(?:success|fail)$)/;

const fault = (node: { source?: { start?: { line: number } } | undefined }, message: string): Fault => ({
  rule: "chat-css",
  file: "css",
  line: node.source?.start?.line,
  message,
});

const classesIn = (selector: string): string[] =>
  Array.from(selector.replace(/\[[^\]]*\]/g, "").matchAll(/\.(-?[a-z_][\w-]*)/gi), ([, name = ""]) => name);

function* selectorFaults(rule: StyleRule): Generator<Fault> {
  for (const selector of rule.selectors.filter((text) => text.includes("rolltemplate-"))) {
    const bare = classesIn(selector).find((name) => withSheetPrefix(name) !== name && !roll20Classes.test(name));
    if (!reachesChat(selector)) {
      yield fault(
        rule,
        `${quoted(selector)} never reaches chat, so the card goes unstyled. Start it with ".sheet-rolltemplate-NAME".`,
      );
    } else if (bare) {
      yield fault(
        rule,
        `${quoted(`.${bare}`)} matches nothing in a card, where every class gains "sheet-". Write ${quoted(`.sheet-${bare}`)}.`,
      );
    } else if (/^\.sheet-rolltemplate-darkmode\s+\.sheet-rolltemplate-/.test(selector)) {
      yield fault(
        rule,
        `${quoted(selector)} never matches: both classes are on one element. Write ".sheet-rolltemplate-NAME.sheet-rolltemplate-darkmode".`,
      );
    }
  }
}

function* strandedVariables(chatRules: StyleRule[]): Generator<Fault> {
  const declarations = chatRules.flatMap(({ nodes }) => nodes.filter((node) => node.type === "decl"));
  const declared = new Set(declarations.map(({ prop }) => prop));
  for (const declaration of declarations) {
    for (const [, name = ""] of declaration.value.matchAll(/var\(\s*(--[\w-]+)\s*\)/g)) {
      if (declared.has(name)) continue;
      yield fault(
        declaration,
        `${quoted(name)} is declared by no rule that reaches chat, so the card loses this style. Write the value out.`,
      );
    }
  }
}

/** Authors blame these for the loss of the template rules that follow them. */
function* suspectsBefore(root: Root, lastChatRule: StyleRule): Generator<Fault> {
  const faults: Fault[] = [];
  root.walk((node) => {
    if (node === lastChatRule) return false;
    const isAtRule = node.type === "atrule" && /^(?:media|keyframes|supports)$/i.test(node.name);
    const text = node.type === "decl" ? `${node.prop}: ${node.value}` : "";
    const suspect = isAtRule ? `@${node.name}` : /^position: fixed|\.webp\b/i.exec(text)?.[0];
    if (suspect)
      faults.push(
        fault(
          node,
          `${quoted(suspect)} comes before a template's rules, which is reported to leave cards unstyled. Move those rules to the top of the file.`,
        ),
      );
    return undefined;
  });
  yield* faults;
}

/** A class that only templates use, styled only by rules that stay behind in the sheet. */
function* strandedClasses({ markup }: Subject, rules: StyleRule[], chatRules: StyleRule[]): Generator<Fault> {
  const styled = (some: StyleRule[]) =>
    new Set(some.flatMap(({ selector }) => classesIn(selector).map(withSheetPrefix)));
  const [anywhere, inChat] = [
    styled(rules.filter(({ selector }) => !selector.includes("rolltemplate-"))),
    styled(chatRules),
  ];
  const classLists = /\bclass\s*=\s*["']([^"']*)/g;
  const namesIn = (list = "") => list.split(/\s+/).filter((name) => name && !chatClasses.has(name));
  let onSheet: Set<string> | undefined;
  for (const { name, source, line } of markup.templates) {
    const lineAt = lineFinder(source, line);
    for (const { 1: list, index } of source.matchAll(classLists)) {
      for (const used of namesIn(list)
        .map(withSheetPrefix)
        .filter((used) => anywhere.has(used) && !inChat.has(used))) {
        onSheet ??= new Set(
          [...markup.body.matchAll(classLists)].flatMap((hit) => namesIn(hit[1]).map(withSheetPrefix)),
        );
        if (onSheet.has(used)) continue;
        const message = `No rule for the class ${quoted(used)} reaches chat, so the card goes without it. Style it as ${quoted(`.sheet-rolltemplate-${name} .${used}`)}.`;
        yield { rule: "chat-css", line: lineAt(index), message };
      }
    }
  }
}

/** Like a browser, it passes over a line that makes no sense and reads on. */
function parseCss(source: string): { root: Root; errors: CssSyntaxError[] } {
  const lines = withoutComments(source).split("\n");
  const errors: CssSyntaxError[] = [];
  while (errors.length < mostSyntaxErrors) {
    try {
      return { root: postcss.parse(lines.join("\n"), { map: { prev: false } }), errors };
    } catch (error) {
      if (!(error instanceof CssSyntaxError)) throw error;
      if (errors.at(-1)?.line === error.line) break;
      errors.push(error);
      const index = (error.line ?? 1) - 1;
      lines[index] = error.reason === "Unexpected }" ? "" : (lines[index] ?? "").replace(/[^{}]/g, "");
    }
  }
  return { root: postcss.root(), errors };
}

const parseCssOnce = rememberLast(1, parseCss);

export function* chatCssFaults(subject: Subject): Generator<Fault> {
  const { root, errors } = parseCssOnce(subject.css);
  for (const { reason, line } of errors) {
    const message = `The CSS has a syntax error (${reason.slice(0, 100)}), so the styles around it are lost. Mend it.`;
    yield { rule: "css-rejected", file: "css", line, message, harmless: true };
  }
  const rules: StyleRule[] = [];
  root.walkRules((rule) => void rules.push(rule));
  const chatRules = rules.filter(
    ({ selector, selectors }) => selector.includes("rolltemplate-") && selectors.some(reachesChat),
  );
  const last = chatRules.at(-1);
  for (const rule of rules) yield* selectorFaults(rule);
  yield* strandedVariables(chatRules);
  if (last) yield* suspectsBefore(root, last);
  yield* strandedClasses(subject, rules, chatRules);
}
