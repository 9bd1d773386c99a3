import { parseTemplate, type Token, templateFunctions } from "../../harness/chat/template.ts";
import { attributeOf, type Block, lineOf } from "../../harness/markup/index.ts";
import type { Fault } from "../finding.ts";
import type { Subject } from "../subject.ts";
import { lineFinder, quoted, suggestion } from "../text.ts";
import { mentionsInScripts, mentionsInValues } from "./mentions.ts";

const rule = "roll-template";
const fixedCall = /&\{template:\s*([\p{L}\p{N}_-]+)\s*\}/gu;
const builtCall = /&\{template:[\w-]*[@$?"'`]/;

function* deadSections(tokens: Token[], lineAt: (offset: number) => number): Generator<Fault> {
  for (const [type, name, start, , children] of tokens) {
    if (type !== "#" && type !== "^") continue;
    const call = /^\^?(\S+)\(\)/.exec(name)?.[1];
    const tag = quoted(`{{${type}${name}}}`);
    const dead = (advice: string) => ({
      line: lineAt(start),
      message: `${tag} never shows its content. ${advice}`,
      harmless: true,
    });
    if (call === undefined && name.startsWith("^")) yield { rule, ...dead(`Write ${quoted(`{{${name}}}`)}.`) };
    if (call !== undefined && !templateFunctions.includes(call)) {
      yield { rule, ...dead(`Roll20 has no such function.${suggestion(call, templateFunctions)}`) };
    }
    yield* deadSections(children ?? [], lineAt);
  }
}

function* bodyFaults({ name, source, line }: Block, isUsed: boolean): Generator<Fault> {
  const lineAt = lineFinder(source, line);
  try {
    yield* deadSections(parseTemplate(source), lineAt);
  } catch (error) {
    const [, cause = "", section, offset] = /^(.*?(?:"(.*)")?)(?: at (\d+))?$/s.exec((error as Error).message) ?? [];
    // Mustache says where it noticed, but the fault is where the section was opened.
    const opening = cause.startsWith("Unclosed section") ? source.lastIndexOf(`${section}}}`, Number(offset)) : -1;
    const message = `The template ${quoted(name)} cannot be read (${cause}), so its rolls show no card. Close each {{#x}} with {{/x}}, innermost first.`;
    yield { rule, line: lineAt(opening < 0 ? Number(offset ?? 0) : opening), message, harmless: !isUsed };
  }
}

export function* templateFaults(subject: Subject): Generator<Fault> {
  const { markup, html, elements } = subject;
  const names = new Set(["default", ...markup.templates.map(({ name }) => name)]);
  const isPlaceholder = (name: string) => new RegExp(`\\.replace(?:All)?\\(\\s*["'\`/]${name}\\b`).test(html);
  const isMissing = (name: string) => !names.has(name) && !isPlaceholder(name);
  const inValues = [...mentionsInValues(subject, fixedCall)];
  for (const { name, line } of [...inValues, ...mentionsInScripts(subject, fixedCall, isMissing)]) {
    if (!isMissing(name)) continue;
    const message = `${quoted(`&{template:${name}}`)} names no template of the sheet, so the roll shows no card. Mend the name, or add the <rolltemplate>.`;
    yield { rule, line, message: message + suggestion(name, names) };
  }
  const isUsed = (name: string) => html.includes(`template:${name}}`) || builtCall.test(html);
  for (const template of markup.templates) yield* bodyFaults(template, isUsed(template.name));
  // A template that Roll20 finds has been cut out of the tree.
  for (const element of elements.filter(({ tagName }) => tagName === "rolltemplate")) {
    const classes = attributeOf(element, "class") ?? "";
    const name = /rolltemplate.(\S+)/.exec(classes)?.[1] ?? classes;
    const message = `Roll20 does not find the template ${quoted(classes)}, so its rolls show no card. Write exactly <rolltemplate class="sheet-rolltemplate-NAME">, and close it.`;
    yield { rule, line: lineOf(element), message, harmless: !isUsed(name) };
  }
}
