// Replaces a character with one that was exported. Every check throws a `Refusal`, which discards the draft.
import { parseNumber } from "../declare/inputs.ts";
import { isObject } from "../declare/json.ts";
import { type Field, type FieldSet, inputsOf, type Layer, type List } from "../declare/model.ts";
import { Refusal, refuse } from "../declare/results.ts";
import { joined, someOf, type Text, word } from "../declare/text.ts";
import type { Cells, Draft } from "../run/draft/draft.ts";
import { formatOf } from "../run/draft/formats.ts";
import type { Engine, Export } from "../run/engine.ts";
import { parsePasted } from "./pasted.ts";

const MAX_ROWS = 1000;

type Saved = Record<string, unknown>;

/** The fields that keep what an import held under keys that the sheet doesn't know, for the next export. */
export type UnknownKeys = Map<FieldSet, Field>;

const keyOf = ({ name }: List): string => `repeating_${name}`;

function fail(key: string, vars?: Record<string, Text>): never {
  throw refuse(word(key, vars));
}

function formatIn(saved: Saved, layer: Layer, isRequired: boolean): number {
  const stated = saved[layer.key] ?? (isRequired ? 0 : 1);
  const format = typeof stated === "object" ? 0 : (parseNumber(`${stated}`, "whole") ?? 0);
  if (format < 1) fail("import-no-format");
  return format > formatOf(layer) ? fail("import-newer", { format }) : format;
}

function rowsIn(saved: Saved, section: List): Saved[] {
  const place = keyOf(section);
  const rows = saved[place] ?? [];
  if (!Array.isArray(rows)) fail("import-not-list", { place });
  if (rows.length > MAX_ROWS) fail("import-too-many", { place, max: MAX_ROWS });
  const stray = rows.findIndex((row) => !isObject(row));
  return stray >= 0 ? fail("import-not-row", { place: `${place}[${stray}]` }) : rows;
}

/** Reads pasted text as far as a character's values and rows, in the present formats. `unlisted` are lists that it lacks. */
export function parseSaved(text: string, { blueprint, hooks }: Engine): Export & { unlisted: List[] } {
  const { layers, sections, fields } = blueprint;
  const parsed = parsePasted(text);
  if (parsed instanceof Refusal) throw parsed;
  const values = isObject(parsed.value) ? parsed.value : fail("import-no-format");
  const formats = new Map(layers.map((layer, depth) => [layer, formatIn(values, layer, depth === 0)]));
  const lists = new Map(sections.map((section) => [section.name, rowsIn(values, section)]));
  const unlisted = sections.filter((section) => values[keyOf(section)] == null);
  const hasInput = fields.some(({ role, name }) => (role === "input" || role === "retired") && values[name] != null);
  if (!hasInput && unlisted.length === sections.length) fail("import-no-input");

  for (const key of [...layers.map((layer) => layer.key), ...sections.map(keyOf)]) delete values[key];
  const saved = { values, lists, formats, unlisted };
  if (layers.some((layer) => formats.get(layer) !== formatOf(layer))) hooks.prepareExport?.(saved);
  return saved;
}

/** A box is read as people write one, since anything but "0" would otherwise tick it. */
function flagIn({ on }: Field, value: unknown, place: string): boolean {
  const text = `${value}`.trim().toLowerCase();
  if (/^(1|true|yes|on)$/.test(text) || `${value}` === on) return true;
  return /^(|0|false|no|off)$/.test(text) ? false : fail("import-not-flag", { place });
}

export function importCharacter(draft: Draft, saved: ReturnType<typeof parseSaved>, unknown: UnknownKeys): Text {
  const { blueprint } = draft;
  const { values, lists, unlisted } = saved;
  const sections = blueprint.sections.filter(({ retired }) => !retired);
  const [strangers, lacking, bad] = [new Set<string>(), new Set<string>(), new Set<string>()];
  // A migration may have filled a list that the text lacked.
  for (const section of unlisted) if (!section.retired && !lists.get(section.name)?.length) lacking.add(keyOf(section));

  function load(target: Cells, set: FieldSet, source: Saved, path: string): void {
    const rest = new Map(Object.entries(source));
    const general = path.replace(/\[\d+\]/, "");
    for (const field of set.fields) {
      const [value, place] = [rest.get(field.name), path + field.name];
      if (field.role === "retired") rest.delete(field.name);
      if (field.role !== "input" || field === unknown.get(set)) continue;
      rest.delete(field.name);
      if (value == null) {
        lacking.add(general + field.name);
        // The journal needs a name, so a text without one keeps the present name.
        if (field.name !== "character_name") target.put(field, field.initial);
      } else if (typeof value === "object") fail("import-not-value", { place });
      else target.put(field, field.kind === "flag" ? flagIn(field, value, place) : `${value}`);
      if (!field.isValid(target.raw(field))) bad.add(place);
    }
    for (const key of rest.keys()) strangers.add(general + key.slice(0, 40));
    target.put(unknown.get(set) as Field, rest.size ? JSON.stringify(Object.fromEntries(rest)) : "");
  }

  draft.removeRows(sections.flatMap((section) => draft.rows(section)));
  load(draft, blueprint, values, "");
  for (const section of sections) {
    for (const [index, source] of (lists.get(section.name) as Saved[]).entries()) {
      load(draft.addRow(section), section, source, `${keyOf(section)}[${index}].`);
    }
    draft.fixOrder(section);
  }
  for (const link of sections.flatMap(inputsOf).filter(({ target }) => target)) relink(draft, link);

  const name = blueprint.fields.find((field) => field.name === "character_name");
  const who = (name && draft.raw(name).trim().slice(0, 80)) || word("unnamed-character");
  const notes = [
    word("imported", { who, rows: draft.allRows().length }),
    bad.size ? word("imported-bad", { keys: someOf([...bad]) }) : "",
    lacking.size ? word("imported-lacking", { keys: someOf([...lacking]) }) : "",
    strangers.size ? word("imported-unknown", { keys: someOf([...strangers], 20) }) : "",
  ];
  return joined(notes, " ");
}

/** Row ids don't travel: a link is its row's position in the list, counted from 1. */
function relink(draft: Draft, link: Field): void {
  const [section, target] = [link.section as List, link.target as List];
  for (const [index, row] of draft.rows(section).entries()) {
    const position = row.raw(link).trim();
    const linked = draft.rows(target)[(parseNumber(position, "whole") ?? 0) - 1];
    const place = `${keyOf(section)}[${index}].${link.name}`;
    if (position && !linked) fail("import-no-row", { place, section: target.name });
    row.put(link, linked?.id ?? "");
  }
}
