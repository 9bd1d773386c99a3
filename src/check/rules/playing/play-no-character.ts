import { errorsIn } from "../../playing/symptom.ts";
import { rule } from "../rule.ts";

export default rule("play-no-character", "error", "A call to Roll20 after a timer or a foreign promise", {
  *watch(aftermath, { survey, subject }) {
    for (const { error, cause, base } of errorsIn(aftermath, survey, "no-character")) {
      const message = `${cause}. The call is lost, or lands on another character. Make it straight from an event's handler or a callback: not at the top level, nor after a timer or a promise.`;
      // A read that never answers as the worker loads is usually dead code, since the handlers do the same work.
      const isAtLoad = subject.worker.errors.some((other) => other.message === error.message);
      yield {
        ...base,
        message,
        harmless: isAtLoad && /getAttrs|getSectionIDs/.test(cause),
        title: "every call has a character",
      };
    }
  },
});
