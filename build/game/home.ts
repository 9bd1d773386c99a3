// Where the orb game is. Its data's reader is loaded only for a sheet that uses it.

import { inPackage } from "../project/package.ts";
import type { Foundation } from "../project/source.ts";

export const standard: Foundation = {
  entry: { kind: "engine", file: inPackage("src/workers/index.ts"), name: "orbGame" },
  folder: inPackage("sheet"),
  sources: [inPackage("src/workers"), inPackage("src/rules")],
  reader: async () => (await import("./index.ts")).loadData,
};
