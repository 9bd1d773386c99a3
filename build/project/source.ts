// Tells from a project's files what kind of sheet it is.
import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { titleOf } from "../../src/engine/declare/text.ts";
import type { Entry } from "../compile/script/script.ts";
import { BuildError } from "./build-error.ts";
import type { JsonFile, Path } from "./json-file.ts";
import type { Overlay } from "./overlay.ts";

/** A word that a sheet's data needs, under its key in the language tables. */
export interface Label {
  key: string;
  path: Path;
  /** What the data says, which wins over the tables: text, or text by language. */
  given: string | Record<string, string> | undefined;
  /** What to show if nothing says. Missing where the word can be left out. */
  standIn: string | undefined;
}

/** What a sheet brings besides its script, templates and styles. */
export interface SheetData {
  name: string;
  /** Whether it rests on no other sheet's templates and styles. */
  standsAlone?: boolean;
  /** For its declaring function. */
  data?: unknown;
  labels: Label[];
  /** The file that the labels are in. */
  source?: JsonFile;
  warnings: string[];
  /** More for its templates to use. */
  locals?(base: Record<string, unknown>): object;
}

/** A whole sheet that a project can overlay and extend. */
export interface Foundation {
  entry: Entry;
  /** Its templates, styles, words and data. */
  folder: string;
  /** The folders of its TypeScript. */
  sources: string[];
  reader(): Promise<(overlay: Overlay) => SheetData>;
}

/** A sheet that stands alone is named for its project's folder. */
export const plainData = ({ own }: Overlay): SheetData => ({
  name: titleOf(basename(dirname(own))),
  standsAlone: true,
  labels: [],
  warnings: [],
});

/** The project's own script, if it has one. */
export function findEntry(overlay: Overlay): Entry | undefined {
  const [engine, worker] = ["sheet.ts", "worker.ts"].map((name) => overlay.find(name));
  if (engine && worker) {
    const cause = "A sheet has sheet.ts, for the engine, or worker.ts, for a worker without it. Remove one.";
    throw new BuildError([{ file: worker, cause }]);
  }
  if (worker && !existsSync(join(overlay.own, "sheet.pug"))) {
    throw new BuildError([
      { file: worker, cause: "A worker declares no fields to draw, so it needs sheet/sheet.pug." },
    ]);
  }
  return engine ? { kind: "engine", file: engine } : worker ? { kind: "worker", file: worker } : undefined;
}
