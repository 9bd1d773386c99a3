import type { Derivation, Sheet } from "../sheet.ts";
import { advanceDerivations } from "./advances.ts";
import { budgetDerivations } from "./budgets.ts";
import { gearDerivations } from "./gear.ts";
import { orbDerivations } from "./orbs.ts";
import { problemDerivations } from "./problems.ts";
import { reversalDerivations } from "./reversal.ts";
import { rollDerivations } from "./rolls.ts";
import { rosterDerivations } from "./rosters.ts";
import { skillDerivations } from "./skills.ts";
import { undoDerivation } from "./undo.ts";

/** Every derivation, each after those whose results it reads. */
export const createDerivations = (sheet: Sheet): Derivation[] =>
  [
    problemDerivations,
    rosterDerivations,
    advanceDerivations,
    orbDerivations,
    gearDerivations,
    skillDerivations,
    budgetDerivations,
    rollDerivations,
    reversalDerivations,
    undoDerivation,
  ].flatMap((create) => create(sheet));
