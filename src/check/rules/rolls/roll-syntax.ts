import { fieldsIn, inlineRollsIn, withoutCalls } from "../../../roll20/macro/outline.ts";
import type { Button, Control } from "../../../roll20/markup/index.ts";
import { describeSlip, type RollSlip, slipInRoll } from "../../sheet/roll-slips.ts";
import { fieldsBehind, valuesOf } from "../../sheet/roll-text.ts";
import type { Subject } from "../../sheet/subject.ts";
import { rule } from "../rule.ts";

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

/** In `1d20@{bonus}`, a number with no sign of its own, or the 0 of a cleared box, joins the digits before it. */
function gluedOn({ value, section }: Button, { names }: Subject): RollSlip | undefined {
  const isUnsigned = ({ type, value = "" }: Control) => type === "checkbox" || (type === "number" && /^\d/.test(value));
  const isNumber = (name: string) => names.referredTo(name, section)?.controls.every(isUnsigned);
  const calls = [...value.matchAll(/(?<=[\d[ })]d[1-9]\d*|\[\[[^\]]{0,200}[+-] ?@\{([^{}]+)\})@\{([^{}]+)\}/gi)];
  const call = calls.find(([, before, name = ""]) => isNumber(name) && (!before || isNumber(before)));
  const problem = "joins a number to the digits before it, so another is rolled. Put a + between them";
  return call && { offset: call.index, problem };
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

export default rule("roll-syntax", "warning", "A stray, missing or mistaken sign in a roll", {
  *read(subject) {
    const { markup, names } = subject;
    for (const button of markup.buttons.filter(({ type }) => type === "roll")) {
      const { value, section } = button;
      const slip =
        slipInRoll(value, names) ??
        missingOperator(button, subject) ??
        gluedOn(button, subject) ??
        missingTemplate(button);
      if (!slip || mayBeFinished(slip, section, subject)) continue;
      yield { at: button, cause: slip.problem, message: describeSlip(value, slip) };
    }
    for (const control of markup.controls.filter(({ autoCalc }) => !autoCalc)) {
      for (const value of [control.value ?? "", ...control.options].filter((text) => text.includes("}"))) {
        const slip = slipInRoll(value, names);
        const isWhole = /^[^{]*&\{template:.*\}\}\s*$/s.test(value);
        if (slip && (isWhole || !slip.scope) && !mayBeFinished(slip, control.section, subject))
          yield { at: control, cause: slip.problem, message: describeSlip(value, slip) };
      }
    }
  },
  /** Reads the rolls that the worker put together, as those of buttons are read. */
  *review({ names }, { rolls }) {
    for (const [text, at] of rolls) {
      const slip = slipInRoll(text, names);
      const outside = fieldsIn(text).reduce((rest, { value }) => rest.replace(value, ""), text);
      if (!slip || (slip.scope && outside.includes("@{") && !text.includes("}}}"))) continue;
      yield { at, cause: slip.problem, message: describeSlip(text, slip) };
    }
  },
});
