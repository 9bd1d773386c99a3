// Export and import, through one text field.
import { addButton } from "../declare/buttons.ts";
import type { Installable } from "../declare/define.ts";
import { fieldCalls, type Site } from "../declare/fields.ts";
import { parseObject } from "../declare/json.ts";
import { type Field, type FieldSet, inputsOf, type List, type Move, type Verdict } from "../declare/model.ts";
import { Refusal } from "../declare/results.ts";
import { sweepingNeeds } from "../declare/shapes.ts";
import { word } from "../declare/text.ts";
import type { Feature } from "../declare/types.ts";
import type { Cells, Draft } from "../run/draft.ts";
import { importCharacter, type Keepers, parseSaved } from "./import.ts";
import { formatOf } from "./migrations.ts";

/** Every input as typed, with whatever an import brought under keys that the sheet doesn't know. */
function exportCharacter(draft: Draft, sections: List[], keepers: Keepers): string {
  const positions = new Map(sections.flatMap((each) => draft.rows(each).map(({ id }, index) => [id, `${index + 1}`])));
  function save(cells: Cells, set: FieldSet): object {
    const keeper = keepers.get(set) as Field;
    function textOf(field: Field): string {
      const raw = cells.raw(field);
      if (field.kind === "flag") return field.decode(raw) ? "1" : "0";
      return field.target ? (positions.get(field.decode(raw) as string) ?? "") : raw;
    }
    const known = inputsOf(set).flatMap((field) => (field === keeper ? [] : [[field.name, textOf(field)]]));
    return { ...parseObject(cells.raw(keeper)), ...Object.fromEntries(known) };
  }
  const formats = Object.fromEntries(draft.blueprint.layers.map((layer) => [layer.key, formatOf(layer)]));
  const lists = sections.map((each) => [`repeating_${each.name}`, draft.rows(each).map((row) => save(row, each))]);
  return JSON.stringify({ ...formats, ...save(draft, draft.blueprint), ...formats, ...Object.fromEntries(lists) });
}

function orRefusal<T>(attempt: () => T): T | Refusal {
  try {
    return attempt();
  } catch (thrown) {
    if (thrown instanceof Refusal) return thrown;
    throw thrown;
  }
}

function install(site: Site): void {
  const { blueprint } = site;
  const { text } = fieldCalls(site);
  const sections = blueprint.sections.filter(({ retired }) => !retired);
  if (!blueprint.fields.some(({ name }) => name === "character_name")) text("character_name");
  const keepers: Keepers = new Map([[blueprint, text("import_unknown_keys", { internal: true })]]);
  for (const each of sections) keepers.set(each, fieldCalls(site, each).text("unknown_keys", { internal: true }));

  const box = text("transfer", { state: true, internal: true, multiline: true, label: word("ui-field-transfer") });
  // "current" while the box holds an export of the character as it is, and "old" from its next change.
  const age = text("transfer_age", { state: true, internal: true });
  blueprint.fadings.push({ field: age, next: (raw, inputs) => (inputs && raw ? "old" : raw) });
  const pasted = { title: "paste", reads: {}, changes: { age }, step: false, fn: () => ({ age: "" }) } as const;
  blueprint.edits.set(box, pasted);

  const fields = [box, age, ...[blueprint, ...sections].flatMap(inputsOf)];
  const exporting: Move = {
    needs: sweepingNeeds(fields, sections, [box, age]),
    run(draft): Verdict {
      draft.put(box, exportCharacter(draft, sections, keepers));
      draft.put(age, "current");
      const isTooBig = orRefusal(() => parseSaved(draft.raw(box), blueprint)) instanceof Refusal;
      return { notice: isTooBig ? word("exported-too-big") : word("exported") };
    },
  };
  const importing: Move = {
    needs: sweepingNeeds(fields, sections),
    run: (draft) =>
      orRefusal(() => {
        const notice = importCharacter(draft, draft.raw(box), keepers);
        draft.put(age, "");
        return { notice, step: word("step-import"), whole: true };
      }),
  };
  addButton(site, { name: "export", section: undefined, label: word("ui-export"), play: exporting });
  addButton(site, { name: "import", section: undefined, label: word("ui-import"), play: importing });
}

/** Adds the field `transfer`, `act_export` and `act_import`. */
export const transfer = (): Feature => ({ name: "transfer", install }) as Installable;
