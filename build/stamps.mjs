// Remembers which files each step of compiling read and wrote, so that it is redone only when one of them has changed.
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";

/** @typedef {{ read: string[], wrote: string[] }} Files */
/** @typedef {Record<"read" | "wrote", Record<string, number | null>>} Stamps */

/**
 * Unlike the time of modifying, no program can set this one back.
 * @param {string} path
 */
const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.ctimeMs;

/**
 * Replaces a file in one step, since a running test or server may be reading it.
 * @param {{ path: string, text: string }} file
 */
export function save({ path, text }) {
  if (existsSync(path) && readFileSync(path, "utf8") === text) return;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.${process.pid}`, text, { mode: text.startsWith("#!") ? 0o755 : 0o644 });
  renameSync(`${path}.${process.pid}`, path);
}

/**
 * Runs `step` unless its files are as it left them. Resolves to the files that are its own, with its record.
 * @param {string} root What paths start from.
 * @param {string} name
 * @param {() => Promise<Files>} step
 */
export async function redoIfStale(root, name, step) {
  const path = resolve(root, "lib/tools/stamps", `${name}.json`);
  /** @type {Stamps | undefined} */
  const last = existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : undefined;
  const stamped = Object.entries({ ...last?.read, ...last?.wrote });
  if (last && stamped.every(([file, time]) => changedAt(resolve(root, file)) === time)) {
    return [path, ...Object.keys(last.wrote)];
  }

  const start = Date.now();
  const { read, wrote } = await step();
  /** @type {(files: string[], before: number) => Record<string, number | null>} */
  const stamp = (files, before) =>
    Object.fromEntries(
      files.map((file) => {
        const time = changedAt(resolve(root, file)) ?? before;
        return [file, time < before ? time : null];
      }),
    );
  // A file that was saved meanwhile may have been read too early, so it gets no stamp.
  const stamps = { read: stamp(read, start), wrote: stamp(wrote, Number.POSITIVE_INFINITY) };
  save({ path, text: JSON.stringify(stamps) });
  return [path, ...wrote];
}

/**
 * Deletes all else in lib/, such as old chunks, but for what another run is saving.
 * @param {string} root
 * @param {string[]} files
 */
export function keepOnly(root, files) {
  const kept = new Set(files.map((file) => resolve(root, file)));
  for (const name of readdirSync(resolve(root, "lib"), { recursive: true, encoding: "utf8" })) {
    const path = resolve(root, "lib", name);
    if (/\.[a-z]+$/.test(name) && !kept.has(path)) rmSync(path, { force: true });
  }
}
