// Where the orb game is. Its data's reader is loaded only for a sheet that uses it.

import type { Foundation } from "../compile/source.ts";
import { inPackage } from "../project/package.ts";

export const standard: Foundation = {
  entry: { kind: "engine", file: inPackage("src/workers/index.ts"), name: "orbGame" },
  folder: inPackage("sheet"),
  sources: [inPackage("src/workers"), inPackage("src/rules")],
  reader: async () => (await import("./index.ts")).loadData,
};
