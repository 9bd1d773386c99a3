import type { Flaw } from "../common/finding.ts";
import { unshownFields } from "../rules/rolls/template-key.ts";
import { describeSlip, slipInRoll } from "../sheet/roll-slips.ts";
import { fieldsIn, templateIn } from "../sheet/roll-text.ts";
import type { Subject } from "../sheet/subject.ts";
import type { Census } from "./census.ts";

/** Reads the rolls that the worker put together, as those of buttons are read. */
export function* sentRollFlaws(subject: Subject, { rolls }: Census): Generator<Flaw> {
  const { markup, names } = subject;
  for (const [text, at] of rolls) {
    const slip = slipInRoll(text, (name) => names.declares(name.toLowerCase()));
    const outside = fieldsIn(text).reduce((rest, { value }) => rest.replace(value, ""), text);
    if (slip && !(slip.scope && outside.includes("@{") && !text.includes("}}}"))) {
      yield { rule: "roll-syntax", at, cause: slip.problem, message: describeSlip(text, slip) };
    }
    const template = markup.templates.findLast(({ name }) => name === templateIn(text));
    if (template && !slip) yield* unshownFields(template, text, at);
  }
}
