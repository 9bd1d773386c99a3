// Reads and writes a character's XP, chapter and free advances as the rules see them.
import { buyAdvance, type Progress } from "../rules/advances.ts";
import { type Outcome, type Refusal, refuse } from "../rules/outcome.ts";
import type { Character, Values } from "./character.ts";
import type { Field, WholeField } from "./field.ts";
import type { Sheet } from "./sheet.ts";
import type { Table } from "./table.ts";

export type TrackFields = Table["tracks"][number];

export const progressFields = (table: Table): Field[] => [table.xp, table.chapter, table.freeAdvances, table.advancing];

export const readProgress = (character: Character, table: Table): Progress => ({
  xp: character.get(table.xp),
  chapter: character.get(table.chapter),
  freeAdvances: character.get(table.freeAdvances),
  advancing: character.get(table.advancing),
});

export function putProgress(character: Character, table: Table, progress: Progress): void {
  character.put(table.xp, progress.xp);
  character.put(table.chapter, progress.chapter);
  character.put(table.freeAdvances, progress.freeAdvances);
  character.put(table.advancing, progress.advancing);
}

/** Refuses to spend or overwrite anything that a player typed which is not a number in range. */
export function refuseInvalid(values: Values, fields: WholeField[]): Refusal | undefined {
  const field = fields.find((each) => !values.isValid(each));
  return field && refuse("bad-number-in", { field: field.label, min: field.min, max: field.max });
}

/** What pressing a track's button would do. */
export function tryAdvance(character: Character, { track, advances }: TrackFields, sheet: Sheet): Outcome<Progress> {
  const { table, game } = sheet;
  const progress = readProgress(character, table);
  const spent = [advances, table.freeAdvances, ...(progress.freeAdvances ? [] : [table.xp])];
  const invalid = progress.advancing ? refuseInvalid(character, spent) : undefined;
  return invalid ?? buyAdvance(progress, track, character.get(advances), game);
}
