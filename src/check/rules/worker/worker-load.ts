import { attributeOf } from "../../../roll20/markup/index.ts";
import type { Flaw } from "../../common/finding.ts";
import { causeOf, spotOf } from "../../common/text.ts";
import type { Subject } from "../../sheet/subject.ts";

const rule = "worker-load";

export const loadErrors = ({ worker }: Subject) =>
  worker.errors.filter(({ kind }) => kind === "load" || kind === "runaway");

export function* workerFlaws(subject: Subject): Generator<Flaw> {
  for (const error of loadErrors(subject)) {
    const lost = /^SyntaxError/.test(error.message)
      ? "Nothing in this script runs"
      : "No listener after this point is registered";
    const message = `The worker fails as it loads: ${causeOf(error)}. ${lost}, so its fields never compute. Mend the code at this line.`;
    yield { rule, at: error.line === undefined ? subject.markup.scripts[0] : error, message };
  }
  // A worker that Roll20 finds has been cut out of the tree.
  for (const element of subject.elements) {
    if (element.tagName !== "script" || !/worker/i.test(attributeOf(element, "type") ?? "")) continue;
    const fix = element.sourceCodeLocation?.endTag
      ? 'Write the tag as <script type="text/worker">, with the type last'
      : "Close it with </script>";
    yield {
      rule,
      at: spotOf(element),
      message: `Roll20 does not find this worker, so nothing in it computes. ${fix}.`,
    };
  }
}
