// Tells from a project's files what kind of sheet it is.
import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { titleOf } from "../../src/engine/declare/text.ts";
import { BuildError } from "./build-error.ts";
import type { JsonFile, Path } from "./json-file.ts";
import { type MovedIn, readMovedIn } from "./moved-in.ts";
import type { Overlay } from "./overlay.ts";
import { settingsOf } from "./sheet-id.ts";

/** Where a bundled script starts: declarations for the engine, or a worker that calls Roll20 itself. */
export interface Entry {
  kind: "engine" | "worker";
  file: string;
  /** The export that holds the declarations, if it is not the default one. */
  name?: string;
}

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
  /** Set if its markup and styles are wholly the author's, so that the build adds nothing of its own. */
  movedIn?: MovedIn;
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

export const movedInData = (overlay: Overlay): SheetData => ({ ...plainData(overlay), movedIn: readMovedIn(overlay) });

const has = ({ own }: Overlay, name: string): boolean => existsSync(join(own, name));

export function requireMarkup(overlay: Overlay, worker: string): void {
  if (has(overlay, "sheet.pug") || has(overlay, "sheet.html")) return;
  const cause = "A worker declares no fields to draw, so it needs sheet/sheet.pug or sheet/sheet.html.";
  throw new BuildError([{ file: worker, cause }]);
}

/** The project's own TypeScript, if it has any. */
export function findEntry(overlay: Overlay): Entry | undefined {
  const [engine, worker] = ["sheet.ts", "worker.ts"].map((name) => overlay.find(name));
  if (engine && worker) {
    const cause = "A sheet has sheet.ts, for the engine, or worker.ts, for a worker without it. Remove one.";
    throw new BuildError([{ file: worker, cause }]);
  }
  if (worker) requireMarkup(overlay, worker);
  return engine ? { kind: "engine", file: engine } : worker ? { kind: "worker", file: worker } : undefined;
}

/**
 * `init --from` notes that a sheet moved in, since its old files may all be replaced in time. One that was put together
 * by hand is known by them, unless they only assist a template and TypeScript, or lie beside a GM's game.json.
 */
export function hasMovedIn(overlay: Overlay, entry: Entry | undefined, hasOldWorker: boolean): boolean {
  if (settingsOf(dirname(overlay.own)).movedIn === true) return true;
  if (!entry) return !has(overlay, "game.json") && (hasOldWorker || has(overlay, "sheet.html"));
  return has(overlay, "sheet.html") && (hasOldWorker || !has(overlay, "sheet.pug"));
}
