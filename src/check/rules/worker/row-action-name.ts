import type { Fault } from "../../common/finding.ts";
import { quoted } from "../../common/text.ts";
import type { Subject } from "../../sheet/subject.ts";
import { rule } from "../rule.ts";

function* read({ markup }: Subject): Generator<Fault> {
  for (const button of markup.buttons.filter(
    ({ type, section, name }) => type === "action" && section && name.includes("_"),
  )) {
    const message = `The row button ${quoted(`act_${button.name}`)} has an underscore in its name, so a click does nothing. Call it ${quoted(`act_${button.name.replaceAll("_", "-")}`)}.`;
    yield { at: button, message };
  }
}

export default rule({
  id: "row-action-name",
  severity: "error",
  summary: "An underscore in the name of a row's action button",
  read,
});
