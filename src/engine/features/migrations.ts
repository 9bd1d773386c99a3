// Brings a stored character or an export up to the sheet's present formats.
import { encode } from "../declare/derived.ts";
import { parseNumber } from "../declare/inputs.ts";
import type { Field, FieldSet, Layer } from "../declare/model.ts";
import type { Stash } from "../declare/types.ts";
import type { Cells, Draft, DraftRow } from "../run/draft.ts";

type Texts = Stash["values"];

export const formatOf = ({ migrations }: Layer): number => migrations.length + 1;

/** A character without a format is format 1. One that can't be read is NaN, and is left alone like a newer one. */
const storedFormat = (draft: Draft, { format }: Layer): number =>
  parseNumber(draft.raw(format).trim() || "1", "whole") || Number.NaN;

/** The stored format, if this sheet is too old for it. */
export function newerFormat(draft: Draft): string | undefined {
  const layer = draft.blueprint.layers.find((each) => !(storedFormat(draft, each) <= formatOf(each)));
  return layer && draft.raw(layer.format);
}

export const isOlderFormat = (draft: Draft): boolean =>
  !newerFormat(draft) && draft.blueprint.layers.some((layer) => storedFormat(draft, layer) < formatOf(layer));

/** `from` gives the format that the values are in. A sheet's migrations run before its extension's. */
export function migrate(layers: Layer[], from: (layer: Layer) => number, values: Texts, lists: Map<string, Texts[]>) {
  function rows(section: string): Texts[] {
    const found = lists.get(section);
    if (found) return found;
    throw new Error(`A migration asks for the section "${section}". Name its fields in "retired" if it is dropped.`);
  }
  for (const layer of layers) for (const step of layer.migrations.slice(from(layer) - 1)) step({ values, rows });
}

const migrating = ({ fields }: FieldSet): Field[] =>
  fields.filter(({ role, internal }) => role === "input" || role === "retired" || (role === "state" && !internal));

/** A character that holds nothing yet is in the present format already. */
function isNew(draft: Draft): boolean {
  const isBlank = (field: Field) =>
    field.name === "character_name" || draft.raw(field) === encode(field.initial, draft.say);
  const { layers } = draft.blueprint;
  return !draft.raw(layers[0]?.format as Field) && !draft.allRows().length && migrating(draft.blueprint).every(isBlank);
}

function load(cells: Cells, set: FieldSet, values: Texts): void {
  const known = new Map(migrating(set).map((field) => [field.name, field]));
  for (const [name, value] of Object.entries(values)) {
    const field = known.get(name);
    if (!field)
      throw new Error(`A migration sets "${name}", which is no input. Name it in "retired" if it is dropped.`);
    if (value !== undefined && field.role !== "retired") cells.put(field, value);
  }
}

function migrateDraft(draft: Draft): void {
  const { blueprint } = draft;
  const copy = (cells: Cells, set: FieldSet): Texts =>
    Object.fromEntries(migrating(set).map((field) => [field.name, cells.raw(field)]));
  const rows = new Map(draft.allRows().map((row): [Texts, DraftRow] => [copy(row, row.section), row]));
  const inSection = (name: string) => [...rows].filter(([, row]) => row.section.name === name).map(([texts]) => texts);
  const lists = new Map(blueprint.sections.map(({ name }) => [name, inSection(name)]));
  const values = copy(draft, blueprint);
  migrate(blueprint.layers, (layer) => storedFormat(draft, layer), values, lists);

  load(draft, blueprint, values);
  for (const section of blueprint.sections.filter(({ retired }) => !retired)) {
    const left = new Set(draft.rows(section));
    for (const texts of lists.get(section.name) as Texts[]) {
      const known = rows.get(texts);
      load(known && left.delete(known) ? known : draft.addRow(section), section, texts);
    }
    draft.removeRows([...left]);
  }
  // Older steps speak of the older format.
  for (const field of blueprint.recorder?.fields ?? []) draft.put(field, "");
}

/** Migrates a character that was read whole, and stores its formats. */
export function migrateStored(draft: Draft): void {
  if (isOlderFormat(draft) && !isNew(draft)) migrateDraft(draft);
  for (const [depth, layer] of draft.blueprint.layers.entries()) {
    if (depth === 0 || formatOf(layer) > 1) draft.put(layer.format, formatOf(layer));
  }
}
