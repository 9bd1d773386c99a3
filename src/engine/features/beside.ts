// The engine beside a sheet's old handlers. Its writes raise events for them, and they tell it of their silent ones.
import { fieldCalls, OWN_STATE } from "../declare/fields.ts";
import { parseOr } from "../declare/json.ts";
import type { Blueprint, FieldSet } from "../declare/model.ts";
import { rowKey } from "../run/draft.ts";
import type { Installable } from "../run/engine.ts";
import type { Edit } from "../run/move.ts";

/** After a silent write, old code stores here a JSON list: a mark that differs each time, then the names written. */
export const SILENT_WRITES = "ow-silent-writes";

const fieldIn = ({ fields }: FieldSet, name: string) => fields.find((field) => field.name.toLowerCase() === name);

function editOf(blueprint: Blueprint, name: string): Edit | undefined {
  const [, list, id, inRow = ""] = /^repeating_([^_]+)_([^_]+)_(.+)/.exec(name) ?? [];
  const section = blueprint.sections.find((each) => each.name.toLowerCase() === list);
  if (section && id) return { name, field: fieldIn(section, inRow), row: { section, id, key: rowKey(section, id) } };
  const field = fieldIn(blueprint, name);
  return field && { name, field };
}

export const besideOldCode: Installable = {
  name: "old code",
  install(engine) {
    const { blueprint, hooks } = engine;
    hooks.edits.set(fieldCalls(engine).text(SILENT_WRITES, OWN_STATE), (character, { text = "" }) => {
      for (const name of [parseOr(text)].flat().slice(1)) {
        const edit = editOf(blueprint, `${name}`.toLowerCase());
        if (edit) character.noteEdit(edit);
      }
    });
    // Putting back a total that old code wrote is silent, or an old listener on it could write it again without end.
    hooks.isSilent = (edits) => {
      const own = edits.filter(({ field }) => field && !field.internal);
      return own.length > 0 && own.every(({ field, isByHand }) => field?.role === "derived" && !isByHand);
    };
  },
};
