import { loadGame } from "../../build/game/load.ts";
import { Overlay } from "../../build/overlay.ts";
import { loadLanguages, workerWords } from "../../build/sheet/languages.ts";

const overlay = new Overlay(".");
const loaded = loadGame(overlay);

export const { game } = loaded;
export const words = workerWords(loadLanguages(overlay, loaded, ["en"]).tables.get("en"));

/** Property tests are seeded, so that a failure repeats. */
export const seeded = { seed: 20, numRuns: 200 };
