import { quoted } from "../../common/text.ts";
import { rule } from "../rule.ts";

export default rule("row-action-name", "error", "An underscore in the name of a row's action button", {
  *read({ markup }) {
    for (const button of markup.buttons) {
      if (button.type !== "action" || !button.section || !button.name.includes("_")) continue;
      const message = `The row button ${quoted(`act_${button.name}`)} has an underscore in its name, so a click does nothing. Call it ${quoted(`act_${button.name.replaceAll("_", "-")}`)}.`;
      yield { at: button, message };
    }
  },
});
