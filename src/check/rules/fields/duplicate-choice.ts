import {
  attributeOf,
  type Control,
  elementsIn,
  type Field,
  type TreeElement,
  textOf,
} from "../../../roll20/markup/index.ts";
import type { Flaw } from "../../common/finding.ts";
import { groupBy } from "../../common/group-by.ts";
import { quoted, spotOf } from "../../common/text.ts";
import { adjacency } from "../../sheet/adjacency.ts";
import type { Subject } from "../../sheet/subject.ts";
import { has } from "../../sheet/tree.ts";
import { isConcealed } from "../../sheet/visibility.ts";

const rule = "duplicate-choice";

/** A list stores only the value, so it shows one label for all the options that have it. */
function* optionFlaws(list: TreeElement): Generator<Flaw> {
  const labels = new Map<string, string>();
  for (const option of elementsIn(list)) {
    const label = attributeOf(option, "data-i18n") ?? textOf(option).trim();
    const value = attributeOf(option, "value");
    // A blank or a dash at the top only stands for "not chosen yet".
    if (option.tagName !== "option" || !value || has(option, "disabled") || !/^[\p{L}\d+]/u.test(label)) continue;
    const first = labels.get(value) ?? label;
    labels.set(value, first);
    if (first === label) continue;
    const message = `The options ${quoted(first)} and ${quoted(label)} both store ${quoted(value)}, so the list shows the wrong one when the sheet is reopened. Give each a value of its own.`;
    yield { rule, at: spotOf(option), cause: "options", message };
    return;
  }
}

function* selectedTwice(list: TreeElement): Generator<Flaw> {
  const [first, second] = [...elementsIn(list)].filter((option) => has(option, "selected"));
  if (!first || !second || has(list, "multiple") || has(first, "disabled")) return;
  const message = `Two options of ${quoted(attributeOf(list, "name") ?? "")} are selected, so a new character gets the last. Select one.`;
  yield { rule: "default-conflict", at: spotOf(second), cause: "selected", message };
}

function radioFlaw({ name, controls }: Field, follows: ReturnType<typeof adjacency>): Flaw | undefined {
  const radios = controls.filter((control) => control.type === "radio" && control.editable && !isConcealed(control));
  const repeatsLast = (radio: Control, last: Control | undefined) =>
    radio.value === last?.value && follows(radio, last);
  const twin = radios.find((radio, index) => repeatsLast(radio, radios[index - 1]));
  // A browser makes one group of all the radios that have a name, wherever they are.
  const copies = [...groupBy(radios, ({ value, attributes }) => `${value} ${attributes.class}`).values()].filter(
    ({ length }) => length > 1,
  );
  if (!twin && copies.length > 1) {
    const message = `The radios of ${quoted(`attr_${name}`)} stand in two places, so both change together and only one shows the choice. Rename one group, or use checkboxes.`;
    return { rule, at: copies[0]?.[1], cause: "groups", message };
  }
  const message = `Two radios of ${quoted(`attr_${name}`)} store ${quoted(twin?.value ?? "")}, so only the last of them stays chosen. Give each a value of its own.`;
  return twin && { rule, at: twin, cause: `radios ${twin.value}`, message };
}

export function* choiceFlaws({ markup, elements, names }: Subject): Generator<Flaw> {
  for (const list of elements.filter(({ tagName }) => tagName === "select"))
    yield* [...optionFlaws(list), ...selectedTwice(list)];
  const follows = adjacency(markup);
  for (const { fields } of names.scopes) {
    for (const field of fields.values()) {
      const flaw = field.controls.length > 1 && radioFlaw(field, follows);
      if (flaw) yield flaw;
    }
  }
}
