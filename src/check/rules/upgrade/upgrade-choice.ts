import { quoted } from "../../common/text.ts";
import { placeName } from "../../sheet/names.ts";
import { rule } from "../rule.ts";

export default rule("upgrade-choice", "error", "A choice that the new sheet does not offer", {
  *since(_, { choices }) {
    for (const { place, value, control } of choices) {
      const message = `${quoted(placeName(place))} has no choice ${quoted(value)} any more, so a player who picked it loses it. Translate the value on "sheet:opened", or keep the choice.`;
      yield { at: control, cause: placeName(place), message };
    }
  },
});
