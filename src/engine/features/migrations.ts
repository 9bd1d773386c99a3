// Brings a stored character or an export up to the sheet's present formats.
import { encode } from "../declare/derived.ts";
import { fieldCalls } from "../declare/fields.ts";
import {
  type Blueprint,
  everyField,
  type Field,
  type FieldSet,
  type Layer,
  type List,
  type Stash,
} from "../declare/model.ts";
import { Names } from "../declare/names.ts";
import { addList } from "../declare/sections.ts";
import type { Say } from "../declare/text.ts";
import type { Cells, Draft, Row } from "../run/draft/draft.ts";
import { formatOf, storedFormat, storeFormats, wasOpened } from "../run/draft/formats.ts";
import type { Engine, Export } from "../run/engine.ts";

type Texts = Stash["values"];

/** `from` gives the format that the values are in. A sheet's migrations run before its extension's. */
function migrate(layers: Layer[], from: (layer: Layer) => number, values: Texts, lists: Map<string, Texts[]>): void {
  function rows(section: string): Texts[] {
    const found = lists.get(section);
    if (found) return found;
    throw new Error(`A migration asks for the section "${section}". Name its fields in "retired" if it is dropped.`);
  }
  for (const layer of layers) for (const step of layer.migrations.slice(from(layer) - 1)) step({ values, rows });
}

const migrating = ({ fields }: FieldSet): Field[] =>
  fields.filter(({ role, internal }) => role === "input" || role === "retired" || (role === "state" && !internal));

/** What sums on a blank or on words come to. */
const isNoValue = (value: unknown): boolean => /^(NaN|-?Infinity|undefined)$/.test(`${value}`);

/** A character that holds nothing but what its game's default settings may have given it is in the present format. */
function isNew(draft: Draft, { settings }: Engine): boolean {
  const isBlank = (field: Field) =>
    field.name === "character_name" ||
    [encode(field.initial, draft.say), ...(settings[field.name.toLowerCase()] ?? [])].includes(draft.raw(field));
  return !wasOpened(draft) && !draft.allRows().length && migrating(draft.blueprint).every(isBlank);
}

function load(cells: Cells, set: FieldSet, values: Texts): void {
  const known = new Map(migrating(set).map((field) => [field.name, field]));
  for (const [name, value] of Object.entries(values)) {
    const field = known.get(name);
    if (!field)
      throw new Error(`A migration sets "${name}", which is no input. Name it in "retired" if it is dropped.`);
    if (!isNoValue(value) && field.role !== "retired") cells.put(field, value);
  }
}

function migrateDraft(draft: Draft): void {
  const { blueprint } = draft;
  const copy = (cells: Cells, set: FieldSet): Texts =>
    Object.fromEntries(migrating(set).map((field) => [field.name, cells.raw(field)]));
  const rows = new Map(draft.allRows().map((row): [Texts, Row] => [copy(row, row.section), row]));
  const inSection = (section: List) => [...rows].filter(([, row]) => row.section === section).map(([texts]) => texts);
  const lists = new Map(blueprint.sections.map((section) => [section.name, inSection(section)]));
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
}

function migrateStored(draft: Draft, engine: Engine): void {
  const { blueprint, hooks } = engine;
  if (blueprint.layers.every((layer) => storedFormat(draft, layer) === formatOf(layer))) return;
  draft.need(everyField(blueprint));
  if (!isNew(draft, engine)) {
    migrateDraft(draft);
    // Older steps speak of the older format.
    for (const field of hooks.history?.fields ?? []) draft.put(field, "");
  }
  storeFormats(draft);
  draft.repairs = true;
}

/** A migration sees an export as it sees a stored character: as text, and with its default for whatever is lacking. */
function migrateExport({ layers, sections, fields }: Blueprint, say: Say, { values, lists, formats }: Export): void {
  const rows = sections.flatMap((set) => (lists.get(set.name) ?? []).map((row) => ({ set, saved: row })));
  const filled = [{ set: { fields }, saved: values }, ...rows].map(({ set, saved }) => {
    for (const [key, value] of Object.entries(saved)) if (typeof value !== "object") saved[key] = encode(value, say);
    const lacking = migrating(set).filter(({ name }) => saved[name] == null);
    for (const { name, initial } of lacking) saved[name] = encode(initial, say);
    return { saved, lacking, before: { ...saved } };
  });
  migrate(layers, (layer) => formats.get(layer) as number, values as Texts, lists as Map<string, Texts[]>);
  for (const { saved, lacking, before } of filled) {
    for (const { name } of lacking) if (saved[name] === before[name]) delete saved[name];
    for (const [key, value] of Object.entries(saved)) if (isNoValue(value)) saved[key] = before[key] || undefined;
  }
}

/** Declares what migrations read and the sheet has dropped: `name`, or `repeating_<section>_<name>`. */
function retire(engine: Engine, attribute: string): void {
  const [, listName, name = attribute] = /^repeating_([^_]+)_(.+)$/.exec(attribute) ?? [];
  const known = engine.blueprint.sections.find((each) => each.name === listName);
  const section = known ?? (listName ? Object.assign(addList(engine, listName), { retired: true }) : undefined);
  if ((section ?? engine.blueprint).fields.some((field) => field.name === name)) return;
  // It need not claim its name, or give way to the engine's: it has no listener, and no macro calls it.
  const field = fieldCalls({ ...engine, names: new Names(() => {}) }, section).text(name, { role: "retired" });
  field.internal = true;
}

export function migration(
  engine: Engine,
  _: List | undefined,
  step: (stash: Stash) => void,
  { retired = [] }: { retired?: string[] } = {},
): void {
  const { blueprint, hooks, say } = engine;
  blueprint.layers[blueprint.layers.length - 1]?.migrations.push(step);
  for (const name of retired) engine.use({ name: `retired ${name}`, install: () => retire(engine, name) });
  hooks.prepare = (draft) => migrateStored(draft, engine);
  hooks.prepareExport = (saved) => migrateExport(blueprint, say, saved);
}
