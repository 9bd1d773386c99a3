import { Hints } from "../../common/hints.ts";
import { quoted } from "../../common/text.ts";
import { rule } from "../rule.ts";

export default rule("upgrade-button", "error", "A button that macros call, and the new sheet lacks", {
  /** Macros call a button by its name, whether it rolls or acts. */
  *since({ markup }, { old }) {
    const hints = new Hints(markup.buttons.map(({ name }) => name));
    for (const { name, section, type, attributes } of old.markup.buttons) {
      const buttons = (section === undefined ? markup.top : markup.sections.get(section))?.buttons;
      // A section that is gone is a finding of its own.
      if (!buttons || !/^(?:roll|act)_./i.test(attributes.name ?? "")) continue;
      if (["roll", "act"].some((prefix) => buttons.has(`${prefix}_${name.toLowerCase()}`))) continue;
      const where = section === undefined ? "" : ` of ${quoted(`repeating_${section}`)}`;
      const message = `The button ${quoted(attributes.name ?? "")}${where} is gone, so macros that call it fail. Keep a hidden button with that name.${hints.advice(name)}`;
      // Many action buttons only turn tabs, and no macro calls those.
      yield { at: undefined, message, harmless: type === "action" };
    }
  },
});
