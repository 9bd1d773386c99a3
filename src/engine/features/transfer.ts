// Export and import, through one text field.
import { addButton } from "../declare/buttons.ts";
import { fieldCalls, OWN_STATE } from "../declare/fields.ts";
import { parseObject } from "../declare/json.ts";
import { type Field, type FieldSet, inputsOf, type List } from "../declare/model.ts";
import { sweepingNeeds } from "../declare/shapes.ts";
import { word } from "../declare/text.ts";
import type { Feature } from "../declare/types.ts";
import type { Cells, Draft } from "../run/draft/draft.ts";
import { formatOf } from "../run/draft/formats.ts";
import type { Engine, Installable } from "../run/engine.ts";
import { attempt, type Move } from "../run/moves/move.ts";
import { importCharacter, parseSaved, type UnknownKeys } from "./import.ts";

/** Every input as typed, with whatever an import brought under keys that the sheet doesn't know. */
function exportCharacter(draft: Draft, sections: List[], unknown: UnknownKeys): string {
  const positions = new Map(sections.flatMap((each) => draft.rows(each).map(({ id }, index) => [id, `${index + 1}`])));
  function save(cells: Cells, set: FieldSet): object {
    const kept = unknown.get(set) as Field;
    function textOf(field: Field): string {
      const raw = cells.raw(field);
      if (field.kind === "flag") return field.decode(raw) ? "1" : "0";
      return field.target ? (positions.get(field.decode(raw) as string) ?? "") : raw;
    }
    const known = inputsOf(set).flatMap((field) => (field === kept ? [] : [[field.name, textOf(field)]]));
    return { ...parseObject(cells.raw(kept)), ...Object.fromEntries(known) };
  }
  const formats = Object.fromEntries(draft.blueprint.layers.map((layer) => [layer.key, formatOf(layer)]));
  const lists = sections.map((each) => [`repeating_${each.name}`, draft.rows(each).map((row) => save(row, each))]);
  return JSON.stringify({ ...formats, ...save(draft, draft.blueprint), ...formats, ...Object.fromEntries(lists) });
}

function install(engine: Engine): void {
  const { blueprint, hooks } = engine;
  const { text } = fieldCalls(engine);
  const sections = blueprint.sections.filter(({ retired }) => !retired);
  if (!blueprint.fields.some(({ name }) => name === "character_name")) text("character_name");
  const unknown: UnknownKeys = new Map([[blueprint, text("import_unknown_keys", { internal: true })]]);
  for (const each of sections) unknown.set(each, fieldCalls(engine, each).text("unknown_keys", { internal: true }));

  const box = text("transfer", { ...OWN_STATE, multiline: true, label: word("ui-field-transfer") });
  const age = text("transfer_age", OWN_STATE);
  hooks.age = age;
  blueprint.edits.set(box, [{ title: "paste", reads: {}, changes: { age }, step: false, fn: () => ({ age: "" }) }]);

  const fields = [box, age, ...[blueprint, ...sections].flatMap(inputsOf), ...sections.map(({ order }) => order)];
  const exporting = (): Move => ({
    title: "export",
    needs: sweepingNeeds(fields, sections, [box, age]),
    run(draft) {
      draft.put(box, exportCharacter(draft, sections, unknown));
      draft.put(age, "current");
      const { refusal } = attempt(draft, () => {
        parseSaved(draft.raw(box), engine);
        return {};
      });
      return { notice: refusal ? word("exported-too-big") : word("exported") };
    },
  });
  const importing = (): Move => ({
    title: "import",
    needs: sweepingNeeds(fields, sections),
    run(draft) {
      const notice = importCharacter(draft, parseSaved(draft.raw(box), engine), unknown);
      draft.put(age, "");
      return { notice, step: word("step-import"), isWhole: true };
    },
  });
  for (const [key, move] of Object.entries({ export: exporting, import: importing })) {
    const button = { name: blueprint.ownName(key), section: undefined, label: word(`ui-${key}`) };
    hooks.clicks.set(addButton(engine, button), move);
  }
}

/** Adds the field `transfer`, `act_export` and `act_import`. */
export const transfer = (): Feature => ({ name: "transfer", install }) as Installable;
