import { parseWhole } from "../../rules/numbers.ts";
import type { Character, Values } from "../character.ts";
import { declareFields, type Field, type SectionName } from "../field.ts";
import type { Sheet } from "../sheet.ts";

/** A character's inputs by name, with each section's rows in a list under `repeating_<section>`. */
export type Saved = Record<string, unknown>;

/** Takes a character from one format to the next. The same migration serves stored characters and exports. */
export interface Migration {
  /** The attributes that it reads which the field table no longer declares. */
  retired?: { name: string; section?: SectionName }[];
  /** Changes values in place. It may not add, remove or reorder rows. */
  migrate(saved: Saved): void;
}

/** The first leads from format 1 to 2, the second from 2 to 3. Never edit a released one. */
export const MIGRATIONS: Migration[] = [];

export const currentFormat = ({ migrations }: Sheet): number => migrations.length + 1;

/** A character without a format is format 1. One that can't be read is NaN, and is left alone like a newer one. */
export const storedFormat = (character: Character, { table }: Sheet): number =>
  parseWhole(character.raw(table.format).trim() || "1") || Number.NaN;

export const retiredFields = ({ migrations }: Sheet): Field[] =>
  migrations.flatMap(({ retired = [] }) => retired.map(({ name, section }) => declareFields(section).text(name)));

export function migrate(saved: Saved, format: number, { migrations }: Sheet): void {
  for (const migration of migrations.slice(format - 1)) migration.migrate(saved);
}

/** Brings a character that was read whole up to the current format. */
export function migrateStored(character: Character, sheet: Sheet): void {
  const copies = new Map<Values, Saved>();
  function copy(values: Values): Saved {
    const saved = Object.fromEntries([...values.before].map(([{ name }, raw]) => [name, raw]));
    copies.set(values, saved);
    return saved;
  }
  const saved = copy(character);
  for (const section of sheet.table.sections) saved[`repeating_${section.name}`] = character.rows(section).map(copy);
  migrate(saved, storedFormat(character, sheet), sheet);
  for (const [values, migrated] of copies) {
    for (const field of values.before.keys()) values.putRaw(field, `${migrated[field.name] ?? values.raw(field)}`);
  }
  // Older steps speak of the older format.
  character.put(sheet.table.history, "");
}
