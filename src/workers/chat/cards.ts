// A chat card, and the key by which its buttons know it.
import { type Macro, macro, type Text } from "../../engine/index.ts";

type CardValue = Text | Macro | Macro[];
export type CardFields = Record<string, CardValue | undefined | false>;

const isShown = (value: CardFields[string]): value is CardValue =>
  value === 0 || (Array.isArray(value) ? value.length > 0 : Boolean(value));

/** A card of our template. A field that is empty is left out. */
export function card(fields: CardFields): Macro {
  const shown = Object.entries(fields).flatMap(([key, value]) =>
    isShown(value) ? macro` {{${macro.raw(key)}=${value}}}` : [],
  );
  return macro`&{template:orbwright}${shown}`;
}

/** Whether a value from a payload is a whole number in the range. */
export const isWithin = (value: unknown, { min, max }: { min: number; max: number }): value is number =>
  typeof value === "number" && Number.isInteger(value) && value >= min && value <= max;

export const KEYS = { min: 1, max: 1_000_000_000 };

/** A number that tells one card from every other. It builds on the last, in case the worker's chance repeats. */
export const nextKey = (last: number): number => (((last || 0) + Math.floor(Math.random() * KEYS.max)) % KEYS.max) + 1;

/** A character lists the keys of the cards that it has answered, between spaces. */
export const hasKey = (keys: string, key: number): boolean => keys.split(" ").includes(`${key}`);

export const withKey = (keys: string, key: number, most: number): string =>
  [...new Set([...keys.split(" "), `${key}`])].filter(Boolean).slice(-most).join(" ");
