import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { inPackage } from "./package.ts";

export const isProject = (dir: string): boolean =>
  existsSync(join(dir, "sheet")) && statSync(join(dir, "sheet")).isDirectory();

/** A GM's `sheet/` laid over ours, file by file. Paths within it are relative to either folder. */
export class Overlay {
  /** The GM's folder first. In our own checkout there is only one. */
  readonly folders: string[];

  constructor(dir: string) {
    this.folders = [...new Set([resolve(dir, "sheet"), inPackage("sheet")])];
  }

  /** Every version of a file, the one that counts first. */
  findAll(path: string): string[] {
    return this.folders.map((folder) => join(folder, path)).filter((file) => existsSync(file));
  }

  find(path: string): string | undefined {
    return this.findAll(path)[0];
  }
}

export const filesIn = (folders: string[], pattern: RegExp): string[] =>
  folders
    .filter((folder) => existsSync(folder))
    .flatMap((folder) => readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => join(folder, name)))
    // An editor's lock file may be a link to nothing.
    .filter((file) => pattern.test(file) && statSync(file, { throwIfNoEntry: false })?.isFile())
    .sort();

/** Text that changes whenever one of the files does. */
export const fingerprint = (folders: string[], pattern: RegExp): string =>
  filesIn(folders, pattern)
    .map((file) => `${file}\0${readFileSync(file, "latin1")}`)
    .join("\0");
