import type { Button, Sheet } from "../sheet.ts";
import { advanceButtons } from "./advances.ts";
import { gearButtons } from "./gear.ts";
import { orbButtons } from "./orbs.ts";
import { reversalButtons } from "./reversal.ts";
import { transferButtons } from "./transfer.ts";
import { undoAction } from "./undo.ts";

/** Every action button, by its name without `act_`. */
export const createButtons = (sheet: Sheet): Button[] => [
  ...[advanceButtons, orbButtons, gearButtons, reversalButtons, transferButtons].flatMap((create) => create(sheet)),
  { name: "undo", action: undoAction(sheet) },
];
