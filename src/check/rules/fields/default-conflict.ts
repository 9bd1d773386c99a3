import {
  attributeOf,
  type Control,
  elementsIn,
  type Field,
  statedDefault,
  type TreeElement,
} from "../../../roll20/markup/index.ts";
import type { Fault } from "../../common/finding.ts";
import { groupBy } from "../../common/group-by.ts";
import { quoted, spotOf } from "../../common/text.ts";
import { adjacency, type Distance } from "../../sheet/adjacency.ts";
import { has } from "../../sheet/tree.ts";
import { isConcealed } from "../../sheet/visibility.ts";
import { rule } from "../rule.ts";

const isTyped = ({ type, editable }: Control) => editable && /^(?:text|number|textarea)$/.test(type);

function disagreement({ name, controls }: Field): Fault | undefined {
  // A row of checked radios is a way to fill dots, and the last one stands.
  const lastRadio = controls.findLast(({ type, checked }) => type === "radio" && checked);
  // A hidden input is the usual way to give a default to a list that selects nothing.
  const hasHidden = controls.some(({ type, value }) => type === "hidden" && value);
  const stated = controls
    .filter((control) => control.type !== "radio" || control === lastRadio)
    .flatMap((control) => {
      const value = statedDefault(control, { firstOptionIsDefault: !hasHidden });
      return value ? [{ value, control }] : [];
    });
  const [first] = stated;
  const other = stated.find(({ value }) => value.replace(/\s/g, "") !== first?.value.replace(/\s/g, ""));
  if (!first || !other) return undefined;
  const message = `${quoted(`attr_${name}`)} has two defaults, ${quoted(first.value)} and ${quoted(other.value)}, so a new character may get either. Make them agree, or rename one field.`;
  return { at: other.control, cause: `${first.value} ${other.value}`, message };
}

const looksAlike = (one: Control, other: Control) =>
  one.type === other.type &&
  one.attributes.class === other.attributes.class &&
  (one.type !== "checkbox" || one.value === other.value);

const sharedName = (culprit: Control, name = culprit.name, fields = "Fields that look unrelated"): Fault => ({
  at: culprit,
  cause: name.toLowerCase().replace(/\d+/g, ""),
  message: `${fields} share the name ${quoted(`attr_${name}`)}, so they change together. Give each a name of its own.`,
});

/** The words just before a control. */
function labelOf({ line, column }: Control, lines: string[]): string | undefined {
  const before = `${lines[line - 2]?.slice(-80) ?? ""}${lines[line - 1]?.slice(Math.max(0, column - 81), column - 1)}`;
  return /([^<>]*\p{L}[^<>]*)(?:\s|<(?!input|\/?textarea)[^<>]*>)*$/u.exec(before)?.[1]?.trim();
}

/** Fields that mirror each other on purpose are of one kind, and far apart or on another tab. */
function unrelated({ name, controls }: Field, distance: Distance, lines: string[]): Fault | undefined {
  const shown = controls.filter((control) => control.editable && !isConcealed(control));
  function twinFault(one: Control, other: Control | undefined): Fault | undefined {
    if (!other || !looksAlike(one, other)) return undefined;
    if (distance(one, other) === 1) return sharedName(one, name);
    // Labels prove nothing by themselves, but nobody mirrors a field under another label two fields further on.
    if (one.section || !isTyped(one) || distance(one, other) > 3 || one.line - other.line > 8) return undefined;
    const [label = "", earlier = ""] = [labelOf(one, lines), labelOf(other, lines)];
    if (label.includes(earlier) || earlier.includes(label)) return undefined;
    return sharedName(one, name, `The fields labelled ${quoted(earlier)} and ${quoted(label)}`);
  }
  // Boxes with a class may be switches for the CSS, each before the part that it shows.
  const candidates = shown.filter(
    (control) => isTyped(control) || (control.type === "checkbox" && !control.attributes.class),
  );
  const words = shown.find((control) => isTyped(control) && control.type !== "number");
  const isMixed = (control: Control) =>
    (control.type === "checkbox" && controls.length === 2) || (control.type === "radio" && words?.type === "textarea");
  const twin = candidates.map((control, index) => twinFault(control, candidates[index - 1])).find(Boolean);
  const mixed = words && shown.find(isMixed);
  return twin ?? (mixed && sharedName(mixed, name));
}

/** In `boon1, boon2, boon2`, the last was copied and never renumbered. */
function* stuckNumbers(controls: Control[]): Generator<Fault> {
  const numbered = controls.filter(({ editable, type, name }) => editable && type !== "radio" && /\d/.test(name));
  const kindOf = ({ section, name, type, value, attributes }: Control) =>
    `${section} ${name.toLowerCase().replace(/\d+(?=\D*$)/, "#")} ${type === "checkbox" ? value : type} ${attributes.class}`;
  for (const run of groupBy(numbered, kindOf).values()) {
    const byName = [...groupBy(run, ({ name }) => name.toLowerCase()).values()];
    const twice = byName.filter(({ length }) => length > 1);
    if (byName.length < 2 || twice.length > Math.max(1, byName.length / 4)) continue;
    for (const [first, second] of twice)
      if (second && !isConcealed(second) && run[run.indexOf(first) + 1] === second) yield sharedName(second);
  }
}

function* selectedTwice(list: TreeElement): Generator<Fault> {
  const [first, second] = [...elementsIn(list)].filter((option) => has(option, "selected"));
  if (!first || !second || has(list, "multiple") || has(first, "disabled")) return;
  const message = `Two options of ${quoted(attributeOf(list, "name") ?? "")} are selected, so a new character gets the last. Select one.`;
  yield { at: spotOf(second), cause: "selected", message };
}

export default rule("default-conflict", "warning", "One name with two defaults, or on neighbouring fields", {
  *read({ markup, names, elements, lines }) {
    for (const list of elements.filter(({ tagName }) => tagName === "select")) yield* selectedTwice(list);
    const distance = adjacency(markup);
    for (const { fields } of names.scopes) {
      for (const field of fields.values()) {
        const fault = field.controls.length > 1 && (disagreement(field) ?? unrelated(field, distance, lines()));
        if (fault) yield fault;
      }
    }
    yield* stuckNumbers(markup.controls);
  },
});
