import { errorsIn } from "../../playing/symptom.ts";
import { rule } from "../rule.ts";

export default rule("play-runaway", "error", "An endless loop or cascade", {
  *watch(aftermath, { survey }) {
    for (const { error, cause, base } of errorsIn(aftermath, survey, "runaway")) {
      const message = `${cause}. The sheet hangs. End the loop, or write only values that differ, with { silent: true }.`;
      yield {
        ...base,
        id: base.kind,
        isEndless: error.limit === "milliseconds",
        message,
        title: "the workers come to rest",
      };
    }
  },
});
