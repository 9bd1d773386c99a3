import type { Character, Values } from "../character.ts";
import type { Field } from "../field.ts";
import type { Sheet } from "../sheet.ts";
import { parseObject } from "./json.ts";
import { currentFormat, type Saved } from "./migrations.ts";

/** The inputs as typed, with whatever an import brought under keys that this game doesn't know. */
function save(values: Values, inputs: Field[], unknown: Field): Saved {
  const known = inputs.filter((field) => field !== unknown).map((field) => [field.name, values.raw(field)]);
  return { ...parseObject(values.raw(unknown)), ...Object.fromEntries(known) };
}

/** Row ids don't travel: an orb's `gear` is its holder's position in the list, counted from 1. */
export function exportCharacter(character: Character, sheet: Sheet): Saved {
  const { table } = sheet;
  const positions = new Map(character.rows(table.gear).map(({ id }, index) => [id, `${index + 1}`]));
  const saved: Saved = { format: currentFormat(sheet), ...save(character, table.inputs, table.unknown) };
  for (const section of table.sections) {
    saved[`repeating_${section.name}`] = character.rows(section).map((row) => {
      const inputs = save(row, section.inputs, section.unknown);
      if (section === table.orbs) inputs.gear = positions.get(row.get(table.orbs.gear).toLowerCase()) ?? "";
      return inputs;
    });
  }
  return saved;
}
