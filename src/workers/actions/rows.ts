// What follows when a player edits or deletes a row.
import { accept, message } from "../../rules/outcome.ts";
import { idsIn } from "../character.ts";
import type { Field } from "../field.ts";
import { readHistory } from "../history.ts";
import { orbName, rowName } from "../orb-rows.ts";
import type { Action, Sheet } from "../sheet.ts";
import type { Section } from "../table.ts";

export function editRow(field: Field, section: Section, { table }: Sheet): Action {
  const { orbs, gear } = table;
  if (section === gear) {
    return {
      changes: gear.inputs,
      move(character, row) {
        // The skill may be only the HTML's default, and the macro in storage tells which that was.
        if (!idsIn(character.get(gear.roster)).includes(row.id)) row.store(gear.skillMacro);
        return accept({});
      },
    };
  }
  const links: Field[] = [orbs.selected, orbs.gear];
  const needs = { reads: section === orbs ? links : [], changes: [field] };
  if (section !== orbs || links.includes(field)) return needs;
  // Most orbs are neither selected nor socketed, and matter to no other row.
  return {
    ...needs,
    alone: true,
    widen: (_, row) => (row.get(orbs.selected) || row.get(orbs.gear) ? needs : undefined),
  };
}

/** Roll20 deletes without asking, so a deletion is a step that undo can take back. */
export function deleteRow(section: Section, wasStored: boolean, sheet: Sheet): Action {
  const { table } = sheet;
  const { orbs, gear } = table;
  const holdsOrbs = section === gear;
  return {
    changes: [table.history, ...section.inputs, ...(holdsOrbs ? [orbs.gear] : [])],
    everyRow: holdsOrbs ? [gear, orbs] : [section],
    move(character, row) {
      const place = idsIn(character.get(section.roster)).indexOf(row.id);
      if (place >= 0) row.place = place;
      character.removeRow(row);
      for (const orb of holdsOrbs ? character.rows(orbs) : []) {
        if (orb.get(orbs.gear).toLowerCase() === row.id) orb.put(orbs.gear, "");
      }
      const name = section === orbs ? orbName(row, sheet) : rowName(row);
      // Roll20 may run this handler in every viewer's browser.
      const lastEdits = readHistory(character, table).pop()?.edits ?? [];
      const isNews = wasStored && !lastEdits.some((edit) => edit.id === row.id && !edit.new);
      return accept(isNews ? { notice: message("deleted", { name }), step: message("step-delete", { name }) } : {});
    },
  };
}
