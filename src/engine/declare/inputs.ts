// The kinds of input, and how each reads what a player typed.
import type { Field, Kind, Option } from "./model.ts";
import { labelFor, type Text, word } from "./text.ts";

/** What sets one kind of field apart. */
export type Reading = Pick<Field, "kind" | "initial" | "decode" | "isValid" | "rule" | "range" | "options" | "target">;

export type NumberKind = "whole" | "decimal";

const LIMIT = Number.MAX_SAFE_INTEGER;
const always = () => true;

/**
 * Reads a number as people type it: " 3 ", "+3", "03", "3.0" or "8,5".
 * "1,000" is refused, since it is one in some countries and a thousand in others.
 */
export function parseNumber(text: string, kind: NumberKind): number | undefined {
  const typed = text.trim().replace("\u2212", "-");
  const pattern =
    kind === "whole" ? /^[+-]?\d+([.,]00?)?$/ : /^(?![+-]?[1-9]\d{0,2},\d{3}$)[+-]?(\d+[.,]?|\d*[.,]\d+)$/;
  return pattern.test(typed) ? Number(typed.replace(",", ".")) || 0 : undefined;
}

export interface NumberSettings {
  min?: number;
  max?: number;
  initial?: number | "";
  options?: readonly { value: number; label: Text }[];
  warn?: boolean;
}

/** What a number must be: `hint` stands beside its field, and `rule` names the field. */
function wordsFor(kind: NumberKind, field: Text, min: number, max: number): { hint: Text; rule: Text } {
  const isWhole = kind === "whole";
  if (min > -LIMIT && max < LIMIT) {
    const [hint, rule] = isWhole ? ["bad-number", "bad-number-in"] : ["bad-decimal", "bad-decimal-in"];
    return { hint: word(hint, { min, max }), rule: word(rule, { field, min, max }) };
  }
  const any = word(isWhole ? "a-whole" : "a-decimal");
  const number = min > -LIMIT ? word("at-least", { any, min }) : max < LIMIT ? word("at-most", { any, max }) : any;
  return { hint: word("bad-open", { number }), rule: word("bad-open-in", { field, number }) };
}

/** Blank counts as 0 or the limit nearest to it, as does a non-number; one out of range, as the nearest limit. */
export function number(kind: NumberKind, label: Text, settings: NumberSettings): Reading & { hint: Text } {
  const offered = settings.options?.map(({ value }) => value);
  const { min = Math.min(...(offered ?? [-LIMIT])), max = Math.max(...(offered ?? [LIMIT])) } = settings;
  const clamp = (value: number) => Math.min(max, Math.max(min, value));
  const { initial = offered && !offered.includes(0) ? offered[0] : clamp(0) } = settings;
  const parse = (raw: string) => (raw.trim() ? parseNumber(raw, kind) : clamp(0));
  const decode = (raw: string) => clamp(parse(raw) ?? 0);
  const isValid = (raw: string) => parse(raw) === decode(raw);
  if (!(min <= max)) throw new Error(`"min" is ${min}, which is above "max", ${max}.`);
  if (!isValid(`${initial}`)) throw new Error(`"initial" is ${initial}, which is no ${kind} from ${min} to ${max}.`);

  const options = settings.options?.map((option) => ({ value: `${option.value}`, label: option.label }));
  return { kind, initial, decode, isValid, options, range: { min, max }, ...wordsFor(kind, label, min, max) };
}

export const text = (initial = "", kind: Kind = "text"): Reading => ({
  kind,
  initial,
  decode: String,
  isValid: always,
});

export const isTicked = (raw: string): boolean => !/^(|0|false|no|off)$/i.test(raw.trim());

/** Given its own ticked value, a box is ticked as Roll20 shows it: while it holds just that. */
export function flag(initial = false, on?: string): Reading {
  if (on === undefined) return { kind: "flag", initial, decode: isTicked, isValid: always };
  if (typeof on !== "string" || on === "0") throw new Error(`"on" must be text, and not "0", which is unticked.`);
  return { kind: "flag", initial: initial && on, decode: (raw) => raw === on, isValid: always };
}

export interface ChoiceSettings {
  initial?: string;
  labels?: Record<string, Text | undefined> | ((id: string) => Text);
}

/** A value that is none of the ids counts as the initial one, which is the first unless given. */
export function choice(ids: readonly string[], { initial = ids[0], labels = {} }: ChoiceSettings): Reading {
  const distinct = new Set(ids.map((id) => id.toLowerCase()));
  if (distinct.size === 0 || distinct.size < ids.length) throw new Error("A choice needs ids that all differ.");
  if (!ids.includes(initial as string)) throw new Error(`"initial" is "${initial}", which is none of: ${ids}.`);
  const labelOf = (id: string) => (typeof labels === "function" ? labels(id) : labels[id]);
  const options = ids.map((id): Option => ({ value: id, label: labelFor("option", id, labelOf(id)) }));
  const loosely = (id: string) => id.trim().toLowerCase();
  const decode = (raw: string) =>
    ids.includes(raw) ? raw : (ids.find((id) => loosely(id) === loosely(raw)) ?? initial);
  return { kind: "choice", initial, options, decode, isValid: always };
}
