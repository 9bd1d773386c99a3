import { forge, merge } from "../../rules/crafting.ts";
import { readOrb } from "../../rules/orbs.ts";
import { accept, message } from "../../rules/outcome.ts";
import { orbName, putPoints, selectedOrbs, summaryOf } from "../orb-rows.ts";
import { refuseInvalid } from "../progress.ts";
import type { Action, Button, Sheet } from "../sheet.ts";

export function orbButtons(sheet: Sheet): Button[] {
  const { game, table } = sheet;
  const { orbs } = table;
  const changes = [table.history, ...orbs.inputs];

  const forgeOrb: Action = {
    reads: [table.forgeRatio, table.forgeLevel],
    changes,
    alone: true,
    move(character) {
      const outcome =
        refuseInvalid(character, [table.forgeLevel]) ??
        forge(character.get(table.forgeRatio), character.get(table.forgeLevel));
      if (!outcome.ok) return outcome;
      putPoints(character.addRow(orbs), outcome.value, sheet);
      const orb = summaryOf(readOrb(outcome.value, game.recipes));
      return accept({ notice: message("forged", { orb }), step: message("step-forge") });
    },
  };

  const copy: Action = {
    changes,
    alone: true,
    move(character, row) {
      const twin = character.addRow(orbs);
      for (const field of [orbs.rowName, orbs.unknown, ...orbs.points]) twin.putRaw(field, row.raw(field));
      const orb = orbName(row, sheet);
      return accept({ notice: message("copied", { orb }), step: message("step-copy", { orb }) });
    },
  };

  const mergeOrbs: Action = {
    changes,
    everyRow: [orbs],
    move(character) {
      const selected = selectedOrbs(character, sheet);
      const outcome = merge(selected);
      if (!outcome.ok) return outcome;
      const { keeper, points } = outcome.value;
      for (const { row } of selected) {
        // Emptied in the same write, so that a browser closed before the removals doubles no point.
        putPoints(row, row === keeper.row ? points : [0, 0, 0, 0], sheet);
        row.put(orbs.selected, false);
        if (row !== keeper.row) character.removeRow(row);
      }
      const vars = { count: selected.length, orb: summaryOf(readOrb(points, game.recipes)) };
      return accept({ notice: message("merged", vars), step: message("step-merge", { count: vars.count }) });
    },
  };

  return [
    { name: "forge_orb", action: forgeOrb },
    { name: "copy", section: orbs, action: copy },
    { name: "merge_orbs", action: mergeOrbs },
  ];
}
