import { attributeOf, type TreeElement, textOf } from "../../../roll20/markup/index.ts";
import type { Fault } from "../../common/finding.ts";
import { quoted, spotOf } from "../../common/text.ts";
import type { Subject } from "../../sheet/subject.ts";
import { has, inputTypeOf, isInput } from "../../sheet/tree.ts";
import { rule } from "../rule.ts";

const workingTypes = ["text", "number", "hidden", "checkbox", "radio", "range"];

function typeFault(element: TreeElement): Fault | undefined {
  const type = inputTypeOf(element);
  const fault = (message: string): Fault => ({ at: spotOf(element), message });
  if (!/^attr_/i.test(attributeOf(element, "name") ?? "")) return undefined;
  if (element.tagName === "select" && has(element, "multiple")) {
    return fault("A <select multiple> does not save its choices. Use a checkbox for each.");
  }
  const value = attributeOf(element, "value")?.trim();
  if (element.tagName === "textarea" && value && textOf(element).trim() === "") {
    return fault("A <textarea> ignores its value attribute, so it starts blank. Put the text between its tags.");
  }
  if (type === "number" && value && !has(element, "disabled") && !/^-?\d*\.?\d+$|[@?]\{/.test(value)) {
    return {
      ...fault(
        `A number field cannot show ${quoted(value)}, so it starts blank. Write a plain number, or use type="text".`,
      ),
      cause: "number",
    };
  }
  if (element.tagName !== "input" || workingTypes.includes(type)) return undefined;
  if (!type) return fault('This <input> has no type, so Roll20 may not save it. Add type="text" or type="number".');
  return fault(
    `Roll20 does not support an input of type ${quoted(type)}, so it may not be saved. Use ${workingTypes.join(", ")}.`,
  );
}

function* typedSpans({ markup, names }: Subject): Generator<Fault> {
  for (const control of markup.controls.filter(({ type }) => type === "display")) {
    const { name, section, attributes } = control;
    // A tag that runs on into an input is a finding of its own.
    if (!workingTypes.includes(attributes.type ?? "") || "<input" in attributes) continue;
    const place = { section, name: name.toLowerCase() };
    if (names.field(place)?.controls.length !== 1 || names.seemsStored(place) || names.inCode(name)) continue;
    const message = `${quoted(`attr_${name}`)} has an input's type but is no <input>, so the player cannot enter it. Change the tag.`;
    yield { at: control, cause: "tag", message };
  }
}

export default rule("input-type", "warning", "An input with no type, or a type that cannot hold its value", {
  read: (subject) => [
    ...subject.elements.filter(isInput).flatMap((one) => typeFault(one) ?? []),
    ...typedSpans(subject),
  ],
});
