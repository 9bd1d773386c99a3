import { loadLanguages } from "../../build/compile/languages.ts";
import { standard } from "../../build/game/home.ts";
import { loadGame } from "../../build/game/load.ts";
import { Overlay } from "../../build/project/overlay.ts";

const overlay = new Overlay(".", standard.folder);
const loaded = loadGame(overlay);

export const { game } = loaded;
export const words = Object.fromEntries(loadLanguages(overlay, loaded, {}).shown);

/** Property tests are seeded, so that a failure repeats. */
export const seeded = { seed: 20, numRuns: 200 };
