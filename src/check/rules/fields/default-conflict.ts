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
import { adjacency } from "../../sheet/adjacency.ts";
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

const sharedName = (culprit: Control, name = culprit.name): Fault => ({
  at: culprit,
  cause: name.toLowerCase().replace(/\d+/g, ""),
  message: `Fields that look unrelated share the name ${quoted(`attr_${name}`)}, so they change together. Give each a name of its own.`,
});

/** Fields that mirror each other on purpose are of one kind, and far apart or on another tab. */
function unrelated(
  { name, controls }: Field,
  distance: ReturnType<typeof adjacency>,
  lines: string[],
): Fault | undefined {
  const shown = controls.filter((control) => control.editable && !isConcealed(control));
  const labelOf = ({ line, column }: Control) =>
    /([^<>]*\p{L}[^<>]*)(?:\s|<(?!input|\/?textarea)[^<>]*>)*$/u
      .exec(`${lines[line - 2]?.slice(-80) ?? ""}${lines[line - 1]?.slice(Math.max(0, column - 81), column - 1)}`)?.[1]
      ?.trim();
  // Labels prove nothing by themselves, but nobody mirrors a field under another label two fields further on.
  const isNear = (one: Control, other: Control) =>
    !one.section &&
    isTyped(one) &&
    distance(one, other) <= 3 &&
    one.line - other.line < 9 &&
    new Set([labelOf(one), labelOf(other), undefined]).size === 3;
  const isTwinOf = (one: Control, other: Control | undefined) =>
    other !== undefined && looksAlike(one, other) && (distance(one, other) === 1 || isNear(one, other));
  // Boxes with a class may be switches for the CSS, each before the part that it shows.
  const candidates = shown.filter(
    (control) => isTyped(control) || (control.type === "checkbox" && !control.attributes.class),
  );
  const words = shown.find((control) => isTyped(control) && control.type !== "number");
  const isMixed = (control: Control) =>
    (control.type === "checkbox" && controls.length === 2) || (control.type === "radio" && words?.type === "textarea");
  const culprit =
    candidates.find((control, index) => isTwinOf(control, candidates[index - 1])) ?? (words && shown.find(isMixed));
  return culprit && sharedName(culprit, name);
}

/** In `boon1, boon2, boon2`, the last was copied and never renumbered. */
function* stuckNumbers(controls: Control[]): Generator<Fault> {
  const numbered = controls.filter(
    (control) => control.editable && control.type !== "radio" && /\d/.test(control.name),
  );
  const kindOf = ({ section, name, type, value, attributes }: Control) =>
    [
      section,
      name.toLowerCase().replace(/\d+(?=\D*$)/, "#"),
      type,
      type === "checkbox" && value,
      attributes.class,
    ].join();
  for (const run of groupBy(numbered, kindOf).values()) {
    const byName = [...groupBy(run, ({ name }) => name.toLowerCase()).values()];
    const twice = byName.filter(({ length }) => length > 1);
    if (byName.length < 2 || twice.length > Math.max(1, byName.length / 4)) continue;
    for (const [first, second] of twice) {
      if (
        first &&
        second &&
        !isConcealed(second) &&
        run[run.indexOf(first) + 1] === second &&
        byName.length > twice.length
      )
        yield sharedName(second);
    }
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
