// All that the build knows of the orb game, which is the sheet of a project that declares none of its own.
import { ELEMENTS } from "../../src/rules/game.ts";
import { rankLabel } from "../../src/rules/ladder.ts";
import { writeRatio } from "../../src/rules/orbs.ts";
import { labelOf, message } from "../../src/rules/outcome.ts";
import { colourOf } from "../../src/workers/orbs/colour.ts";
import { bonusText } from "../../src/workers/orbs/wording.ts";
import type { Overlay } from "../project/overlay.ts";
import type { SheetData } from "../project/source.ts";
import { loadGame } from "./load.ts";

export function loadData(overlay: Overlay): SheetData {
  const { game, ...loaded } = loadGame(overlay);
  const locals = (base: Record<string, unknown>) => ({
    game,
    table: base.table,
    elements: ELEMENTS,
    message,
    labelOf,
    writeRatio,
    rankLabel: (value: number) => rankLabel(value, game),
    bonusText: (to: string, amount: number) => bonusText(to, amount, game),
    colourClasses: (ratio: number[]) => colourOf(ratio).replace(/\S+/g, "ow-$&"),
  });
  return { ...loaded, data: game, locals };
}
