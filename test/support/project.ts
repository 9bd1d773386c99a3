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

export async function built(files, options) {
  const builder = createBuilder(project(files), options);
  try {
    const sheet = await builder.build();
    return { ...sheet, findings: await approveSheet(sheet) };
  } finally {
    await builder.close();
  }
}

export function orbwright(args, { cwd, cli = resolve("lib/cli.js") } = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [cli, ...args], { cwd, encoding: "utf8" });
  return { status, stdout, stderr };
}
