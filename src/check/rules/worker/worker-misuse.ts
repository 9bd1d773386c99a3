import { earlyUse } from "../../linting/early-use.ts";
import { isCompiled, lint } from "../../linting/index.ts";
import { valueUse } from "../../linting/value-use.ts";
import { rule } from "../rule.ts";

export default rule("worker-misuse", "warning", "A value used too early, never asked for, or taken for a number", {
  async lint(subject) {
    // A compiled framework builds its lists of names as it runs, which leaves nothing to read.
    const scripts = subject.markup.scripts.filter(
      ({ source }) => !isCompiled(source) || /getAttrs\(\s*\[?["'`]/.test(source),
    );
    const linted = await lint(scripts, { early: earlyUse, values: valueUse(subject) });
    return linted.flatMap(({ complaints }) =>
      complaints.map(({ at, message }) => ({ at, cause: message.replace(/^"[^"]*"|\. .*/g, ""), message })),
    );
  },
});
