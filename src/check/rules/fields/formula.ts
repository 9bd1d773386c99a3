// Auto-calc fields: disabled inputs whose value is arithmetic over attributes.

import { createCup } from "../../../harness/dice/roll.ts";
import { inlineRollsIn, reference, withoutCalls } from "../../../roll20/macro/outline.ts";
import { type Control, defaultOf, type Field } from "../../../roll20/markup/index.ts";
import type { Fault } from "../../common/finding.ts";
import { quoted } from "../../common/text.ts";
import { targetOf } from "../../sheet/events.ts";
import type { Names } from "../../sheet/names.ts";
import { fieldsBehind, valuesOf } from "../../sheet/roll-text.ts";
import type { Subject } from "../../sheet/subject.ts";
import { isConcealed } from "../../sheet/visibility.ts";
import { rule } from "../rule.ts";

const [deepestCall, longestFormula] = [8, 2000];

const isArithmetic = (text: string) =>
  text.includes("@") &&
  /^(?:[\s\d_.+*/%(){}[\]-]|@\{?[\w-]*|floor|ceil|round|abs)+$/.test(withoutCalls(text)) &&
  !/[?&]\{/.test(text);

/** In a formula, square brackets hold a label, or else group as round ones do. */
function resultOf(sum: string): number | undefined {
  const grouped = sum
    .replace(/\[[^[\]()]*\p{L}[^[\]()]*\]/gu, "")
    .replaceAll("[", "(")
    .replaceAll("]", ")");
  for (const reading of new Set([sum, grouped])) {
    try {
      return createCup(() => 1, { takesDoubledSigns: true })(reading.replace(/(?<=^[^{]*)[\s}]+$/, "")).total;
    } catch {}
  }
  return undefined;
}

/** Returns what fills a formula's calls in, as text, for a character whose boxes are ticked and whose numbers are all one. */
function filler(names: Names, number: string) {
  const known = new Map<Field, string>();
  const fill = (formula: string, section: string | undefined, depth = 0): string =>
    formula.replace(reference, (_, name: string) => {
      const field = names.referredTo(name, section);
      if (!field || depth > deepestCall) return number;
      if (known.has(field)) return known.get(field) as string;
      const own = field.controls.find(({ type }) => type === "checkbox")?.value ?? defaultOf(field) ?? "";
      const text = /^[\d.]*$/.test(own) ? number : fill(own, section, depth + 1);
      known.set(field, text.length > longestFormula ? number : text);
      return known.get(field) as string;
    });
  return fill;
}

type Fill = ReturnType<typeof filler>;

function problemWith(control: Control, names: Names, fills: Fill[]): [cause: string, message: string] | undefined {
  const { name, type, section, value: formula = "" } = control;
  const field = quoted(`attr_${name}`);
  if (!control.autoCalc) {
    const isShown = type === "number" || (type === "text" && "readonly" in control.attributes);
    const isMeant = isShown && isArithmetic(formula) && !names.inCode(name);
    return isMeant
      ? ["enabled", `${field} holds a formula but is not disabled, so it shows no result. Add "disabled".`]
      : undefined;
  }
  const own = names.referredTo(name, section);
  if (own?.controls.length === 1 && fieldsBehind(formula, section, names, true).has(own))
    return [
      name,
      `The formula of ${field} depends on itself, so it shows no result. Mend the name that leads back to it.`,
    ];
  const sums = fills.map((fill) => fill(formula, section));
  const results = sums.map(resultOf);
  // A disabled text field may just as well put words together.
  const isSum = type === "number" || (isArithmetic(formula) && resultOf(formula.replace(reference, "3")) === undefined);
  if (isSum && results.every((result) => result === undefined) && !/[?&]\{/.test(sums.join()))
    return [
      "syntax",
      `The formula of ${field} is malformed, so it shows a wrong result or none. Mend it: filled in, it reads ${quoted(sums[0] ?? "")}.`,
    ];
  // What a character can carry is nothing that a token shows.
  const current = section === undefined && /^(?!.*(?:carry|weight|load|enc|lift))(.+)_max$/i.exec(name)?.[1];
  const isEntered = ({ editable, type }: Control) => editable && (type === "number" || type === "text");
  if (current && own?.controls.length === 1 && names.referredTo(current, undefined)?.controls.some(isEntered))
    return [
      "bar",
      `${field} is an auto-calc field, so it stores nothing, and a token's bar for ${quoted(current)} has no maximum. Make it readonly, and have a worker write it.`,
    ];
  const tail = type !== "hidden" && isArithmetic(formula) && results.find((result) => /\.\d{9}/.test(`${result}`));
  return tail
    ? [
        "tail",
        `The formula of ${field} leaves a fraction unrounded, so it can show a tail such as ${tail}. Round it, as in round(x * 100) / 100.`,
      ]
    : undefined;
}

/** A call is replaced by the formula's text, so `2 * @{sum}` doubles only the first term. */
function* bareSums({ markup, names }: Subject, fill: Fill): Generator<Fault> {
  const formulas = markup.controls.filter(({ autoCalc, value = "" }) => autoCalc && isArithmetic(value));
  for (const holder of [...formulas, ...markup.buttons]) {
    const { value = "", section } = holder;
    const calls = value.matchAll(/(?<=[-*/] ?)@\{([^{}]+)\}|@\{([^{}]+)\}(?= ?[*/]|d\d)/g);
    for (const { 0: call, 1: after, 2: before, index } of calls) {
      const field = names.referredTo(after ?? before ?? "", section);
      const isFixed = field?.controls.every(({ editable }) => !editable) && new Set(valuesOf(field)).size === 1;
      if (!field || !isFixed || !isArithmetic(defaultOf(field) ?? "")) continue;
      const sum = fill(call, section);
      const isAround = ({ offset, expression }: { offset: number; expression: string }) =>
        offset <= index && index < offset + expression.length;
      if (!resultOf(`0*${sum}`) || names.inCode(field.name)) continue;
      if (!("autoCalc" in holder || inlineRollsIn(withoutCalls(value)).rolls.some(isAround))) continue;
      const message = `${quoted(call)} is a sum with no brackets around it, so the sign beside it here applies to one term only. Put its formula in brackets.`;
      yield { at: holder, cause: "sum", message };
    }
  }
}

/** An auto-calc field changes only on the screen, so it raises no event. */
function* deafListeners({ worker, names }: Subject): Generator<Fault> {
  const heard = new Set(worker.listeners.map(({ line, event }) => `${line} ${targetOf(event)?.name}`));
  for (const listener of worker.listeners) {
    const target = targetOf(listener.event);
    const controls = (target && names.field(target)?.controls) || [];
    const formula = controls.every(({ autoCalc }) => autoCalc) ? controls[0]?.value : undefined;
    if (!target || !formula?.includes("@{") || names.seemsStored(target)) continue;
    const sources = [...fieldsBehind(formula, target.section, names)].filter((field) =>
      field.controls.some(({ editable }) => editable),
    );
    const unheard = sources.find(({ name }) => !heard.has(`${listener.line} ${name.toLowerCase()}`));
    const message = `The listener ${quoted(listener.event)} names an auto-calc field, so it never fires. Listen to what the formula names, such as ${quoted(unheard?.name ?? "")}.`;
    if (unheard) yield { at: listener, cause: "listener", message };
  }
}

export default rule("formula", "warning", "An auto-calc formula that cannot be worked out, or comes out wrong", {
  *read(subject) {
    const { markup, names } = subject;
    const fills = [filler(names, "3"), filler(names, "7")] as const;
    for (const control of markup.controls.filter((one) => one.value?.includes("@") && !isConcealed(one))) {
      const [cause, message] = problemWith(control, names, [...fills]) ?? [];
      if (message) yield { at: control, cause, message };
    }
    yield* bareSums(subject, fills[0]);
    yield* deafListeners(subject);
  },
});
