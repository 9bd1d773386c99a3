import { type RowAddress, sectionKey } from "../../roll20/names.ts";
import type { Row, Verbs } from "../api.ts";
import { checkAttrs } from "../arguments.ts";
import type { Character } from "../host/character.ts";
import { unknownName } from "../nearest.ts";
import type { Viewer } from "../session.ts";
import { fieldVerbs } from "./fields.ts";

export function rowVerbs(viewer: Viewer, character: Character): Pick<Verbs, "addRow" | "rows" | "reorder"> {
  const { layout, game } = viewer.host;

  function knownSection(name: string): string {
    const section = sectionKey(name);
    const sections = layout.markup?.sections;
    if (sections?.has(section) === false)
      throw unknownName("The sheet has no repeating section", name, sections.keys());
    return section;
  }

  const rowAt = (address: RowAddress): Row => ({
    id: address.id,
    ...fieldVerbs(viewer, character, address),
    remove: () => viewer.act(() => character.removeRow(address, "player")),
  });

  return {
    async addRow(name, fields = {}) {
      const address = { section: knownSection(name), id: game.newRowId() };
      const known = layout.scope(address.section)?.fields;
      const unknown = Object.keys(checkAttrs(fields)).find((field) => known?.has(field.toLowerCase()) === false);
      if (unknown) throw unknownName(`A row of "${address.section}" has no attribute`, unknown, known?.keys() ?? []);
      await viewer.act(() => character.addRow(address));
      const row = rowAt(address);
      for (const [field, value] of Object.entries(fields)) await row.set(field, value);
      return row;
    },

    rows(name) {
      const section = knownSection(name);
      return character.rowIds(section).map((id) => rowAt({ section, id }));
    },

    async reorder(name, rows) {
      const section = knownSection(name);
      const ids = rows.map((row) => {
        const asked = typeof row === "string" ? row : row.id;
        const id = character.rowId({ section, id: asked });
        if (!id) throw unknownName(`"${section}" has no row`, asked, character.rowIds(section));
        return id;
      });
      return viewer.act(() =>
        character.reorder(section, [...new Set([...ids, ...character.rowIds(section)])], "player"),
      );
    },
  };
}
