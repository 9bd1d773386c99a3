// Remembers which files each step of compiling read and wrote, so that it is redone only when one of them has changed.
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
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
 * Runs `step` unless its files are as it left them, and deletes what only its last run wrote.
 * @param {string} root What paths start from.
 * @param {string} name
 * @param {() => Promise<Files>} step
 */
export async function redoIfStale(root, name, step) {
  const path = resolve(root, "lib/tools/stamps", `${name}.json`);
  /** @type {Stamps | undefined} */
  const last = existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : undefined;
  const stamped = Object.entries({ ...last?.read, ...last?.wrote });
  if (last && stamped.every(([file, time]) => changedAt(resolve(root, file)) === time)) return;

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
  for (const file of Object.keys(last?.wrote ?? {})) {
    if (!(file in stamps.wrote)) rmSync(resolve(root, file), { force: true });
  }
  save({ path, text: JSON.stringify(stamps) });
}
