import { type Text, word } from "../engine/index.ts";

export const signed = (number: number): string => (number > 0 ? `+${number}` : `${number}`);

/** "a, b and c". */
export const allOf = (items: Text[]): Text =>
  items.length < 2 ? items : word("and", { most: items.slice(0, -1), last: items.slice(-1) });

/** What the player called a row, or else what kind of row it is. */
export const rowName = (section: string, name: string): Text => name.trim() || word(`unnamed-${section}`);

/** The options of a field whose label is the word `ui-field-<name>`. */
export const labelled = (name: string) => ({ label: word(`ui-field-${name}`) });

/** Parses stored JSON. What a player or a script has damaged counts as nothing. */
export function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
