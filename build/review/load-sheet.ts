// Loads a sheet from wherever it is: its built files, or a project's sources.
import { dirname, join } from "node:path";
import { textsOf } from "../compile/built-sheet.ts";
import { isProject } from "../project/overlay.ts";
import { isSheetFolder, requireSheet, textsIn } from "../project/sheet-files.ts";
import { projectId } from "../project/sheet-id.ts";

export interface LoadedSheet {
  texts: ReturnType<typeof textsIn>;
  /** Where the built files are, or for a project where a build will put them. */
  paths: { html: string; css: string | undefined; manifest: string | undefined; translation: string | undefined };
  /** The project, or the folder of the HTML. */
  folder: string;
}

async function loadProject(folder: string): Promise<LoadedSheet> {
  const builder = (await import("../compile/builder.ts")).createBuilder(folder);
  const built = await builder.buildForPlay();
  const inDist = (name: string) => join(folder, "dist", name);
  const paths = {
    html: inDist(built.names.html),
    css: inDist(built.names.css),
    manifest: inDist("sheet.json"),
    translation: built.translationText && inDist("translation.json"),
  };
  return { texts: textsOf(built), paths, folder };
}

/** A project is built in memory, since its dist/ may be stale. Throws a BuildError or a UsageError if it cannot. */
export async function loadSheet(path: string): Promise<LoadedSheet> {
  // A published sheet's folder may have a sheet/ for sources of its own kind.
  if (isProject(path) && (projectId(path) || !isSheetFolder(path))) return loadProject(path);
  const sheet = requireSheet(path);
  return { texts: textsIn(sheet), paths: sheet.paths, folder: dirname(sheet.paths.html) };
}
