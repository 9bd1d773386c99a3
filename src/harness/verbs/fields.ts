import type { Field } from "../../roll20/markup/index.ts";
import { fullName, isImageAttribute, type RowAddress, splitRowName } from "../../roll20/names.ts";
import type { Fields, Value } from "../api.ts";
import { checkValue } from "../arguments.ts";
import { checkPage } from "../compendium/page.ts";
import { storable } from "../host/attribute-calls.ts";
import type { Character } from "../host/character.ts";
import { unknownName } from "../nearest.ts";
import type { Viewer } from "../session.ts";
import { findDropTarget } from "./drops.ts";

/** A player's input is always text. */
function asTyped(value: Value, field: Field | undefined): string {
  if (typeof value !== "boolean") return String(value);
  const box = field?.controls.find(({ type }) => type === "checkbox");
  if (field && !box) return String(value);
  return value ? (box?.value ?? "1") : "0";
}

export function fieldVerbs(viewer: Viewer, character: Character, home?: RowAddress): Fields {
  const { layout, quirks, tabletop } = viewer.host;

  /** The character's own verbs also take the full name of a row's field or button. */
  function locate(fullOrPlain: string) {
    const inRow = home ? undefined : splitRowName(fullOrPlain);
    const row = inRow?.field ? { section: inRow.section, id: character.rowId(inRow) ?? inRow.id } : home;
    const owner = row ? `A row of "${row.section}"` : "The sheet";
    return { row, owner, name: inRow?.field || fullOrPlain, scope: layout.scope(row?.section) };
  }

  function checkPresent(): void {
    if (home && character.rowId(home) === undefined) throw new Error(`Row ${home.id} is no longer on the sheet.`);
  }

  return {
    get: (name) => (home && !character.rowId(home) ? undefined : character.read(fullName(name, home))?.toString()),

    async set(asked, value, { source = "player" } = {}) {
      checkValue(asked, value);
      if (source === "api") {
        return viewer.act(() => character.write([[fullName(asked, home), storable(value, quirks)]], source));
      }
      checkPresent();
      if (!home && isImageAttribute(asked)) throw new Error(`A player cannot edit "${asked}". Pass { source: "api" }.`);
      const { row, owner, name, scope } = locate(asked);
      const field = scope?.fields.get(name.toLowerCase());
      if (layout.markup && !field && asked.toLowerCase() !== "character_name") {
        const known = Array.from(scope?.fields.values() ?? [], (other) => other.name);
        throw unknownName(`${owner} has no attribute`, name, known, ' To write it anyway, pass { source: "api" }.');
      }
      return viewer.act(() => character.write([[fullName(field?.name ?? name, row), asTyped(value, field)]], source));
    },

    async click(asked) {
      checkPresent();
      const { row, owner, name, scope } = locate(asked);
      if (!layout.markup) return viewer.act(() => character.clickAction(name, row, {}));
      const key = name.toLowerCase();
      const buttons = scope?.buttons;
      const button = buttons?.get(`act_${key}`) ?? buttons?.get(`roll_${key}`) ?? buttons?.get(key);
      const known = Array.from(buttons?.values() ?? [], (other) => other.name);
      if (!button) throw unknownName(`${owner} has no button`, name, known);
      return viewer.act(() => tabletop.press(character, button, row));
    },

    send: (text) => viewer.act(() => tabletop.say(character, String(text), home)),

    async drop(given, { target } = {}) {
      checkPresent();
      const [page, found] = [checkPage(given), findDropTarget(layout, home?.section, target)];
      return viewer.act(() => character.drop(page, found, home));
    },
  };
}
