// What a player sees of an attribute.
import type { Control } from "../../roll20/markup/index.ts";
import { splitRowName } from "../../roll20/names.ts";
import type { Place } from "../sheet/names.ts";
import type { Subject } from "../sheet/subject.ts";

/** The place of a stored attribute, given its full name. */
export function placeOf(attribute: string): Place {
  const row = splitRowName(attribute.toLowerCase());
  return row?.field ? { section: row.section, name: row.field } : { section: undefined, name: attribute.toLowerCase() };
}

export const controlsOnScreen = ({ names, hidden }: Subject, place: Place): Control[] =>
  names.field(place)?.controls.filter((control) => control.type !== "hidden" && !hidden().has(control)) ?? [];

/** Whether a control tells this value from others. A box that is not ticked tells none. */
export function shows({ type, value: own, options, autoCalc }: Control, value: string): boolean {
  if (type === "select") return options.includes(value);
  if (type === "checkbox" || type === "radio") return own === value;
  return !autoCalc && ((type !== "number" && type !== "range") || Number.isFinite(Number(value)));
}
