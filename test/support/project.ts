// A GM's folder, made for one test.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { onTestFinished } from "vitest";
import { createBuilder } from "../../build/compile/builder.ts";
import { approveSheet } from "../../build/review/review.ts";

/** `files` are by their path under sheet/. An object is saved as JSON. */
export function project(files = {}) {
  const dir = mkdtempSync(join(tmpdir(), "orbwright-"));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  mkdirSync(join(dir, "sheet"));
  for (const [name, content] of Object.entries(files)) save(dir, name, content);
  return dir;
}

export function save(dir, name, content) {
  const path = join(dir, "sheet", name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(
    path,
    typeof content === "string" || Buffer.isBuffer(content) ? content : JSON.stringify(content, null, 2),
  );
}

/** Tests take turns with a few builders, so that each build redoes only what its files change. */
const benches = new Map();
let turn = Promise.resolve();

function onBench(files, options, finish) {
  const key = JSON.stringify([options, "sheet.ts" in files]);
  const result = turn.then(async () => {
    const dir = benches.get(key)?.dir ?? mkdtempSync(join(tmpdir(), "orbwright-"));
    if (!benches.has(key)) benches.set(key, { dir, builder: createBuilder(dir, options) });
    mkdirSync(join(dir, "sheet"), { recursive: true });
    try {
      for (const [name, content] of Object.entries(files)) save(dir, name, content);
      return await finish(await benches.get(key).builder.build());
    } finally {
      rmSync(dir, { recursive: true });
    }
  });
  turn = result.catch(() => {});
  return result;
}

/** Builds those files alone. */
export const compiled = (files, options = {}) => onBench(files, options, (sheet) => sheet);

/** The same, with the checker's `findings`. */
export const built = (files, options = {}) =>
  onBench(files, options, async (sheet) => ({ ...sheet, findings: await approveSheet(sheet) }));

export function orbwright(args, { cwd, cli = resolve("lib/cli.js") } = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [cli, ...args], { cwd, encoding: "utf8" });
  return { status, stdout, stderr };
}
