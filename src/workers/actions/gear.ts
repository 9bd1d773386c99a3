import { socket } from "../../rules/gear.ts";
import { accept, message, refuse } from "../../rules/outcome.ts";
import { gearOf, orbName, orbRows, rowName } from "../orb-rows.ts";
import { refuseInvalid } from "../progress.ts";
import type { Action, Button, Sheet } from "../sheet.ts";
import { allOf } from "../words.ts";

export function gearButtons(sheet: Sheet): Button[] {
  const { table } = sheet;
  const { orbs, gear } = table;

  const socketOrbs: Action = {
    changes: [table.history, orbs.gear, orbs.selected, ...gear.inputs],
    everyRow: [orbs],
    move(character, row) {
      const all = orbRows(character, sheet);
      const selected = all.filter((orb) => orb.row.get(orbs.selected));
      if (selected.length === 0) return refuse("socket-none");
      const staying = all.filter((orb) => orb.holder === row.id && !selected.includes(orb));
      const outcome = refuseInvalid(row, [gear.sockets]) ?? socket(gearOf(row, staying.length, sheet), selected.length);
      if (!outcome.ok) return outcome;

      for (const orb of selected) {
        orb.row.put(orbs.gear, row.id);
        orb.row.put(orbs.selected, false);
      }
      const vars = { orbs: allOf(selected.map((orb) => orbName(orb.row, sheet))), gear: rowName(row) };
      const notice = message(outcome.value.equipped ? "socketed" : "socketed-unequipped", vars);
      return accept({ notice, step: message("step-socket", { gear: vars.gear }) });
    },
  };

  const unsocket: Action = {
    changes: [table.history, orbs.gear],
    move(_, row) {
      const orb = orbName(row, sheet);
      if (!row.get(orbs.gear)) return refuse("not-socketed", { orb });
      row.put(orbs.gear, "");
      return accept({ notice: message("unsocketed", { orb }), step: message("step-unsocket", { orb }) });
    },
  };

  return [
    { name: "socket", section: gear, action: socketOrbs },
    { name: "unsocket", section: orbs, action: unsocket },
  ];
}
