import { dirname, resolve } from "node:path";
import { watch } from "chokidar";
import { isLitter } from "../project/files.ts";
import { pathWithin } from "../project/overlay.ts";

export interface Watched {
  folders: string[];
  /** Which paths within the folders count. All do, if it is left out. */
  only?: RegExp;
  /** Single files, wherever they are. */
  files: ReadonlySet<string>;
}

export interface Watcher {
  /** Takes in the files that have been added to `files`. */
  update(): void;
  close(): Promise<void>;
}

/** Calls `onChange` for every change, and once when it has started, for any that came before. */
export function watchSources({ folders, only, files }: Watched, onChange: () => void): Watcher {
  const roots = folders.map((folder) => resolve(folder));
  // Only its parent can tell that a folder has been renamed, or deleted and made again.
  const holders = new Set([...roots, ...roots.map(dirname)]);
  const counts = (path: string | undefined) =>
    path !== undefined && !path.split("/").some(isLitter) && (only?.test(path) ?? true);
  const isWanted = (path: string) =>
    holders.has(path) || files.has(path) || roots.some((root) => counts(pathWithin(root, path)));

  const watcher = watch([...holders], {
    ignored: (path) => !isWanted(resolve(path)),
    ignoreInitial: true,
    ignorePermissionErrors: true,
    atomic: false,
  })
    .on("all", onChange)
    .on("ready", onChange)
    .on("error", (error) => console.warn(`warning: some edits may be missed: ${error}`));

  const followed = new Set<string>();
  return {
    update() {
      for (const file of files) {
        if (followed.has(file)) continue;
        followed.add(file);
        holders.add(dirname(file));
        watcher.add(dirname(file));
      }
    },
    close: () => watcher.close(),
  };
}
