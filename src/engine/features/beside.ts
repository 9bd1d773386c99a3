// The engine beside a sheet's old handlers. Its writes raise events for them, and they tell it of their silent ones.
import { fieldCalls, OWN_STATE } from "../declare/fields.ts";
import { parseOr } from "../declare/json.ts";
import type { Blueprint, FieldSet } from "../declare/model.ts";
import { sweepingNeeds } from "../declare/shapes.ts";
import { rowKey } from "../run/draft/draft.ts";
import type { Engine } from "../run/engine.ts";
import type { Move } from "../run/moves/move.ts";

/** After a silent write, old code stores here a JSON list: a mark that differs each time, then the names in lower case. */
export const SILENT_WRITES = "ow-silent-writes";

const fieldIn = ({ fields }: FieldSet, name: string) => fields.find((field) => field.name.toLowerCase() === name);

/** What a lower-case attribute name stands for. */
function find(blueprint: Blueprint, name: string) {
  const [, list, id, inRow = ""] = /^repeating_([^_]+)_([^_]+)_(.+)/.exec(name) ?? [];
  const section = blueprint.sections.find((each) => each.name.toLowerCase() === list);
  return { section, id, field: section ? fieldIn(section, inRow) : fieldIn(blueprint, name) };
}

/** Old code may leave a row's id out of a name, and only Roll20 knows which row that meant. */
function inEveryRow(blueprint: Blueprint, name: string): Move | undefined {
  const { section, field } = find(blueprint, name.replace(/^repeating_[^_]+_/, "$&id_"));
  if (!section || !field) return undefined;
  return {
    title: `silent write of "${name}"`,
    needs: sweepingNeeds([field, section.order], [section]),
    run(draft) {
      for (const row of draft.rows(section)) row.touched.add(field);
      return {};
    },
  };
}

export function besideOldCode(engine: Engine): void {
  const { blueprint, hooks } = engine;
  hooks.edits.set(fieldCalls(engine).text(SILENT_WRITES, OWN_STATE), (character, { text = "" }) => {
    for (const name of [parseOr(text)].flat().slice(1).map(String)) {
      const { section, id, field } = find(blueprint, name);
      const move = field ? undefined : inEveryRow(blueprint, name);
      if (move) character.add(move);
      else if (section && id) character.noteEdit({ name, field, row: { section, id, key: rowKey(section, id) } });
      else if (field) character.noteEdit({ name, field });
    }
  });
  // Putting back a total that old code wrote is silent, or an old listener on it could write it again without end.
  hooks.isSilent = (edits) => {
    const own = edits.filter(({ field }) => field && !field.internal);
    return own.length > 0 && own.every(({ field, isByHand }) => field?.role === "derived" && !isByHand);
  };
}
