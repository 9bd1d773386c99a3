// The kinds of input, and how each reads what a player typed.
import type { Field, Kind, Option } from "./model.ts";
import { type Text, titleOf, word, wordOr } from "./text.ts";

/** What sets one kind of field apart. */
export type Reading = Pick<Field, "kind" | "initial" | "decode" | "isValid" | "rule" | "options" | "target">;

const LIMIT = 999_999_999;
const always = () => true;

/**
 * Reads a number as people type it: " 3 ", "+3", "03", "3.0" or "8,5".
 * "1,000" is refused, since it is one in some countries and a thousand in others.
 */
export function parseNumber(text: string, kind: "whole" | "decimal"): number | undefined {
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
}

/** Blank counts as 0 or the limit nearest to it, as does a non-number; one out of range, as the nearest limit. */
export function number(kind: "whole" | "decimal", label: Text, settings: NumberSettings): Reading & { hint: Text } {
  const { min = -LIMIT, max = LIMIT } = settings;
  const clamp = (value: number) => Math.min(max, Math.max(min, value));
  const { initial = clamp(0) } = settings;
  const parse = (raw: string) => (raw.trim() ? parseNumber(raw, kind) : clamp(0));
  const decode = (raw: string) => clamp(parse(raw) ?? 0);
  const isValid = (raw: string) => parse(raw) === decode(raw);
  if (!(min <= max)) throw new Error(`"min" is ${min}, which is above "max", ${max}.`);
  if (!isValid(`${initial}`)) throw new Error(`"initial" is ${initial}, which is no ${kind} from ${min} to ${max}.`);

  const [hint, rule] = kind === "whole" ? ["bad-number", "bad-number-in"] : ["bad-decimal", "bad-decimal-in"];
  return {
    kind,
    initial,
    decode,
    isValid,
    options: settings.options?.map((option) => ({ value: `${option.value}`, label: option.label })),
    hint: word(hint as string, { min, max }),
    rule: word(rule as string, { field: label, min, max }),
  };
}

export const text = (initial = "", kind: Kind = "text"): Reading => ({
  kind,
  initial,
  decode: String,
  isValid: always,
});

export const isTicked = (raw: string): boolean => !/^(|0|false|no|off)$/i.test(raw.trim());

export const flag = (initial = false): Reading => ({ kind: "flag", initial, decode: isTicked, isValid: always });

export interface ChoiceSettings {
  initial?: string;
  labels?: Record<string, Text | undefined> | ((id: string) => Text);
}

/** A value that is none of the ids counts as the initial one, which is the first unless given. */
export function choice(ids: readonly string[], { initial = ids[0], labels = {} }: ChoiceSettings): Reading {
  const byLowerCase = new Map(ids.map((id) => [id.toLowerCase(), id]));
  if (byLowerCase.size === 0 || byLowerCase.size < ids.length) throw new Error("A choice needs ids that all differ.");
  if (!ids.includes(initial as string)) throw new Error(`"initial" is "${initial}", which is none of: ${ids}.`);
  const labelOf = (id: string) => (typeof labels === "function" ? labels(id) : labels[id]);
  const options = ids.map((id): Option => ({ value: id, label: labelOf(id) ?? wordOr(`option-${id}`, titleOf(id)) }));
  const decode = (raw: string) => byLowerCase.get(raw.trim().toLowerCase()) ?? initial;
  return { kind: "choice", initial, options, decode, isValid: always };
}
