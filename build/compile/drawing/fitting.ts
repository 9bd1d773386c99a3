// What hand-written markup says of a field, and the declaration that says the same.
import { parseNumber } from "../../../src/engine/declare/inputs.ts";
import type { Field } from "../../../src/engine/declare/model.ts";
import { type Control, type Field as Drawn, defaultOf } from "../../../src/roll20/markup/index.ts";
import { isNumber } from "./controls.ts";

export interface Said {
  initial: string;
  /** The controls whose values a player picks from, and those values. */
  pickers: Control[];
  values: string[];
  /** Whether those are checkboxes alone, which also store 0. */
  isTicked: boolean;
  /** Whether a player can store other values too, by typing. */
  isTyped: boolean;
}

export const valuesOf = ({ type, options, value = "" }: Control): string[] => (type === "select" ? options : [value]);

export function saidOf(drawn: Drawn): Said {
  // A hidden box only follows the field, for the styles.
  const controls = drawn.controls.filter(({ attributes }) => !("hidden" in attributes));
  const pickers = controls.filter(({ type }) => /^(select|radio|checkbox)$/.test(type));
  return {
    initial: defaultOf(drawn) ?? "",
    pickers,
    values: [...new Set(pickers.flatMap(valuesOf))],
    isTicked: pickers.length > 0 && pickers.every(({ type }) => type === "checkbox"),
    isTyped: controls.some((control) => control.editable && !pickers.includes(control)),
  };
}

/** Every value that a character can come to hold without typing. */
export const storable = ({ initial, values, pickers }: Said): string[] => [
  ...new Set([...values, initial, ...(pickers.some(({ type }) => type === "checkbox") ? ["0"] : [])]),
];

export const quoted = (value: unknown): string => JSON.stringify(value);

export const listed = (values: unknown[]): string => values.map(quoted).join(", ");

function call(kind: string, given: string[], options: Record<string, unknown>): string {
  const set = Object.entries(options).flatMap(([key, value]) =>
    value === undefined ? [] : `${key}: ${quoted(value)}`,
  );
  return `${kind}(${[...given, ...(set.length > 0 ? [`{ ${set.join(", ")} }`] : [])].join(", ")})`;
}

/** The same kind of number if the markup allows, and its range, widened to hold all that the markup offers. */
function asNumber(field: Field, said: Said): string | undefined {
  const texts = storable(said).filter((text) => text.trim());
  const kinds = field.kind === "decimal" ? (["decimal"] as const) : (["whole", "decimal"] as const);
  const kind = kinds.find((each) => texts.every((text) => parseNumber(text, each) !== undefined));
  if (!kind) return undefined;
  const [initial = 0, ...numbers] = [said.initial, ...texts].map((text) => parseNumber(text, kind) ?? 0);
  const isClosed = said.pickers.length > 0 && !said.isTyped;
  const kept = isClosed ? [] : Object.values(field.range ?? {});
  const limitAt = (limit: number) => (Math.abs(limit) < Number.MAX_SAFE_INTEGER ? limit : undefined);
  const [min, max] = [Math.min, Math.max].map((pick) => limitAt(pick(initial, ...numbers, ...kept)));
  return call(kind, [quoted(field.name)], { min, max, initial: initial || undefined });
}

/** A declaration that agrees with the markup, of the field's own kind where one can. */
export function fitting(field: Field, said: Said): string {
  const { initial, values, isTicked, isTyped } = said;
  const name = quoted(field.name);
  const [on = "1"] = values;
  const isFlag = values.length === 0 ? field.kind === "flag" : isTicked && values.length === 1;
  const number = isNumber(field) || (field.kind === "flag" && !isFlag) ? asNumber(field, said) : undefined;
  if (number) return number;
  if (field.kind === "formula" && storable(said).every(field.isValid)) {
    return call("formula", [name], { initial: initial || undefined });
  }
  if (isFlag && on !== "0" && ["", "0", on].includes(initial)) {
    return call("flag", [name], { on: on === "1" ? undefined : on, initial: initial === on || undefined });
  }
  const ids = storable(said);
  const isChoice = values.length > 0 && !isTyped && new Set(ids.map((id) => id.toLowerCase())).size === ids.length;
  if (!isChoice) return call("text", [name], { initial: initial || undefined });
  return call("choice", [name, `[${listed(ids)}]`], { initial: initial === ids[0] ? undefined : initial });
}

/** The same for a derived boolean: one that stores what its box does, or else one whose function gives such values. */
export function fittingTotal({ name }: Field, { values, isTicked }: Said): string {
  const [on] = values;
  if (isTicked && values.length === 1 && on !== "0") return call("derived", [quoted(name), "uses", "fn"], { on });
  return `derived(${quoted(name)}, uses, (v) => /* one of ${listed(values)} */)`;
}
