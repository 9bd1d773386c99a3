import { attributeOf, type Button } from "../../../roll20/markup/index.ts";
import type { Fault } from "../../common/finding.ts";
import { groupBy } from "../../common/group-by.ts";
import { quoted, spotOf } from "../../common/text.ts";
import { rule } from "../rule.ts";

const rollOf = ({ value }: Button) => value.replace(/\s+/g, " ").trim();

function* sharedNames(rolls: Button[]): Generator<Fault> {
  const named = rolls.filter(({ name }) => name);
  for (const [first, ...others] of groupBy(named, ({ section, name }) => `${section} ${name.toLowerCase()}`).values()) {
    const message = `Different rolls share the name ${quoted(first.attributes.name ?? "")}, so the macro bar and %{...} roll only the last. Give each a name of its own.`;
    for (const at of others) if (rollOf(first) !== rollOf(at)) yield { at, cause: "shared", message };
  }
}

export default rule("roll-name", "warning", "A roll button that macros cannot call", {
  *read({ markup, elements }) {
    const rolls = markup.buttons.filter(({ type }) => type === "roll");
    yield* sharedNames(rolls);
    for (const button of rolls) {
      const { name = "" } = button.attributes;
      // Published sheets call a roll button by what follows "attr_" too.
      if (name === "" || /^(?:roll|attr)_/i.test(name)) continue;
      const message = `The roll button ${quoted(name)} does not start with "roll_", so the macro bar and %{...} cannot call it. Name it ${quoted(`roll_${button.name}`)}.`;
      yield { at: button, cause: "prefix", message };
    }
    for (const element of elements.filter(({ tagName }) => tagName === "button")) {
      const [type = "", value = ""] = [attributeOf(element, "type"), attributeOf(element, "value")];
      if (/^(?:roll|action|compendium)$/i.test(type) || !/\[\[.*\]\]|&\{template:|^\/r(?:oll)? /s.test(value)) continue;
      const message = `This button holds a roll but has the type ${quoted(type)}, so a click sends nothing. Give it type="roll".`;
      yield { at: spotOf(element), message };
    }
  },
});
