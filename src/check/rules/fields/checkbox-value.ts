import type { Control } from "../../../roll20/markup/index.ts";
import { quoted } from "../../common/text.ts";
import { isConcealed } from "../../sheet/visibility.ts";
import { rule } from "../rule.ts";

export default rule("checkbox-value", "error", "A lone checkbox that stores 0 when ticked", {
  *read({ names }) {
    const isZeroBox = ({ type, value }: Control) => type === "checkbox" && value === "0";
    for (const { name, controls } of names.scopes.flatMap(({ fields }) => [...fields.values()])) {
      // Beside controls that store something else, it clears a group of pips, or is a switch for the CSS.
      if (
        controls.some(
          (other) => other.type !== "display" && !isZeroBox(other) && (other.editable || names.inCode(name)),
        )
      )
        continue;
      for (const box of controls.filter((control) => isZeroBox(control) && control.editable)) {
        const message = `The checkbox ${quoted(`attr_${name}`)} has value="0", which is also what a cleared box stores, so it cannot be ticked and cleared. Give it value="1".`;
        yield { at: box, cause: "zero", message, harmless: isConcealed(box) };
      }
    }
  },
});
