// Replaces a character with one that was exported. Every check throws a `Refusal`, which discards the draft.
import { encode } from "../declare/derived.ts";
import { parseNumber } from "../declare/inputs.ts";
import { isObject } from "../declare/json.ts";
import { type Blueprint, type Field, type FieldSet, inputsOf, type Layer, type List } from "../declare/model.ts";
import { Refusal, refuse } from "../declare/results.ts";
import { joined, someOf, type Text, word } from "../declare/text.ts";
import type { Stash } from "../declare/types.ts";
import type { Cells, Draft } from "../run/draft.ts";
import { formatOf, migrate } from "./migrations.ts";
import { parsePasted } from "./pasted.ts";

const MAX_ROWS = 1000;

type Saved = Record<string, unknown>;

/** The fields that keep what an import held under keys that the sheet doesn't know, for the next export. */
export type Keepers = Map<FieldSet, Field>;

function fail(key: string, vars?: Record<string, Text>): never {
  throw refuse(word(key, vars));
}

function formatIn(saved: Saved, layer: Layer, isRequired: boolean): number {
  const stated = saved[layer.key] ?? (isRequired ? 0 : 1);
  const format = typeof stated === "object" ? 0 : (parseNumber(`${stated}`, "whole") ?? 0);
  if (format < 1) fail("import-no-format");
  return format > formatOf(layer) ? fail("import-newer", { format }) : format;
}

function rowsIn(saved: Saved, { name }: List): Saved[] {
  const place = `repeating_${name}`;
  const rows = saved[place] ?? [];
  if (!Array.isArray(rows)) fail("import-not-list", { place });
  if (rows.length > MAX_ROWS) fail("import-too-many", { place, max: MAX_ROWS });
  const stray = rows.findIndex((row) => !isObject(row));
  return stray >= 0 ? fail("import-not-row", { place: `${place}[${stray}]` }) : rows;
}

/** Reads pasted text as far as a character's values and rows, in the present formats. */
export function parseSaved(text: string, { layers, sections, fields }: Blueprint) {
  const parsed = parsePasted(text);
  if (parsed instanceof Refusal) throw parsed;
  const saved = isObject(parsed.value) ? parsed.value : fail("import-no-format");
  const formats = new Map(layers.map((layer, depth) => [layer, formatIn(saved, layer, depth === 0)]));
  const lists = new Map(sections.map((section) => [section.name, rowsIn(saved, section)]));
  const own = [...fields.filter(({ role }) => role === "input" || role === "retired").map(({ name }) => name)];
  const ownKeys = [...own, ...sections.map(({ name }) => `repeating_${name}`)];
  if (!ownKeys.some((key) => saved[key] != null)) fail("import-no-input");

  for (const key of [...layers.map((layer) => layer.key), ...ownKeys.slice(own.length)]) delete saved[key];
  if (layers.some((layer) => formats.get(layer) !== formatOf(layer))) {
    // A migration sees text, as it does in a stored character.
    for (const values of [saved, ...[...lists.values()].flat()]) {
      for (const [key, value] of Object.entries(values))
        if (typeof value !== "object") values[key] = encode(value, String);
    }
    const texts = lists as Map<string, Stash["values"][]>;
    migrate(layers, (layer) => formats.get(layer) as number, saved as Stash["values"], texts);
  }
  return { saved, lists };
}

/** A box is read as people write one, since anything but "0" would otherwise tick it. */
function flagIn(value: unknown, place: string): string {
  const text = `${value}`.trim().toLowerCase();
  if (/^(1|true|yes|on)$/.test(text)) return "1";
  return /^(|0|false|no|off)$/.test(text) ? "0" : fail("import-not-flag", { place });
}

export function importCharacter(draft: Draft, text: string, keepers: Keepers): Text {
  const { blueprint } = draft;
  const { saved, lists } = parseSaved(text, blueprint);
  const sections = blueprint.sections.filter(({ retired }) => !retired);
  const [strangers, lacking] = [new Set<string>(), new Set<string>()];

  function load(target: Cells, set: FieldSet, source: Saved, path: string): void {
    const rest = new Map(Object.entries(source));
    const general = path.replace(/\[\d+\]/, "");
    for (const field of set.fields) {
      const [value, place] = [rest.get(field.name), path + field.name];
      if (field.role === "retired") rest.delete(field.name);
      if (field.role !== "input" || field === keepers.get(set)) continue;
      rest.delete(field.name);
      if (value == null) {
        lacking.add(general + field.name);
        // The journal needs a name, so a text without one keeps the present name.
        if (field.name !== "character_name") target.put(field, field.initial);
      } else if (typeof value === "object") fail("import-not-value", { place });
      else target.put(field, field.kind === "flag" ? flagIn(value, place) : `${value}`);
    }
    for (const key of rest.keys()) strangers.add(general + key.slice(0, 40));
    target.put(keepers.get(set) as Field, rest.size ? JSON.stringify(Object.fromEntries(rest)) : "");
  }

  draft.removeRows(sections.flatMap((section) => draft.rows(section)));
  load(draft, blueprint, saved, "");
  for (const section of sections) {
    for (const [index, source] of (lists.get(section.name) as Saved[]).entries()) {
      load(draft.addRow(section), section, source, `repeating_${section.name}[${index}].`);
    }
    draft.fixOrder(section);
  }
  for (const link of sections.flatMap(inputsOf).filter(({ target }) => target)) relink(draft, link);

  const name = blueprint.fields.find((field) => field.name === "character_name");
  const who = (name && draft.raw(name).trim().slice(0, 80)) || word("unnamed-character");
  const notes = [
    word("imported", { who, rows: draft.allRows().length }),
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
    const place = `repeating_${section.name}[${index}].${link.name}`;
    if (position && !linked) fail("import-no-row", { place, section: target.name });
    row.put(link, linked?.id ?? "");
  }
}
