import { quoted } from "../../common/text.ts";
import type { Step } from "../../playing/steps.ts";
import { comparing } from "../../playing/symptom.ts";
import { rule } from "../rule.ts";

export default rule("play-open-grows", "error", "Rows that are added on every opening", {
  async *ask(tester) {
    const restless = [...tester.census.restless];
    for (const section of tester.controls.sections.filter((one) =>
      restless.some((name) => name.startsWith(`repeating_${one}:`)),
    )) {
      const steps: Step[] = [{ verb: "reopen" }];
      const grows = await tester.replay([], async (run) => {
        const adds = async (before = run.sheet.rows(section).length) =>
          (await run.takeAll(steps)) && run.sheet.rows(section).length > before;
        return (await adds()) && adds();
      });
      if (!grows) continue;
      const count = `sheet.rows(${JSON.stringify(section)}).length`;
      const message = `Every opening of the sheet adds rows to ${quoted(`repeating_${section}`)}, so they multiply. Add them only once, and store a flag that says so.`;
      const test = comparing("opening again adds no rows", count, "equal");
      yield { id: section, at: tester.survey.listenerAt(undefined), message, steps, ...test };
    }
  },
});
