import { clamp, parseWhole } from "../rules/numbers.ts";
import { type Message, message, type Text } from "../rules/outcome.ts";

/**
 * - `input`: the character's own data, which export saves and undo restores.
 * - `state`: stored, but no part of the character, such as the open tab.
 * - `derived`: a function of the inputs and the state.
 * - `roll20`: an attribute that Roll20 itself keeps.
 */
export type Role = "input" | "state" | "derived" | "roll20";

export type SectionName = "traits" | "extras" | "orbs" | "gear";

export interface Option {
  value: string;
  label: Text;
}

export interface Field<T = unknown> {
  name: string;
  section: SectionName | undefined;
  kind: "text" | "whole" | "flag" | "choice";
  role: Role;
  /** What it reads as until something is stored. The build works out a derived field's HTML default. */
  initial: string;
  label: Message;
  /** Makes the control a select. */
  options?: Option[];
  /** What the stored text counts as. */
  decode(raw: string): T;
}

export interface WholeField extends Field<number> {
  min: number;
  max: number;
  isValid(raw: string): boolean;
}

export const isWhole = (field: Field): field is WholeField => field.kind === "whole";

type Extras = Partial<Pick<Field, "role" | "initial" | "label" | "options">>;

/** Declares the fields of one repeating section, or those outside any, and lists them in `all`. */
export function declareFields(section?: SectionName) {
  const all: Field[] = [];

  function add<T>(name: string, kind: Field["kind"], decode: (raw: string) => T, extras?: Extras): Field<T> {
    // The workers name a number that is bad, so its label is one of their words.
    const label = message(`${kind === "whole" ? "" : "ui-"}field-${name}`);
    const field: Field<T> = { name, section, kind, role: "input", initial: "", label, decode, ...extras };
    all.push(field);
    return field;
  }

  const text = (name: string, extras?: Extras) => add(name, "text", String, extras);

  return {
    all,
    text,
    derived: (name: string, extras?: Extras) => text(name, { role: "derived", ...extras }),

    flag: (name: string, extras?: Extras) =>
      add(name, "flag", (raw) => !["", "0", "false"].includes(raw), { initial: "0", ...extras }),

    /** A value that is none of the options counts as the initial one, which is the first unless given. */
    choice<T extends string>(name: string, values: readonly T[], label: (value: T) => Text, extras?: Extras) {
      const initial = (extras?.initial ?? values[0]) as T;
      const options = values.map((value) => ({ value, label: label(value) }));
      const decode = (raw: string) => values.find((value) => value === raw.trim().toLowerCase()) ?? initial;
      return add(name, "choice", decode, { initial, options, ...extras });
    },

    /** Blank counts as `min`, a non-number as 0, and a number out of range as the nearest limit. */
    whole(name: string, min: number, max: number, extras?: Extras): WholeField {
      const parse = (raw: string) => (raw.trim() ? parseWhole(raw) : min);
      const decode = (raw: string) => clamp(parse(raw) ?? 0, min, max);
      const isValid = (raw: string) => parse(raw) === decode(raw);
      return Object.assign(add(name, "whole", decode, { initial: `${min}`, ...extras }), { min, max, isValid });
    },
  };
}
