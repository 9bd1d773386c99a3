import { quoted } from "../../common/text.ts";
import { forgettingCalls } from "../../playing/symptom.ts";
import { rule } from "../rule.ts";

const manyWrites = 24;

export default rule("play-chatty", "warning", "Dozens of setAttrs calls for one edit", {
  *watch({ step, calls, errors }, { survey }) {
    const writes = calls.filter(({ name }) => name === "setAttrs").length;
    if ((step?.verb !== "set" && step?.verb !== "click") || writes < manyWrites) return;
    if (errors.some(({ kind }) => kind === "runaway")) return;
    const at = survey.listenerAt(step);
    const message = `One ${step.verb === "set" ? "edit of" : "click on"} ${quoted(step.name)} makes ${writes} setAttrs calls, each a trip to Roll20's server, so the sheet lags. Gather the values and write them in one call.`;
    const assertion = `assert.ok(sheet.calls.filter(({ name }) => name === "setAttrs").length < ${manyWrites});`;
    yield {
      id: `${at?.line}`,
      kind: "all",
      at,
      message,
      title: "an edit makes few writes",
      assertion,
      aside: forgettingCalls,
    };
  },
});
