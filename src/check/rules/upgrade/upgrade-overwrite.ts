import { quoted } from "../../common/text.ts";
import { placeName } from "../../sheet/names.ts";
import { rule } from "../rule.ts";

export default rule("upgrade-overwrite", "error", "An entry that the new sheet overwrites", {
  *since({ markup }, { entries, sections }) {
    for (const { place, value, control, after } of entries) {
      const message = `Opening an old character overwrites ${quoted(placeName(place))}, so the player's ${quoted(value)} becomes ${quoted(after ?? "")}. Write it only when it is blank, or keep the entry elsewhere.`;
      if (control && after !== value) yield { at: control, message };
    }
    for (const section of sections) {
      const at = markup.fieldsets.find(({ name }) => name.toLowerCase() === section);
      const message = `Opening an old character removes the rows of ${quoted(`repeating_${section}`)}, so what players entered there is lost. Keep the rows.`;
      if (at) yield { at, message };
    }
  },
});
