// Compares the keys that rolls send with those that their templates use.

import { didYouMean } from "../../../harness/nearest.ts";
import { fieldsIn, inlineRollsIn, reference, templateIn, withoutCalls } from "../../../roll20/macro/outline.ts";
import type { Block, Button, Control } from "../../../roll20/markup/index.ts";
import { spotFinder } from "../../../roll20/position.ts";
import { parseTemplate, readCall, type Token } from "../../../roll20/template.ts";
import type { Fault, Spot } from "../../common/finding.ts";
import { quoted } from "../../common/text.ts";
import { slipInRoll } from "../../sheet/roll-slips.ts";
import { fieldsBehind, valuesOf } from "../../sheet/roll-text.ts";
import { sendable } from "../../sheet/sendable.ts";
import type { Subject } from "../../sheet/subject.ts";
import { rule } from "../rule.ts";

interface Use {
  key: string;
  at: Spot;
  /** `shown` is a bare `{{key}}`; one inside a section is `optional`, as the section's own key is. */
  kind: "shown" | "optional" | "compared";
}

function* usesIn(tokens: Token[], spotAt: (offset: number) => Spot, isGuarded = false): Generator<Use> {
  for (const [type, name, start, , children] of tokens) {
    if (!/^(?:name|&|#|\^)$/.test(type)) continue;
    const { call, words } = readCall(name);
    const keys = call ? words.filter((word) => Number.isNaN(Number(word))) : [name.replace(/^\^/, "")];
    const kind = call && call !== "allprops" ? "compared" : children || isGuarded ? "optional" : "shown";
    for (const key of keys) yield { key: key.replace(/^computed::/, ""), at: spotAt(start), kind };
    yield* usesIn(children ?? [], spotAt, true);
  }
}

const knownUses = new WeakMap<Block, Use[]>();

/** Undefined for a template that cannot be read, which is a finding of its own. */
function usesOf(template: Block): Use[] | undefined {
  try {
    const uses = knownUses.get(template) ?? [
      ...usesIn(parseTemplate(template.source), spotFinder(template.source, template)),
    ];
    knownUses.set(template, uses);
    return uses;
  } catch {
    return undefined;
  }
}

/** The one template that each roll button names, itself or through its attributes. */
function templateOf({ value, section }: Button, { names }: Subject): string | undefined {
  const texts = value.includes("&{template:") ? [value] : [...fieldsBehind(value, section, names)].flatMap(valuesOf);
  const named = new Set(texts.join().match(/(?<=&\{template:)[^{}]+(?=\})/g));
  return named.size === 1 ? [...named][0]?.trim() : undefined;
}

const hasDice = (value: string) =>
  inlineRollsIn(withoutCalls(value)).rolls.some(({ expression }) => /(?<![a-z])d[\dF_(]/.test(expression));

/** The fields of a roll that its template leaves out, if they hold dice or look misspelt. */
function* unshownFields(template: Block, roll: string, at: Spot | undefined): Generator<Fault> {
  const used = new Set(usesOf(template)?.map(({ key }) => key));
  if (used.size === 0 || template.source.includes("allprops()")) return;
  const fields = fieldsIn(roll);
  const unfilled = [...used].filter((key) => !fields.some((field) => field.key === key));
  for (const { key, value } of fields.filter((field) => !used.has(field.key) && /^[\w -]+$/.test(field.key))) {
    // "roll3" is no misspelling of "roll2".
    const others = unfilled.filter((other) => other.replace(/\d/g, "") !== key.replace(/\d/g, ""));
    const advice = didYouMean(key, others, { mostEdits: key.length > 7 ? 2 : key.length > 3 ? 1 : 0 });
    // Dice may be rolled only for the worker to read, or to be shown again by their number.
    const isLost = hasDice(value) && !roll.includes("$[[") && !template.source.includes("computed::");
    if (!advice && !isLost) continue;
    const message = `The template ${quoted(template.name)} has no key ${quoted(key)}, so the card leaves out what this roll sends. Mend the key, or show it in the template.${advice}`;
    yield { at, cause: template.name, message };
  }
}

function* unsentKeys(
  template: Block,
  uses: Use[],
  rolls: Button[],
  isSent: (key: string) => boolean,
): Generator<Fault> {
  const used = new Set(uses.map(({ key }) => key));
  const unsent = new Set([...used].filter((key) => key !== "key" && key !== "value" && !isSent(key)));
  const sent = new Set(rolls.flatMap(({ value }) => fieldsIn(value).map(({ key }) => key)));
  const spare = template.source.includes("allprops()") ? [] : [...sent].filter((key) => !used.has(key));
  // A template may offer parts to players' own macros. One such part beside one spare key is a mismatch, though.
  const isMismatch = unsent.size === 1 && spare.length === 1;
  const matters = {
    compared: true,
    optional: isMismatch,
    shown: spare.length > 0 || (unsent.size === 1 && used.size > 1),
  };
  for (const { key, at, kind } of uses) {
    if (!unsent.has(key) || !matters[kind]) continue;
    const effect = kind === "shown" ? "the card has a blank there" : "that part of the card never changes";
    const advice = didYouMean(key, spare, { always: isMismatch });
    const message = `No roll sends the key ${quoted(key)} to the template ${quoted(template.name)}, so ${effect}. Mend the key, or send it.${advice}`;
    yield { at, cause: template.name, message };
  }
}

function* textsCompared(template: Block, uses: Use[], roll: Button, { names }: Subject): Generator<Fault> {
  const isNumber = ({ type, value = "" }: Control) => type === "number" && !value.includes("[[");
  for (const { key, value } of fieldsIn(roll.value)) {
    const text = value.replace(reference, (call, name) =>
      names.referredTo(name, roll.section)?.controls.every(isNumber) ? "0" : call,
    );
    if (!/^[\d\s.+-]+$/.test(text) || !uses.some((use) => use.key === key && use.kind === "compared")) continue;
    const message = `The template ${quoted(template.name)} compares ${quoted(key)}, which this roll sends as text, so the test never holds. Send it as an inline roll, in [[ ]].`;
    yield { at: roll, cause: `text ${template.name}`, message };
  }
}

export default rule("template-key", "warning", "A template and its rolls that disagree about a key", {
  *read(subject) {
    const { markup, names } = subject;
    if (markup.templates.length === 0) return;
    const isSent = sendable(subject);
    const rolls = markup.buttons
      .filter(({ type }) => type === "roll")
      .map((roll) => ({ roll, name: templateOf(roll, subject) }));
    for (const template of new Map(markup.templates.map((block) => [block.name, block])).values()) {
      const own = rolls.filter(({ name }) => name === template.name).map(({ roll }) => roll);
      const uses = usesOf(template);
      // A template that the sheet never calls is there for players' own macros.
      const isCalled = own.length > 0 || names.code().includes(`template:${template.name.toLowerCase()}}`);
      if (!uses || !isCalled) continue;
      yield* unsentKeys(template, uses, own, isSent);
      for (const roll of own) {
        yield* unshownFields(template, roll.value, roll);
        yield* textsCompared(template, uses, roll, subject);
      }
    }
  },
  *review({ markup, names }, { rolls }) {
    for (const [text, at] of rolls) {
      const template = markup.templates.findLast(({ name }) => name === templateIn(text));
      if (template && !slipInRoll(text, names)) yield* unshownFields(template, text, at);
    }
  },
});
