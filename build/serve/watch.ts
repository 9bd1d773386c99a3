import { type FSWatcher, readdirSync, watch } from "node:fs";
import { dirname, join, resolve } from "node:path";

export interface Watched {
  folders: string[];
  /** Whether the folders inside them count too. */
  deep: boolean;
}

// An editor's save is several events: a new file, a rename, a change of mode.
const quietTime = 25;

function foldersIn(folder: string): string[] {
  const inside = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  const wanted = inside.filter(({ name }) => !/^(\.|node_modules$)/.test(name));
  return [folder, ...wanted.flatMap(({ name }) => foldersIn(join(folder, name)))];
}

/**
 * Calls `onChange` after each burst of changes, and returns what stops that. Each folder has its own watcher, because
 * Node's recursive one loses a file on Linux once an editor has replaced it.
 */
export function watchFolders({ folders, deep }: Watched, onChange: () => void): () => void {
  const roots = new Set(folders.map((folder) => resolve(folder)));
  let watchers: FSWatcher[] = [];
  let timer: NodeJS.Timeout | undefined;

  function stop(): void {
    clearTimeout(timer);
    for (const watcher of watchers.splice(0)) watcher.close();
  }

  function changed(): void {
    clearTimeout(timer);
    timer = setTimeout(() => {
      start();
      onChange();
    }, quietTime);
  }

  function watchersFor(root: string): FSWatcher[] {
    const made: FSWatcher[] = [];
    try {
      // Many builds delete their output folder and make it again, which only its parent can tell.
      made.push(watch(dirname(root), (_, name) => name && join(dirname(root), name) === root && changed()));
    } catch {
      // A parent may be closed to us while the folder itself is not.
    }
    try {
      for (const folder of deep ? foldersIn(root) : [root]) made.push(watch(folder, changed));
    } catch (error) {
      if (Object(error).code !== "ENOENT") console.warn(`warning: edits in ${root} may be missed: ${error}`);
    }
    return made.map((watcher) => watcher.on("error", changed));
  }

  function start(): void {
    stop();
    watchers = [...roots].flatMap(watchersFor);
  }

  start();
  return stop;
}
