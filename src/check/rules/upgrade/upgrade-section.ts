import { quoted } from "../../common/text.ts";
import { rule } from "../rule.ts";

export default rule("upgrade-section", "error", "A repeating section whose rows the new sheet does not show", {
  *since({ markup }, { sections }) {
    for (const section of sections.filter((name) => !markup.sections.has(name))) {
      const message = `The section ${quoted(`repeating_${section}`)} is gone, so the rows that players made are out of sight. Copy them to a new section on "sheet:opened", or keep it.`;
      yield { at: undefined, message };
    }
  },
});
