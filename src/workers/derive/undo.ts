import { message } from "../../rules/outcome.ts";
import { readHistory } from "../history.ts";
import type { Derivation, Sheet } from "../sheet.ts";

export const undoDerivation = ({ table, say }: Sheet): Derivation => ({
  from: [table.history],
  gives: [table.undoLabel],
  derive(character) {
    const step = readHistory(character, table).pop();
    character.put(table.undoLabel, step ? say(message("undo-label", { step: step.name })) : "");
  },
});
