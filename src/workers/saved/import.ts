import { parseWhole } from "../../rules/numbers.ts";
import { accept, type Outcome, type Refusal, refuse } from "../../rules/outcome.ts";
import type { Character, Row, Values } from "../character.ts";
import type { Field } from "../field.ts";
import type { Sheet } from "../sheet.ts";
import { byteLength, faultIn, isObject, parseOr } from "./json.ts";
import { currentFormat, migrate, type Saved } from "./migrations.ts";

const MAX_BYTES = 1024 * 1024;
const MAX_ROWS = 1000;

/** Reads pasted text as far as a saved character in the current format. */
export function parseSaved(text: string, sheet: Sheet): Outcome<Saved> {
  if (byteLength(text) > MAX_BYTES) return refuse("import-too-big");
  // Blanking the wrapping, not cutting it, keeps the lines and columns of what was pasted.
  const json = text.replace(/^\s*(`+(json\w*)?)?|`+\s*$/gi, (wrapping) => wrapping.replace(/[^\n]/g, " ")).trimEnd();
  if (!json) return refuse("import-empty");
  const parsed = parseOr(json);
  if (parsed === undefined) return refuse("import-broken", faultIn(json));
  if (!isObject(parsed)) return refuse("import-no-format");

  const { format: stated, ...saved } = parsed;
  const format = typeof stated === "object" ? 0 : (parseWhole(`${stated}`) ?? 0);
  if (format < 1) return refuse("import-no-format");
  if (format > currentFormat(sheet)) return refuse("import-newer", { format });
  for (const { name } of sheet.table.sections) {
    const place = `repeating_${name}`;
    saved[place] ??= [];
    const rows = saved[place];
    if (!Array.isArray(rows)) return refuse("import-not-list", { place });
    if (rows.length > MAX_ROWS) return refuse("import-too-many", { place, max: MAX_ROWS });
    const stray = rows.findIndex((row) => !isObject(row));
    if (stray >= 0) return refuse("import-not-row", { place: `${place}[${stray}]` });
  }
  migrate(saved, format, sheet);
  return accept(saved);
}

/** Replaces a character that was read whole. Accepts with the keys that this game doesn't know. */
export function importCharacter(character: Character, saved: Saved, { table }: Sheet): Outcome<string[]> {
  const strangers = new Set<string>();
  let refusal: Refusal | undefined;

  function load(target: Values, source: Saved, inputs: Field[], unknown: Field, path: string): void {
    const rest = new Map(Object.entries(source));
    for (const field of inputs.filter((each) => each !== unknown)) {
      const value = rest.get(field.name) ?? field.initial;
      rest.delete(field.name);
      if (typeof value === "object") refusal ??= refuse("import-not-value", { place: path + field.name });
      else target.putRaw(field, `${field.kind === "flag" && typeof value === "boolean" ? Number(value) : value}`);
    }
    for (const key of rest.keys()) strangers.add(path.replace(/\[\d+\]/, "") + key);
    target.putRaw(unknown, rest.size ? JSON.stringify(Object.fromEntries(rest)) : "");
  }

  const outsideRows = { ...saved };
  // The journal needs a name, so a text without one keeps the present name.
  outsideRows[table.name.name] ??= character.raw(table.name);
  for (const section of table.sections) {
    const key = `repeating_${section.name}`;
    delete outsideRows[key];
    for (const row of [...character.rows(section)]) character.removeRow(row);
    (saved[key] as Saved[]).forEach((source, index) => {
      load(character.addRow(section), source, section.inputs, section.unknown, `${key}[${index}].`);
    });
    character.fixOrder(section);
  }
  load(character, outsideRows, table.inputs, table.unknown, "");

  character.rows(table.orbs).forEach((orb, index) => {
    const position = orb.get(table.orbs.gear);
    const holder: Row | undefined = character.rows(table.gear)[(parseWhole(position) ?? 0) - 1];
    if (position && !holder) refusal ??= refuse("import-no-gear", { place: `repeating_orbs[${index}].gear` });
    orb.put(table.orbs.gear, holder?.id ?? "");
  });
  return refusal ?? accept([...strangers]);
}
