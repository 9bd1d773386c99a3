import { quoted } from "../../common/text.ts";
import { placeName } from "../../sheet/names.ts";
import { rule } from "../rule.ts";

export default rule("upgrade-field", "error", "A field whose entry the new sheet does not show", {
  *since({ names }, { entries }) {
    for (const { place, value, control, after } of entries) {
      const [name, at] = [quoted(placeName(place)), control ?? names.field(place)?.controls[0]];
      const message = control
        ? `${name} is a field of another kind than it was, so it cannot show an entry such as ${quoted(value)}. Move the value on "sheet:opened", or keep the kind.`
        : `No field shows ${name} any more, so what players entered there is out of sight. Move the value on "sheet:opened", or keep the field.${at ? "" : names.hints().advice(place.name)}`;
      if (!control || after === value) yield { at, message };
    }
  },
});
