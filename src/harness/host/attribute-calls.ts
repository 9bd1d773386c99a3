// What the host does for the worker's calls about attributes and rows. Arguments are whatever a sheet passed.

import { fullName, sectionKey, splitRowName } from "../../roll20/names.ts";
import type { Value } from "../api.ts";
import type { Quirks } from "../quirks.ts";
import type { Character } from "./character.ts";
import type { Layout } from "./layout.ts";
import type { Job } from "./scheduler.ts";

export interface Request {
  character: Character;
  /** The active row's prefix. */
  row: string | false;
  layout: Layout;
  quirks: Quirks;
  stale: Job["stale"];
  reply(data?: unknown): void;
}

export const longestValue = 20 * 1024 * 1024;

export function storable(value: unknown, quirks: Quirks): Value {
  // A cascade that doubles a text would fill the memory long before it reached any other limit.
  if (typeof value === "string" && value.length > longestValue) throw new RangeError("a value has grown past 20 MB");
  const isPlain = typeof value === "boolean" || Number.isFinite(value);
  return isPlain && quirks.numbersSurvive ? (value as Value) : String(value ?? "");
}

const objectOr = (value: unknown): object => (typeof value === "object" && value) || {};

const listOf = (value: unknown): string[] => Object.values(objectOr(value)).map(String);

/** In a row's handlers, `repeating_section_field` means that row's field. */
function inFull(name: string, { row, character, layout }: Request): string {
  const active = row && splitRowName(row);
  const asked = active && splitRowName(name);
  if (!active || !asked || asked.section !== active.section) return name;
  const field = name.slice(`repeating_${active.section}_`.length);
  const isDeclared = (candidate: string) => layout.defaultOf(active.section, candidate) !== undefined;
  const hasId = asked.id.startsWith("-") || character.rowId(asked) !== undefined || isDeclared(asked.field);
  return asked.field && hasId && !isDeclared(field) ? name : fullName(field, active);
}

export const attributeCalls: Record<string, (request: Request, ...args: unknown[]) => void> = {
  getAttrs(request, names) {
    const { character, quirks, stale } = request;
    const entries = listOf(names).flatMap((name) => {
      const key = inFull(name, request).toLowerCase();
      const value = stale?.has(key) ? stale.get(key) : character.read(key);
      const isLeftOut = value === undefined && !quirks.absentNamesAreBlank;
      return isLeftOut ? [] : [[quirks.echoSpelling ? name : name.toLowerCase(), value ?? ""]];
    });
    request.reply(Object.fromEntries(entries));
  },

  setAttrs(request, values, options) {
    const { character, quirks, reply } = request;
    const entries = Object.entries(objectOr(values));
    if (quirks.callbackBeforeEvents) reply();
    character.write(
      entries.map(([name, value]) => [inFull(name, request), storable(value, quirks)]),
      "sheetworker",
      Object(options).silent,
    );
    if (!quirks.callbackBeforeEvents) reply();
  },

  getSectionIDs({ character, quirks, reply }, section) {
    const ids = character.store.rowIds(sectionKey(String(section)));
    reply(quirks.lowerCaseSectionIds ? ids.map((id) => id.toLowerCase()) : ids);
  },

  setSectionOrder({ character, quirks, reply }, section, ids) {
    character.reorder(sectionKey(String(section)), listOf(ids), "sheetworker");
    if (quirks.sectionOrderCallsBack) reply();
  },

  removeRepeatingRow({ character }, name) {
    const row = splitRowName(String(name));
    if (row) character.removeRow(row, "sheetworker");
  },
};
