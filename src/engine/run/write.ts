// Stores a draft's changes in one write. Roll20 cannot remove rows in that write, so it lists the rows still to go.
import type { Field } from "../declare/model.ts";
import type { Character } from "./character.ts";
import { type Cells, type Draft, idsIn, type Row, rowKey } from "./draft/draft.ts";
import type { Worker } from "./worker.ts";

export interface Change {
  name: string;
  value: string;
  field?: Field;
}

const changesIn = (cells: Cells, prefix = "", more: Field[] = []): Change[] =>
  [...new Set([...cells.changed.keys(), ...cells.toStore, ...more])].map((field) => ({
    name: prefix + field.name,
    value: cells.raw(field),
    field,
  }));

/** A row exists only as its stored fields, so one that Roll20 lacks stores all its inputs. */
function changesInRow(row: Row): Change[] {
  const prefix = `repeating_${row.section.name}_${row.spelling}_`;
  const matters = (field: Field) => (field.role === "input" && !field.internal) || row.raw(field) !== "";
  const others = Object.entries(row.others).map(([name, value]) => ({ name: prefix + name, value }));
  return [...changesIn(row, prefix, row.isStored ? [] : row.section.fields.filter(matters)), ...others];
}

const removalsOf = ({ removed }: Draft): string[] => removed.filter(({ isStored }) => isStored).map(({ key }) => key);

/** Removes the rows that an earlier write listed and that are still there, and gives those that stay on the list. */
function sweep(draft: Draft, character: Character, { roll20, blueprint }: Worker): string[] {
  const listed = idsIn(draft.raw(blueprint.rowsToRemove));
  character.removed = new Set([...listed, ...removalsOf(draft)]);
  return listed.filter((key) => {
    const section = blueprint.sections.find((each) => key.startsWith(rowKey(each, "")));
    const ids = section && draft.listing.get(section);
    if (ids?.has(key.split("_")[2] as string)) roll20.removeRepeatingRow(key);
    return section && !ids;
  });
}

function onlySortsRoster({ blueprint, stored }: Draft, { field, value }: Change): boolean {
  const members = (list = "") => idsIn(list).sort().join();
  return blueprint.sections.some(({ roster }) => roster === field && members(stored.get(roster)) === members(value));
}

/** All that differs from what is stored. */
export function difference(draft: Draft, character: Character, worker: Worker): Change[] {
  const { rowsToRemove, notice } = worker.blueprint;
  const changes = [...changesIn(draft), ...draft.allRows().flatMap(changesInRow)];
  const removals = removalsOf(draft);
  const value = [...sweep(draft, character, worker), ...removals].join();
  // Neither a roster's order nor a shorter list is worth a write of its own, and a refusal writes only its notice.
  if (removals.length === 0 && changes.every((change) => onlySortsRoster(draft, change))) return [];
  const isDue =
    (removals.length > 0 || changes.some(({ field }) => field !== notice)) && value !== draft.raw(rowsToRemove);
  return isDue ? [...changes, { name: rowsToRemove.name, value }] : changes;
}

/** What Roll20 cannot do in the write itself. */
export function removeAndSort(draft: Draft, { roll20, blueprint }: Worker): void {
  for (const key of removalsOf(draft)) roll20.removeRepeatingRow(key);
  for (const { name, order } of blueprint.sections) {
    const ids = draft.changed.get(order);
    if (ids) roll20.setSectionOrder(name, ids.split(","));
  }
}
