import { didYouMean } from "../../../harness/nearest.ts";
import { attributeOf, type Block } from "../../../roll20/markup/index.ts";
import { spotFinder } from "../../../roll20/position.ts";
import { parseTemplate, type Token, templateFunctions } from "../../../roll20/template.ts";
import type { Fault, Spot } from "../../common/finding.ts";
import { quoted, spotOf } from "../../common/text.ts";
import { mentionsInScripts, mentionsInValues } from "../../sheet/mentions.ts";
import { rule } from "../rule.ts";

const fixedCall = /&\{template:\s*([\p{L}\p{N}_-]+)\s*\}/gu;
const builtCall = /&\{template:[\w-]*[@$?"'`]/;

const argumentCounts = new Map(
  Object.entries({ rollWasCrit: 1, rollWasFumble: 1, rollTotal: 2, rollGreater: 2, rollLess: 2, rollBetween: 3 }),
);

function* deadSections(tokens: Token[], spotAt: (offset: number) => Spot): Generator<Fault> {
  for (const [type, name, start, , children] of tokens) {
    if (type !== "#" && type !== "^") continue;
    const call = /^\^?(\S+)\(\)/.exec(name)?.[1];
    const tag = quoted(`{{${type}${name}}}`);
    const dead = (advice: string) => ({
      at: spotAt(start),
      message: `${tag} never shows its content. ${advice}`,
      harmless: true,
    });
    if (call === undefined && name.startsWith("^")) yield { ...dead(`Write ${quoted(`{{${name}}}`)}.`) };
    if (call !== undefined && !templateFunctions.includes(call)) {
      yield { ...dead(`Roll20 has no such function.${didYouMean(call, templateFunctions)}`) };
    }
    if (call !== undefined && type === "^") {
      const message = `${tag} is not how Roll20 negates a function, so that part of the card shows at the wrong times. Write ${quoted(`{{#^${name}}}`)}, and close it with ${quoted(`{{/^${name}}}`)}.`;
      yield { at: spotAt(start), cause: "negation", message, harmless: true };
    }
    const wanted = argumentCounts.get(call ?? "") ?? 0;
    if (name.trim().split(/\s+/).length - 1 < wanted)
      yield { ...dead(`Give ${call}() ${wanted === 1 ? "a key" : `${wanted} arguments`}, each after a space.`) };
    if (call === undefined && templateFunctions.includes(name.split(/[\s(]/)[0] ?? "") && /[\s(]/.test(name)) {
      yield { ...dead("Write () straight after the function's name, and then its arguments.") };
    }
    yield* deadSections(children ?? [], spotAt);
  }
}

function* bodyFaults(template: Block, isUsed: boolean): Generator<Fault> {
  const { name, source } = template;
  const spotAt = spotFinder(source, template);
  try {
    yield* deadSections(parseTemplate(source), spotAt);
  } catch (error) {
    const [, cause = "", section, offset] = /^(.*?(?:"(.*)")?)(?: at (\d+))?$/s.exec((error as Error).message) ?? [];
    // Mustache says where it noticed, but the fault is where the section was opened.
    const opening = cause.startsWith("Unclosed section") ? source.lastIndexOf(`${section}}}`, Number(offset)) : -1;
    const message = `The template ${quoted(name)} cannot be read (${cause}), so its rolls show no card. Close each {{#x}} with {{/x}}, innermost first.`;
    yield { at: spotAt(opening < 0 ? Number(offset ?? 0) : opening), message, harmless: !isUsed };
  }
}

export default rule("roll-template", "error", "A template that is missing, or whose sections are malformed", {
  *read(subject) {
    const { markup, html, elements } = subject;
    const names = new Set(["default", ...markup.templates.map(({ name }) => name)]);
    const isPlaceholder = (name: string) => new RegExp(`\\.replace(?:All)?\\(\\s*["'\`/]${name}\\b`).test(html);
    const isMissing = (name: string) => !names.has(name) && !isPlaceholder(name);
    const inValues = [...mentionsInValues(subject, fixedCall)];
    for (const { name, at } of [...inValues, ...mentionsInScripts(subject, fixedCall, isMissing)]) {
      if (!isMissing(name)) continue;
      const message = `${quoted(`&{template:${name}}`)} names no template of the sheet, so the roll shows no card. Mend the name, or add the <rolltemplate>.`;
      yield { at, message: message + didYouMean(name, names) };
    }
    const isUsed = (name: string) => html.includes(`template:${name}}`) || builtCall.test(html);
    for (const template of markup.templates) yield* bodyFaults(template, isUsed(template.name));
    // A template that Roll20 finds has been cut out of the tree.
    for (const element of elements.filter(({ tagName }) => tagName === "rolltemplate")) {
      const classes = attributeOf(element, "class") ?? "";
      const name = /rolltemplate.(\S+)/.exec(classes)?.[1] ?? classes;
      const message = `Roll20 does not find the template ${quoted(classes)}, so its rolls show no card. Write exactly <rolltemplate class="sheet-rolltemplate-NAME">, and close it.`;
      yield { at: spotOf(element), message, harmless: !isUsed(name) };
    }
  },
});
