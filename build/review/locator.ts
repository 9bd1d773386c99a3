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

/** Builds the project in memory, and says whether that gives the saved HTML. */
async function tryBuild(dir: string, options: BuildOptions): Promise<{ locate: Locator; isSame: boolean }> {
  const saved = textsIn(readSheetFiles(join(dir, "dist")));
  const built = await createBuilder(dir, options).build();
  const [finders, fresh] = [await built.trace(), textsOf(built)];
  const locate: Locator = (file, spot) => (saved[file] === fresh[file] ? placeOf(finders, file, spot) : undefined);
  return { locate, isSame: saved.html === fresh.html };
}

/** Builds the project again. It locates nothing in a file of dist/ that no such build would write. */
export async function sourceLocator(dir: string): Promise<Locator> {
  // A sheet that moved in has a translation.json of its own, whatever the flags.
  const [isSaved, isOwn] = ["dist", "sheet"].map((folder) => existsSync(join(dir, folder, "translation.json")));
  const i18n = isSaved && !isOwn;
  try {
    const { locate, isSame } = await tryBuild(dir, { i18n });
    return isSame ? locate : (await tryBuild(dir, { i18n, readable: true })).locate;
  } catch (error) {
    if (error instanceof BuildError || error instanceof UsageError) return () => undefined;
    throw error;
  }
}
