import {
  attributeOf,
  type Control,
  elementsIn,
  type Field,
  type TreeElement,
  textOf,
} from "../../../roll20/markup/index.ts";
import type { Fault } from "../../common/finding.ts";
import { groupBy } from "../../common/group-by.ts";
import { quoted, spotOf } from "../../common/text.ts";
import { adjacency, type Distance } from "../../sheet/adjacency.ts";
import { has } from "../../sheet/tree.ts";
import { isConcealed } from "../../sheet/visibility.ts";
import { rule } from "../rule.ts";

/** A list stores only the value, so it shows one label for all the options that have it. */
function* optionFaults(list: TreeElement): Generator<Fault> {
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
    yield { at: spotOf(option), cause: "options", message };
    return;
  }
}

function radioFault({ name, controls }: Field, distance: Distance): Fault | undefined {
  const radios = controls.filter((control) => control.type === "radio" && control.editable && !isConcealed(control));
  const repeatsLast = (radio: Control, last: Control | undefined) =>
    radio.value === last?.value && distance(radio, last) === 1;
  const twin = radios.find((radio, index) => repeatsLast(radio, radios[index - 1]));
  // A browser makes one group of all the radios that have a name, wherever they are.
  const copies = [...groupBy(radios, ({ value, attributes }) => `${value} ${attributes.class}`).values()].filter(
    ({ length }) => length > 1,
  );
  if (!twin && copies.length > 1) {
    const message = `The radios of ${quoted(`attr_${name}`)} stand in two places, so both change together and only one shows the choice. Rename one group, or use checkboxes.`;
    return { at: copies[0]?.[1], cause: "groups", message };
  }
  const message = `Two radios of ${quoted(`attr_${name}`)} store ${quoted(twin?.value ?? "")}, so only the last of them stays chosen. Give each a value of its own.`;
  return twin && { at: twin, cause: `radios ${twin.value}`, message };
}

export default rule("duplicate-choice", "warning", "Two options or radios that store the same value", {
  *read({ markup, elements, names }) {
    for (const list of elements.filter(({ tagName }) => tagName === "select")) yield* optionFaults(list);
    const distance = adjacency(markup);
    for (const { fields } of names.scopes) {
      for (const field of fields.values()) {
        const fault = field.controls.length > 1 && radioFault(field, distance);
        if (fault) yield fault;
      }
    }
  },
});
