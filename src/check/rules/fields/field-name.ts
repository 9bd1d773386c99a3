import { nearest } from "../../../harness/nearest.ts";
import { attributeOf, type Control, type TreeElement, textOf } from "../../../roll20/markup/index.ts";
import type { Flaw } from "../../common/finding.ts";
import { quoted, spotOf } from "../../common/text.ts";
import type { Subject } from "../../sheet/subject.ts";
import { has } from "../../sheet/tree.ts";
import { isConcealed } from "../../sheet/visibility.ts";

const workingTypes = ["text", "number", "hidden", "checkbox", "radio", "range"];
const buttonTypes = ["button", "submit", "reset", "image", "roll", "action"];

/** The rest of a name whose start was meant to be `attr_`, as in `att_x`, `atrr_x` or `attr-x`. */
function afterMisspeltPrefix(name: string): string | undefined {
  const [, prefix = "", rest] = /^\s*([a-z]{3,5})[-_: ]+(.+)/is.exec(name) ?? [];
  const isNear =
    /^a/i.test(prefix) && nearest(prefix, ["attr", "atrr"], 1) !== undefined && !/^(?:arm|act|att[ak])$/i.test(prefix);
  return isNear ? rest : /^attr(?!ib)([^_].*)/is.exec(name)?.[1];
}

function nameFlaw(element: TreeElement, type: string): Flaw | undefined {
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
    at: spotOf(element),
    cause: name.replace(/\d+/g, ""),
    message,
    harmless: !isEditable || isNameless || (isBox && rest === undefined),
  };
}

function typeFlaw(element: TreeElement, type: string): Flaw | undefined {
  const flaw = (message: string): Flaw => ({ rule: "input-type", at: spotOf(element), message });
  if (!/^attr_/i.test(attributeOf(element, "name") ?? "")) return undefined;
  if (element.tagName === "select" && has(element, "multiple")) {
    return flaw("A <select multiple> does not save its choices. Use a checkbox for each.");
  }
  const value = attributeOf(element, "value")?.trim();
  if (element.tagName === "textarea" && value && textOf(element).trim() === "") {
    return flaw("A <textarea> ignores its value attribute, so it starts blank. Put the text between its tags.");
  }
  if (type === "number" && value && !has(element, "disabled") && !/^-?\d*\.?\d+$|[@?]\{/.test(value)) {
    return {
      ...flaw(
        `A number field cannot show ${quoted(value)}, so it starts blank. Write a plain number, or use type="text".`,
      ),
      cause: "number",
    };
  }
  if (element.tagName !== "input" || workingTypes.includes(type)) return undefined;
  if (!type) return flaw('This <input> has no type, so Roll20 may not save it. Add type="text" or type="number".');
  return flaw(
    `Roll20 does not support an input of type ${quoted(type)}, so it may not be saved. Use ${workingTypes.join(", ")}.`,
  );
}

function* zeroCheckboxes({ names }: Subject): Generator<Flaw> {
  const isZeroBox = ({ type, value }: Control) => type === "checkbox" && value === "0";
  for (const { name, controls } of names.scopes.flatMap(({ fields }) => [...fields.values()])) {
    // Beside controls that store something else, it clears a group of pips, or is a switch for the CSS.
    if (
      controls.some((other) => other.type !== "display" && !isZeroBox(other) && (other.editable || names.inCode(name)))
    )
      continue;
    for (const box of controls.filter((control) => isZeroBox(control) && control.editable)) {
      const message = `The checkbox ${quoted(`attr_${name}`)} has value="0", which is also what a cleared box stores, so it cannot be ticked and cleared. Give it value="1".`;
      yield { rule: "checkbox-value", at: box, cause: name.replace(/\d+/g, ""), message, harmless: isConcealed(box) };
    }
  }
}

function* typedSpans({ markup, names }: Subject): Generator<Flaw> {
  for (const control of markup.controls.filter(({ type }) => type === "display")) {
    const { name, section, attributes } = control;
    // A tag that runs on into an input is a finding of its own.
    if (!workingTypes.includes(attributes.type ?? "") || "<input" in attributes) continue;
    const place = { section, name: name.toLowerCase() };
    if (names.field(place)?.controls.length !== 1 || names.seemsStored(place) || names.inCode(name)) continue;
    const message = `${quoted(`attr_${name}`)} has an input's type but is no <input>, so the player cannot enter it. Change the tag.`;
    yield { rule: "input-type", at: control, cause: "tag", message };
  }
}

export function* fieldFlaws(subject: Subject): Generator<Flaw> {
  for (const element of subject.elements.filter(({ tagName }) => /^(?:input|select|textarea)$/.test(tagName))) {
    const type = element.tagName === "input" ? (attributeOf(element, "type")?.toLowerCase() ?? "") : "";
    const flaw = nameFlaw(element, type) ?? typeFlaw(element, type);
    if (flaw) yield flaw;
  }
  yield* zeroCheckboxes(subject);
  yield* typedSpans(subject);
}
