import { attributeOf } from "../../../roll20/markup/index.ts";
import { causeOf, spotOf } from "../../common/text.ts";
import { rule } from "../rule.ts";

export default rule("worker-load", "error", "A worker that fails as it loads, or that Roll20 does not find", {
  *read(subject) {
    for (const error of subject.worker.failures) {
      const lost = /^SyntaxError/.test(error.message)
        ? "Nothing in this script runs"
        : "No listener after this point is registered";
      const message = `The worker fails as it loads: ${causeOf(error)}. ${lost}, so its fields never compute. Mend the code at this line.`;
      yield { at: error.line === undefined ? subject.markup.scripts[0] : error, message };
    }
    // A worker that Roll20 finds has been cut out of the tree.
    for (const element of subject.elements) {
      if (element.tagName !== "script" || !/worker/i.test(attributeOf(element, "type") ?? "")) continue;
      const fix = element.sourceCodeLocation?.endTag
        ? 'Write the tag as <script type="text/worker">, with the type last'
        : "Close it with </script>";
      yield { at: spotOf(element), message: `Roll20 does not find this worker, so nothing in it computes. ${fix}.` };
    }
  },
});
