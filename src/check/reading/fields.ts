import { attributeOf, lineOf, type TreeElement } from "../../harness/markup/index.ts";
import { editDistance } from "../../harness/nearest.ts";
import type { Fault } from "../finding.ts";
import type { Subject } from "../subject.ts";
import { quoted } from "../text.ts";
import { isConcealed } from "../visibility.ts";

const workingTypes = ["text", "number", "hidden", "checkbox", "radio", "range"];
const buttonTypes = ["button", "submit", "reset", "image", "roll", "action"];

const has = (element: TreeElement, name: string) => attributeOf(element, name) !== undefined;

/** The rest of a name whose start was meant to be `attr_`, as in `att_x`, `atrr_x` or `attr-x`. */
function afterMisspeltPrefix(name: string): string | undefined {
  const [, prefix = "", rest] = /^\s*([a-z]{3,5})[-_: ]+(.+)/is.exec(name) ?? [];
  const isNear =
    /^a/i.test(prefix) &&
    ["attr", "atrr"].some((near) => editDistance(prefix.toLowerCase(), near) <= 1) &&
    !/^(?:arm|act|att[ak])$/i.test(prefix);
  return isNear ? rest : /^attr(?!ib)([^_].*)/is.exec(name)?.[1];
}

function nameFault(element: TreeElement, type: string): Fault | undefined {
  const name = attributeOf(element, "name") ?? "";
  if (/^attr_./is.test(name) || buttonTypes.includes(type)) return undefined;
  const rest = afterMisspeltPrefix(name);
  const isEditable = type !== "hidden" && !has(element, "disabled") && !has(element, "readonly");
  const isBox = type === "radio" || type === "checkbox";
  // Boxes that are not saved are a common way to make tabs and folds with CSS alone.
  if (rest === undefined && (type === "radio" || (!name && (isBox || !isEditable)))) return undefined;
  const isNameless = name === "" || /^attr_$/i.test(name);
  const subject = isNameless
    ? `This <${element.tagName}> has no attribute's name`
    : `The name ${quoted(name)} does not start with "attr_"`;
  const effect = isEditable ? "what the player enters is not saved" : "no roll or worker can use it";
  const message = `${subject}, so ${effect}. Name it ${quoted(`attr_${isNameless ? "..." : (rest ?? name.trim())}`)}.`;
  return {
    rule: "field-name",
    line: lineOf(element),
    message,
    harmless: !isEditable || isNameless || (isBox && rest === undefined),
  };
}

function typeFault(element: TreeElement, type: string): Fault | undefined {
  const fault = (message: string): Fault => ({ rule: "input-type", line: lineOf(element), message });
  if (!/^attr_/i.test(attributeOf(element, "name") ?? "")) return undefined;
  if (element.tagName === "select" && has(element, "multiple")) {
    return fault("A <select multiple> does not save its choices. Use a checkbox for each.");
  }
  if (element.tagName !== "input" || workingTypes.includes(type)) return undefined;
  if (!type) return fault('This <input> has no type, so Roll20 may not save it. Add type="text" or type="number".');
  return fault(
    `Roll20 does not support an input of type ${quoted(type)}, so it may not be saved. Use ${workingTypes.join(", ")}.`,
  );
}

function* zeroCheckboxes({ markup }: Subject): Generator<Fault> {
  for (const { fields } of [markup.top, ...markup.sections.values()]) {
    for (const { name, controls } of fields.values()) {
      for (const box of controls.filter(({ type, value }) => type === "checkbox" && value === "0")) {
        // Beside controls that store something else, it is the "none" of a group, or a switch for CSS.
        const hasOthers = controls.some(
          (other) => other.editable && !(other.type === "checkbox" && other.value === "0"),
        );
        const effect = hasOthers ? "it cannot be cleared by a click" : "it cannot be ticked and cleared";
        const message = `The checkbox ${quoted(`attr_${name}`)} has value="0", which is also what a cleared box stores, so ${effect}. Give it value="1".`;
        yield {
          rule: "checkbox-value",
          line: box.line,
          message,
          harmless: hasOthers || !box.editable || isConcealed(box),
        };
      }
    }
  }
}

export function* fieldFaults(subject: Subject): Generator<Fault> {
  for (const element of subject.elements.filter(({ tagName }) => /^(?:input|select|textarea)$/.test(tagName))) {
    const type = element.tagName === "input" ? (attributeOf(element, "type")?.toLowerCase() ?? "") : "";
    const fault = nameFault(element, type) ?? typeFault(element, type);
    if (fault) yield fault;
  }
  yield* zeroCheckboxes(subject);
}
