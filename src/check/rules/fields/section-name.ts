import { attributeOf, type TreeElement } from "../../../roll20/markup/index.ts";
import type { Fault } from "../../common/finding.ts";
import { quoted, spotOf } from "../../common/text.ts";
import { classesOf, sectionOpenedBy } from "../../sheet/tree.ts";
import { rule } from "../rule.ts";

/** A fieldset that was meant to repeat, or a section's class on another element. */
function almostSection(element: TreeElement): Fault | undefined {
  const isFieldset = element.tagName === "fieldset";
  const written = isFieldset ? [...classesOf(element), attributeOf(element, "name") ?? ""] : [];
  const [almost, rest = ""] =
    written.map((name) => /^(?:sheet-)?rep[ea]{1,3}t+ing[-_:.]*(.*)$/i.exec(name)).find(Boolean) ?? [];
  if (!almost || sectionOpenedBy(element)) return undefined;
  const meant = `repeating_${rest.replace(/[^a-z\d]/gi, "") || "NAME"}`;
  const message = `The fieldset's ${quoted(almost)} makes no repeating section, so the list has no Add button. Give it the class ${quoted(meant)}.`;
  return { at: spotOf(element), message };
}

export default rule("section-name", "error", "A repeating section whose name Roll20 cannot use", {
  *read({ markup, elements }) {
    yield* elements.flatMap((element) => almostSection(element) ?? []);
    for (const at of markup.fieldsets.filter(({ name }) => name.includes("_"))) {
      const name = `repeating_${at.name}`;
      const message = `The section ${quoted(name)} has an underscore in its name, so its rows are not saved and vanish. Call it ${quoted(`repeating_${at.name.replaceAll("_", "")}`)}.`;
      yield { at, message, harmless: markup.sections.get(at.name.toLowerCase())?.fields.size === 0 };
    }
  },
});
