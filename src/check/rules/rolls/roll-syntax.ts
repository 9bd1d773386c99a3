import type { Button } from "../../../roll20/markup/index.ts";
import type { Flaw } from "../../common/finding.ts";
import { describeSlip, type RollSlip, slipInRoll } from "../../sheet/roll-slips.ts";
import { fieldsBehind, inlineRollsIn, valuesOf, withoutCalls } from "../../sheet/roll-text.ts";
import type { Subject } from "../../sheet/subject.ts";

const rule = "roll-syntax";

const count = (text: string, sign: string) => text.split(sign).length - 1;

/** Whether a value opens or closes something for the roll around it, as a switch for advantage often does. */
const isPiece = (value: string) =>
  ["{}", "[]", "()"].some(([open = "", close = ""]) => count(value, open) !== count(value, close));

/** Roll20 reads an expression as far as it makes sense, so two numbers in a row lose the second and all after it. */
function missingOperator({ value, section }: Button, { names }: Subject): RollSlip | undefined {
  const isNumber = (name = "") => names.referredTo(name, section)?.controls.every(({ type }) => type === "number");
  const pairs = [...value.matchAll(/@\{([^{}]+)\}\s+(?=@\{([^{}]+)\})/g)];
  const pair = pairs.find(([, first, second]) => isNumber(first) && isNumber(second));
  const isAround = ({ offset, expression }: { offset: number; expression: string }) =>
    pair && offset <= pair.index && pair.index < offset + expression.length;
  if (!pair || !inlineRollsIn(withoutCalls(value)).rolls.some(isAround)) return undefined;
  const problem = "has no sign between two numbers, so the rest is left out of the total. Add the + or -";
  return { offset: pair.index + pair[0].length, problem };
}

function missingTemplate({ value }: Button): RollSlip | undefined {
  const offset = value.search(/\{\{[\w -]+=/);
  const isBare = offset >= 0 && !/template|^\s*!/i.test(value) && !/[@%?]\{|#/.test(withoutFields(value));
  return isBare
    ? { offset, problem: "has fields but no template, so it prints as text. Add &{template:NAME}" }
    : undefined;
}

const withoutFields = (text: string) => text.replace(/\{\{.*\}\}/s, "");

function mayBeFinished({ scope = "" }: RollSlip, section: string | undefined, { names }: Subject): boolean {
  // A worker may keep the end of a roll in an attribute.
  const endsElsewhere = names.inCode(/@\{([^{}]+)\}\s*$/.exec(scope)?.[1] ?? "");
  return endsElsewhere || [...fieldsBehind(scope, section, names)].some((field) => valuesOf(field).some(isPiece));
}

export function* rollFlaws(subject: Subject): Generator<Flaw> {
  const { markup, names } = subject;
  const isAttribute = (name: string) => !/^\d+$/.test(name) && names.declares(name.toLowerCase());
  for (const button of markup.buttons.filter(({ type }) => type === "roll")) {
    const { value, section } = button;
    const slip = slipInRoll(value, isAttribute) ?? missingOperator(button, subject) ?? missingTemplate(button);
    if (!slip || mayBeFinished(slip, section, subject)) continue;
    yield { rule, at: button, cause: slip.problem, message: describeSlip(value, slip) };
  }
  for (const control of markup.controls.filter(({ autoCalc }) => !autoCalc)) {
    for (const value of [control.value ?? "", ...control.options].filter((text) => text.includes("}"))) {
      const slip = slipInRoll(value, isAttribute);
      const isWhole = /^[^{]*&\{template:.*\}\}\s*$/s.test(value);
      if (slip && (isWhole || !slip.scope) && !mayBeFinished(slip, control.section, subject))
        yield { rule, at: control, cause: slip.problem, message: describeSlip(value, slip) };
    }
  }
}
