// Fields that are drawn as an input for each value: dots, tracks, clocks, radios and tabs.
import { encode } from "../../../src/engine/declare/derived.ts";
import type { Field, Option } from "../../../src/engine/declare/model.ts";
import type { Drawing } from "./drawing.ts";
import { type Attributes, merged, tag } from "./html.ts";

const MOST_INPUTS = 100;

/** `values` stands in for a range or for options, where a field has none of its own: the highest value, or a list. */
export type DrawMarks = (drawing: Drawing, field: Field, attributes: Attributes, values?: unknown) => string;

function limitsOf(field: Field, highest: unknown): { min: number; max: number } {
  const { range } = field;
  const min = range && range.min > Number.MIN_SAFE_INTEGER ? Math.ceil(range.min) : 0;
  const max = Math.floor(Number(highest ?? range?.max));
  if (range && max > range.max) throw new Error(`"${field.name}" goes up to ${range.max}, and not to ${max}.`);
  if (max > min && max - min <= MOST_INPUTS) return { min, max };
  const remedy = range
    ? `Give it a "min" and a "max", at most ${MOST_INPUTS} apart`
    : `Give the mixin its highest value too, at most ${MOST_INPUTS}`;
  throw new Error(`An input for each value of "${field.name}" needs a range. ${remedy}.`);
}

const valuesIn = (min: number, max: number): number[] => Array.from({ length: max - min + 1 }, (_, at) => min + at);

/**
 * Radios are one stop for the Tab key, and follow the arrows. A second group of the same name would leave only one of
 * the two ticked, so that gets checkboxes, which Roll20 also ticks by their value, and which store 0 when unticked.
 */
function groupOf(drawing: Drawing, field: Field, { value: given, ...attributes }: Attributes) {
  const { wording } = drawing;
  const type = drawing.claimRadios(field) ? "radio" : "checkbox";
  const initial = `${given ?? drawing.initialOf(field)}`;
  const isFixed = drawing.isFixed(field);
  return {
    input(value: string | number, more: Attributes = {}): string {
      if (type === "checkbox" && `${value}` === "0") return "";
      const own = { type, name: `attr_${field.name}`, value: wording.html(value), checked: `${value}` === initial };
      return tag("input", { ...own, tabindex: isFixed && "-1", ...more });
    },
    around(className: string, ...content: string[]): string {
      const role = type === "radio" ? "radiogroup" : "group";
      const own = { class: [className, isFixed && "ow-fixed"], role, ...wording.attribute("aria-label", field.label) };
      return tag("span", merged(own, attributes), ...content);
    },
  };
}

/** Marks that fill up to the value, after a small one that clears them. */
function filling(shape: string): DrawMarks {
  return (drawing, field, attributes, highest) => {
    const { min, max } = limitsOf(field, highest);
    if (min < 0) throw new Error(`"${field.name}" can be below 0, which +${shape} cannot show. Use +radios.`);
    const { input, around } = groupOf(drawing, field, drawing.blueprint ? attributes : { value: 0, ...attributes });
    const mark = (value: number, className?: string) => input(value, { class: className, "aria-label": value });
    const marks = valuesIn(1, max).map((value) => (value < min ? tag("span", {}, "") : mark(value)));
    const face = tag("span", { class: ["ow-face-of-marks", shape === "clock" && `ow-clock-${max}`] }, ...marks);
    return around(`ow-marks ow-marks-${shape}`, min === 0 ? mark(0, "ow-no-marks") : "", face);
  };
}

export const [dots, track, clock] = ["dots", "track", "clock"].map(filling) as [DrawMarks, DrawMarks, DrawMarks];

function optionsOf(field: Field, values: unknown): Option[] {
  if (field.options) return field.options;
  const listed = (all: unknown[]) => all.map((value) => ({ value: `${value}`, label: `${value}` }));
  if (Array.isArray(values)) return listed(values);
  const { min, max } = limitsOf(field, values);
  return listed(valuesIn(min, max));
}

/** Each option before its label. */
function choosing(className: string): DrawMarks {
  return (drawing, field, attributes, values) => {
    const options = optionsOf(field, values);
    const first = drawing.blueprint ? {} : { value: options[0]?.value };
    const { input, around } = groupOf(drawing, field, { ...first, ...attributes });
    const labelled = ({ value, label }: Option) => {
      const box = input(value);
      return box && tag("label", {}, box, tag("span", {}, drawing.wording.content(label)));
    };
    return around(className, ...options.map(labelled));
  };
}

export const radios = choosing("ow-radios");
export const tabs = choosing("ow-radios ow-tab-row");

/** An unseen box that Roll20 ticks while the field holds that value. The styles hide what follows it otherwise. */
export function pageSwitch(drawing: Drawing, field: Field, given: unknown): string {
  const value = typeof given === "boolean" ? encode(given, drawing.wording.say, field.on) : `${given}`;
  const values = field.options?.map((option) => option.value);
  if (values && !values.includes(value)) {
    throw new Error(`"${field.name}" has no option "${value}". It has: ${values.join(", ")}.`);
  }
  const checked = value === drawing.initialOf(field);
  const box = { type: "checkbox", name: `attr_${field.name}`, value: drawing.wording.html(value), checked };
  return tag("input", { class: "ow-page-switch", ...box, hidden: true });
}
