import { type Control, type Field, statedDefault } from "../../harness/markup/index.ts";
import type { Fault } from "../finding.ts";
import type { Subject } from "../subject.ts";
import { quoted } from "../text.ts";

const rule = "default-conflict";
const isTyped = ({ type, editable }: Control) => editable && /^(?:text|number|textarea)$/.test(type);

function disagreement({ name, controls }: Field): Fault | undefined {
  // A row of checked radios is a way to fill dots, and the last one stands.
  const lastRadio = controls.findLast(({ type, checked }) => type === "radio" && checked);
  const stated = controls
    .filter((control) => control.type !== "radio" || control === lastRadio)
    .flatMap((control) => {
      const value = statedDefault(control);
      return value === undefined ? [] : [{ value, line: control.line }];
    });
  const [first] = stated;
  const other = stated.find(({ value }) => value !== first?.value);
  if (!first || !other) return undefined;
  const message = `${quoted(`attr_${name}`)} has two defaults, ${quoted(first.value)} and ${quoted(other.value)}, so a new character may get either. Make them agree, or rename one field.`;
  return { rule, line: other.line, message };
}

/** Fields that mirror each other on purpose are of one kind, and far apart or on another tab. */
function unrelated({ name, controls }: Field, places: Map<Control, number>): Fault | undefined {
  const typed = controls.filter(isTyped);
  const gap = (one: Control, other: Control) => Math.abs((places.get(one) ?? 0) - (places.get(other) ?? 0));
  const isTwinOf = (one: Control, other: Control | undefined) =>
    other !== undefined &&
    one.type === other.type &&
    one.attributes.class === other.attributes.class &&
    gap(one, other) === 1;
  const isWords = typed.some(({ type }) => type !== "number");
  const culprit =
    typed.find((control, index) => isTwinOf(control, typed[index - 1])) ??
    (isWords && controls.length === 2
      ? controls.find(({ type, editable }) => type === "checkbox" && editable)
      : undefined);
  if (!culprit) return undefined;
  const message = `Fields that look unrelated share the name ${quoted(`attr_${name}`)}, so they change together. Give each a name of its own.`;
  return { rule, line: culprit.line, message };
}

export function* defaultFaults({ markup }: Subject): Generator<Fault> {
  const places = new Map(markup.controls.map((control, place) => [control, place]));
  for (const { fields } of [markup.top, ...markup.sections.values()]) {
    for (const field of fields.values()) {
      const fault = field.controls.length > 1 && (disagreement(field) ?? unrelated(field, places));
      if (fault) yield fault;
    }
  }
}
