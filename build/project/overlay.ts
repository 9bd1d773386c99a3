import { existsSync, statSync } from "node:fs";
import { isAbsolute, join, relative, resolve, sep } from "node:path";
import { UsageError } from "./command.ts";
import { inPackage } from "./package.ts";

/** The mixins, words and styles of every sheet. */
export const SHARED_FOLDER = inPackage("build/base");

export const isProject = (dir: string): boolean =>
  existsSync(join(dir, "sheet")) && statSync(join(dir, "sheet")).isDirectory();

export function requireProject(dir: string): void {
  if (isProject(dir)) return;
  throw new UsageError(`There is no sheet/ folder in ${resolve(dir)}. Start one with: orbwright init ${dir}`);
}

/** A file's path within a folder, with forward slashes, if it is in there. */
export function pathWithin(folder: string, file: string): string | undefined {
  const path = relative(folder, file);
  // From one Windows drive to another, the only path is an absolute one.
  return isAbsolute(path) || path.split(sep)[0] === ".." ? undefined : path.split(sep).join("/");
}

/** An author's `sheet/` laid over ours, file by file. Paths within it are relative to either folder. */
export class Overlay {
  /** The author's folder. */
  readonly own: string;
  /** The author's folder, that of the sheet that it extends, if any, and the one that every sheet shares. */
  folders: string[] = [];
  /** Every path that the build has looked for or read. */
  readonly sought = new Set<string>();
  /** The files that it has read from elsewhere, other than libraries. */
  readonly outside = new Set<string>();

  constructor(dir: string, foundation?: string) {
    this.own = resolve(dir, "sheet");
    this.restOn(foundation);
  }

  restOn(foundation: string | undefined): void {
    this.folders = [...new Set([this.own, foundation ?? this.own, SHARED_FOLDER])];
  }

  /** Every version of a file, the one that counts first. */
  findAll(path: string): string[] {
    this.sought.add(path);
    return this.folders.map((folder) => join(folder, path)).filter((file) => existsSync(file));
  }

  find(path: string): string | undefined {
    return this.findAll(path)[0];
  }

  pathOf(file: string): string | undefined {
    return this.folders.map((folder) => pathWithin(folder, file)).find((path) => path !== undefined);
  }

  /** Records the files that a compiler found for itself. */
  note(files: string[]): void {
    for (const file of files) {
      const path = this.pathOf(file);
      if (path !== undefined) this.sought.add(path);
      else if (!file.split(sep).includes("node_modules")) this.outside.add(file);
    }
  }
}
