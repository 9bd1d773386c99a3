// Gives the checker the author's own file and line for a place in dist/.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { type BuildOptions, createBuilder } from "../compile/builder.ts";
import { type FileKind, textsOf } from "../compile/built-sheet.ts";
import { BuildError } from "../project/build-error.ts";
import { UsageError } from "../project/command.ts";
import { readSheetFiles, textsIn } from "../project/sheet-files.ts";
import { type Place, placeOf, type Spot } from "./place.ts";

export type Locator = (file: FileKind, spot: Spot) => Place | undefined;

interface Rebuilt {
  /** It locates nothing in a file of dist/ that no build would write. */
  locate: Locator;
  /** Whether dist/ holds the HTML and CSS that the sources give. */
  isSame: boolean;
}

async function tryBuild(dir: string, options: BuildOptions): Promise<Rebuilt> {
  const saved = textsIn(readSheetFiles(join(dir, "dist")));
  const built = await createBuilder(dir, options).build();
  const [finders, fresh] = [await built.trace(), textsOf(built)];
  const locate: Locator = (file, spot) => (saved[file] === fresh[file] ? placeOf(finders, file, spot) : undefined);
  return { locate, isSame: saved.html === fresh.html && saved.css === fresh.css };
}

/** Builds the project again, in memory. */
export async function rebuild(dir: string): Promise<Rebuilt> {
  // A sheet that moved in has a translation.json of its own, whatever the flags.
  const [isSaved, isOwn] = ["dist", "sheet"].map((folder) => existsSync(join(dir, folder, "translation.json")));
  const i18n = isSaved && !isOwn;
  try {
    const minified = await tryBuild(dir, { i18n });
    if (minified.isSame) return minified;
    const readable = await tryBuild(dir, { i18n, readable: true });
    return { locate: (...place) => minified.locate(...place) ?? readable.locate(...place), isSame: readable.isSame };
  } catch (error) {
    if (error instanceof BuildError || error instanceof UsageError) return { locate: () => undefined, isSame: false };
    throw error;
  }
}
