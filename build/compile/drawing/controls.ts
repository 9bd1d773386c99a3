// The HTML of one field or button, for what no template draws. The classes are those of the pug mixins.
import type { Field } from "../../../src/engine/declare/model.ts";
import type { Drawing } from "./drawing.ts";

/** Values are escaped already. `true` stands alone, and what is `false` or missing is left out. */
type Attributes = Record<string, string | boolean | undefined>;

/** An element. One with no content at all gets no end tag. */
export function tag(name: string, attributes: Attributes, ...content: string[]): string {
  const written = Object.entries(attributes).map(([key, value]) =>
    typeof value === "string" ? ` ${key}="${value}"` : value ? ` ${key}` : "",
  );
  return `<${name}${written.join("")}>${content.length > 0 ? `${content.join("")}</${name}>` : ""}`;
}

export const isNumber = ({ kind }: Field): boolean => kind === "whole" || kind === "decimal";

/** The field's value as text. */
export function shown(drawing: Drawing, name: string | Field, className?: string): string {
  const field = drawing.fieldOf(name);
  return tag("span", { class: className, name: `attr_${field.name}` }, drawing.defaultOf(field));
}

/** A hidden input, for styling the elements after it. */
export function state(drawing: Drawing, name: string, className: string): string {
  const value = drawing.defaultOf(drawing.declare(name));
  return tag("input", { type: "hidden", class: className, name: `attr_${name}`, value });
}

export function control(drawing: Drawing, field: Field, more: Attributes = {}): string {
  const { wording } = drawing;
  const value = drawing.defaultOf(drawing.declare(field));
  const all = { name: `attr_${field.name}`, ...more };
  if (field.options) {
    const options = field.options.map((option) => {
      const id = wording.html(option.value);
      const attributes = { value: id, selected: id === value, ...wording.contentAttributes(option.label) };
      return tag("option", attributes, wording.html(option.label));
    });
    return tag("select", all, "", ...options);
  }
  if (field.kind === "flag") return tag("input", { type: "checkbox", ...all, value: "1", checked: value === "1" });
  if (field.multiline) return tag("textarea", all, value);
  return tag("input", { type: "text", class: isNumber(field) && "ow-number", ...all, value });
}

/** A field with its label. */
export function labelled(drawing: Drawing, field: Field): string {
  const label = drawing.wording.content(field.label);
  const isFixed = drawing.isFixed(field);
  if (field.kind === "flag") {
    // Roll20 takes a disabled input for a formula, so a derived box stays enabled, and the engine ticks it back.
    const box = control(drawing, field, isFixed ? { "aria-readonly": "true" } : {});
    return tag("label", { class: "ow-check" }, box, tag("span", {}, label));
  }
  const width = field.multiline ? " ow-long" : field.kind === "text" ? " ow-text" : "";
  const caption = tag("span", { class: "ow-label" }, label);
  const problem = drawing.problemOf(field);
  return tag(
    "div",
    { class: `ow-labelled${width}` },
    tag(isFixed ? "div" : "label", {}, caption, isFixed ? shown(drawing, field, "ow-value") : control(drawing, field)),
    problem ? shown(drawing, problem, "ow-problem") : "",
  );
}

export function actionButton(drawing: Drawing, name: string, more: Attributes = {}, content?: string): string {
  const { label } = drawing.actionOf(name);
  return tag("button", { type: "action", name: `act_${name}`, ...more }, content ?? drawing.wording.content(label));
}

export function rollButton(drawing: Drawing, name: string): string {
  const { label, value } = drawing.rollOf(name);
  const die = tag("span", { class: "ow-die", "aria-hidden": "true" }, "");
  return tag("button", { type: "roll", name: `roll_${name}`, value }, die, drawing.wording.content(label));
}
