// The HTML of one field or button, for the mixins and for what no template draws.
import type { Field } from "../../../src/engine/declare/model.ts";
import type { Drawing, DrawnButton } from "./drawing.ts";
import { type Attributes, merged, tag } from "./html.ts";

/** Draws a field. The attributes go to its element. */
export type Draw = (drawing: Drawing, field: Field, attributes?: Attributes) => string;

export const isNumber = ({ kind }: Field): boolean => kind === "whole" || kind === "decimal";

/** What a flag stores while it is ticked. */
export const tickedValue = ({ on = "1" }: Field): string => on;

/** The field's value as text. */
export const show: Draw = (drawing, field, attributes = {}) =>
  tag("span", { name: `attr_${field.name}`, ...attributes }, drawing.defaultOf(field));

/** A hidden input, whose value attribute follows the field, for styling the elements after it. */
export const state: Draw = (drawing, field, attributes = {}) =>
  tag("input", { type: "hidden", name: `attr_${field.name}`, value: drawing.defaultOf(field), ...attributes });

const named = (drawing: Drawing, field: Field, attributes: Attributes): Attributes => ({
  name: `attr_${field.name}`,
  ...drawing.wording.attribute("aria-label", field.label),
  ...attributes,
});

export const area: Draw = (drawing, field, attributes = {}) =>
  tag("textarea", named(drawing, field, attributes), drawing.defaultOf(field));

/** The control that suits the field. Numbers are text inputs, which keep whatever a player types. */
export const control: Draw = (drawing, field, attributes = {}) => {
  const { wording } = drawing;
  const value = drawing.defaultOf(field);
  const input = (ours: Attributes) => tag("input", merged(ours, named(drawing, field, attributes)));
  const name = `attr_${field.name}`;
  if (field.options) {
    const options = field.options.map((option) => {
      const id = wording.html(option.value);
      const own = { value: id, selected: id === value, ...wording.contentAttributes(option.label) };
      return tag("option", own, wording.html(option.label));
    });
    return tag("select", named(drawing, field, attributes), "", ...options);
  }
  if (field.kind === "flag") {
    const on = wording.html(tickedValue(field));
    // Roll20 takes a disabled input for a formula, so a derived box stays enabled, and the engine ticks it back.
    const fixed = drawing.isFixed(field) && "true";
    return input({ type: "checkbox", name, value: on, checked: value === on, "aria-readonly": fixed });
  }
  if (field.multiline) return area(drawing, field, attributes);
  return input({ type: "text", name, value, class: isNumber(field) && "ow-number", readonly: drawing.isFixed(field) });
};

/** A checkbox before its label. */
export const check: Draw = (drawing, field, attributes) => {
  const label = tag("span", {}, drawing.wording.content(field.label));
  return tag("label", { class: "ow-check" }, control(drawing, field, attributes), label);
};

export const caption = (drawing: Drawing, { label }: Pick<Field, "label">): string =>
  tag("span", { class: "ow-label" }, drawing.wording.content(label));

/** What is drawn of a field, with a message under it if it holds a bad number. */
export function withProblem(drawing: Drawing, field: Field, drawn: string, className?: string | false): string {
  const problem = drawing.problemOf(field);
  const message = problem ? show(drawing, problem, { class: "ow-problem" }) : "";
  return tag("div", { class: ["ow-labelled", className] }, drawn, message);
}

/** The control under its label. */
export const underLabel: Draw = (drawing, field, attributes) =>
  tag("label", {}, caption(drawing, field), control(drawing, field, attributes));

export const labelled: Draw = (drawing, field, attributes) =>
  withProblem(drawing, field, underLabel(drawing, field, attributes));

export const actionAttributes = ({ name }: DrawnButton): Attributes => ({ type: "action", name: `act_${name}` });

export const rollAttributes = ({ name, value }: DrawnButton): Attributes => ({
  type: "roll",
  name: `roll_${name}`,
  value,
});
