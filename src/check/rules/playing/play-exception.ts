import { madeUpWords } from "../../playing/controls.ts";
import { errorsIn } from "../../playing/symptom.ts";
import { rule } from "../rule.ts";

export default rule("play-exception", "error", "A throw or a rejected promise in a handler", {
  *watch(aftermath, { survey }) {
    for (const { cause, base } of errorsIn(aftermath, survey, "throw", "rejection")) {
      // A field for pasting an export into is right to do nothing with a made-up word, or a blank.
      if (cause.includes("JSON") && (madeUpWords.test(cause) || Object(aftermath.step).value === "")) continue;
      const message = `A handler throws ${cause}, so it stops midway and its fields are left as they were. Mend the code at this line.`;
      yield { ...base, message, title: "no handler throws" };
    }
  },
});
