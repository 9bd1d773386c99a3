// Auto-calc fields: disabled inputs whose value is arithmetic over attributes.

import { inlineRollsIn, masked, reference, withoutCalls } from "../../../roll20/macro/outline.ts";
import { type Control, defaultOf, type Field } from "../../../roll20/markup/index.ts";
import type { Fault } from "../../common/finding.ts";
import { quoted } from "../../common/text.ts";
import { targetOf } from "../../sheet/events.ts";
import { excerpt, slipInRoll, unmatchedBracket } from "../../sheet/roll-slips.ts";
import { fieldsBehind, valuesOf } from "../../sheet/roll-text.ts";
import type { Subject } from "../../sheet/subject.ts";
import { isConcealed } from "../../sheet/visibility.ts";
import { rule } from "../rule.ts";

const deepestBrackets = 50;

const isArithmetic = (text: string) =>
  text.includes("@{") &&
  /^(?:[\s\d_.+*/%(){}[\]-]|floor|ceil|round|abs)+$/.test(withoutCalls(text)) &&
  !/[?&]\{/.test(text);

/** A formula with every bracketed part covered, from the inside out. `opener` picks the brackets by what precedes them. */
function outside(formula: string, opener = ""): string {
  const pattern = new RegExp(`${opener}\\([^()]*\\)`, "g");
  let rest = withoutCalls(formula).replaceAll("[", "(").replaceAll("]", ")");
  for (let depth = 0, before = ""; before !== rest && depth < deepestBrackets; depth++) {
    before = rest;
    rest = rest.replace(pattern, masked);
    if (opener && before === rest) rest = rest.replace(/\(([^()]*)\)/g, " $1 ");
  }
  return rest;
}

/** Whether a binary fraction cannot hold the results of a factor, as it can for 0.5 or 0.25. */
const leavesTail = (factor: number) => !Number.isInteger(factor * 1024);

function longTail(formula: string): boolean {
  const unrounded = outside(formula, "(?:floor|ceil|round)");
  const decimals = unrounded.match(/(?<=\*\s*)\d*\.\d+|\d*\.\d+(?=\s*\*)/g) ?? [];
  // A whole number over a power of ten prints cleanly.
  const divisors = unrounded.match(/(?<=\/\s*)[1-9]\d*(?![\d.])/g) ?? [];
  return decimals.map(Number).some(leavesTail) || divisors.some((divisor) => 1e6 % Number(divisor) !== 0);
}

const isEntered = ({ editable, type }: Control) => editable && (type === "number" || type === "text");

function ownProblem(
  control: Control,
  formula: string,
  { names }: Subject,
): [cause: string, message: string] | undefined {
  const name = quoted(`attr_${control.name}`);
  if (!control.autoCalc) {
    const isShown = control.type === "number" || (control.type === "text" && "readonly" in control.attributes);
    const message = `${name} holds a formula but is not disabled, so it shows no result. Add "disabled".`;
    return isShown && isArithmetic(formula) && !names.inCode(control.name) ? ["enabled", message] : undefined;
  }
  const bare = withoutCalls(formula);
  const slip = slipInRoll(formula, names);
  const certain = slip?.scope ? undefined : slip?.offset;
  const dangling = /[-+*/]\s*(?:\)|$)|[-+*/(]\s*\/|[-+/(]\s*\*/.exec(bare)?.index;
  const broken = certain ?? (isArithmetic(formula) ? (unmatchedBracket(bare) ?? dangling) : undefined);
  if (broken !== undefined) {
    return [
      "syntax",
      `The formula of ${name} is malformed at ${excerpt(formula, broken)}, so it shows a wrong result or none. Mend it.`,
    ];
  }
  const own = names.referredTo(control.name, control.section);
  const isCircular = own?.controls.length === 1 && fieldsBehind(formula, control.section, names, true).has(own);
  if (isCircular) {
    return [
      name,
      `The formula of ${name} depends on itself, so it shows no result. Mend the name that leads back to it.`,
    ];
  }
  // What a character can carry is nothing that a token shows.
  const current =
    control.section === undefined && /^(?!.*(?:carry|weight|load|enc|lift))(.+)_max$/i.exec(control.name)?.[1];
  if (current && own?.controls.length === 1 && names.referredTo(current, undefined)?.controls.some(isEntered)) {
    const message = `${name} is an auto-calc field, so it stores nothing, and a token's bar for ${quoted(current)} has no maximum. Make it readonly, and have a worker write it.`;
    return ["bar", message];
  }
  const tail = `The formula of ${name} leaves a fraction unrounded, so it can show a tail such as 0.30000000000000004. Round it, as in round(x * 100) / 100.`;
  return control.type !== "hidden" && isArithmetic(formula) && longTail(formula) ? ["tail", tail] : undefined;
}

function isBareSum(field: Field): boolean {
  const formula = defaultOf(field) ?? "";
  const isFixed = field.controls.every(({ editable }) => !editable) && new Set(valuesOf(field)).size === 1;
  return isFixed && isArithmetic(formula) && /[\d_]\s*[-+]\s*[\d_]/.test(outside(formula));
}

/** A call is replaced by the formula's text, so `2 * @{sum}` doubles only the first term. */
function* bareSums({ markup, names }: Subject): Generator<Fault> {
  const verdicts = new Map<Field, boolean>();
  const formulas = markup.controls.filter(({ autoCalc, value = "" }) => autoCalc && isArithmetic(value));
  for (const holder of [...formulas, ...markup.buttons]) {
    const { value = "", section } = holder;
    for (const { 0: call, 1: name = "", index } of value.matchAll(reference)) {
      const [before, after] = [
        value.slice(Math.max(0, index - 4), index),
        value.slice(index + call.length, index + call.length + 4),
      ];
      const field =
        /[-*/]\s*$/.test(before) || /^(?:\s*[*/]|d\d)/.test(after) ? names.referredTo(name, section) : undefined;
      if (!field) continue;
      if (!verdicts.has(field)) verdicts.set(field, isBareSum(field) && !names.inCode(field.name));
      const isAround = ({ offset, expression }: { offset: number; expression: string }) =>
        offset <= index && index < offset + expression.length;
      if (!verdicts.get(field) || !("autoCalc" in holder || inlineRollsIn(withoutCalls(value)).rolls.some(isAround)))
        continue;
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
    for (const control of subject.markup.controls) {
      const problem =
        control.value?.includes("@") && !isConcealed(control) && ownProblem(control, control.value, subject);
      if (problem) yield { at: control, cause: problem[0], message: problem[1] };
    }
    yield* bareSums(subject);
    yield* deafListeners(subject);
  },
});
