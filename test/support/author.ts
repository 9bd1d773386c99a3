// An author's project, with its tools linked in where `npm install` would put them.
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { inPackage } from "../../build/project/package.ts";
import { readersFolder } from "./docs.ts";
import { orbwright } from "./project.ts";

/** What `init` writes for a template. `files` are there first, so it keeps them. */
export function startedFolder(template, files = {}) {
  const dir = readersFolder(files);
  rmSync(join(dir, "package.json"));
  mkdirSync(join(dir, "node_modules/@types"));
  symlinkSync(inPackage("node_modules/@types/node"), join(dir, "node_modules/@types/node"), "junction");
  const { status, stderr } = orbwright(["init", dir, "--template", template]);
  if (status !== 0) throw new Error(stderr);
  return dir;
}

/** Runs one of a project's scripts, and returns `{ status, output }`. */
export function npmRun(dir, name) {
  const script = JSON.parse(readFileSync(join(dir, "package.json"), "utf8")).scripts[name];
  const command = script.replaceAll("orbwright ", `node "${inPackage("lib/cli.js")}" `);
  const env = { ...process.env, NO_COLOR: "1", PATH: inPackage("node_modules/.bin") + delimiter + process.env.PATH };
  const { status, stdout, stderr } = spawnSync(command, { cwd: dir, env, shell: true, encoding: "utf8" });
  return { status, output: stdout + stderr };
}
