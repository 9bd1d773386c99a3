import { accept, message } from "../../rules/outcome.ts";
import { exportCharacter } from "../saved/export.ts";
import { importCharacter, parseSaved } from "../saved/import.ts";
import type { Action, Button, Sheet } from "../sheet.ts";

export function transferButtons(sheet: Sheet): Button[] {
  const { table } = sheet;
  const everyRow = table.sections;
  const inputs = [table, ...everyRow].flatMap((each) => each.inputs);

  const exportAll: Action = {
    reads: inputs,
    changes: [table.transfer],
    everyRow,
    move(character) {
      const text = JSON.stringify(exportCharacter(character, sheet));
      character.put(table.transfer, text);
      const readBack = parseSaved(text, sheet);
      return accept({ notice: readBack.ok ? message("exported") : message("exported-too-big") });
    },
  };

  const importAll: Action = {
    reads: [table.transfer],
    changes: [table.history, ...inputs],
    everyRow,
    move(character) {
      const saved = parseSaved(character.get(table.transfer), sheet);
      const outcome = saved.ok ? importCharacter(character, saved.value, sheet) : saved;
      if (!outcome.ok) return outcome;
      const keys = outcome.value;
      return accept({
        notice: message(keys.length ? "imported-unknown" : "imported", { keys }),
        step: message("step-import"),
      });
    },
  };

  return [
    { name: "export", action: exportAll },
    { name: "import", action: importAll },
  ];
}
