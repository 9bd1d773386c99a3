import { readdirSync, realpathSync, type Stats, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";

/** What is to be written, by its path in a folder. */
export type Files = Map<string, string | Buffer>;

/** What systems, editors and npm leave in a folder, such as `._de.json`, `.#game.json` and `game.json~`. */
export const isLitter = (name: string): boolean => /^[.#]|~$|^(node_modules|__MACOSX)$/.test(name);

/** Follows links. There is nothing at the end of one that is broken, or that leads to itself. */
export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** Follows the links in as much of a path as exists. */
export function realPathOf(path: string): string {
  const whole = resolve(path);
  const isEnd = statOf(whole) || dirname(whole) === whole;
  return isEnd ? realpathSync(whole) : join(realPathOf(dirname(whole)), basename(whole));
}

/** The files and broken links under a folder. `above` keeps a link to a parent from being followed for ever. */
export function entriesIn(folder: string, above: string[] = []): string[] {
  const real = statOf(folder)?.isDirectory() && realpathSync.native(folder);
  if (!real || above.includes(real)) return [];
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !isLitter(name))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      return !entry.isFile() && statOf(path)?.isDirectory() ? entriesIn(path, [...above, real]) : path;
    })
    .sort();
}

export const filesIn = (folders: string[], pattern: RegExp): string[] =>
  folders.flatMap((folder) => entriesIn(folder)).filter((file) => pattern.test(file) && statOf(file)?.isFile());
