// An author's project, with its tools linked in where `npm install` would put them.
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { inPackage } from "../../build/project/package.ts";
import { readersFolder } from "../support/docs.ts";
import { command } from "./command.ts";

/** What `init` writes for a template. `files` are there first, so it keeps them. */
export async function startedFolder(template, files = {}) {
  const dir = readersFolder(files);
  rmSync(join(dir, "package.json"));
  mkdirSync(join(dir, "node_modules/@types"));
  symlinkSync(inPackage("node_modules/@types/node"), join(dir, "node_modules/@types/node"), "junction");
  const { status, stderr } = await command(["init", dir, "--template", template]);
  if (status !== 0) throw new Error(stderr);
  return dir;
}

/** Runs one of a project's scripts, Orbwright's part of it in this process, and returns `{ status, output }`. */
export async function npmRun(cwd, name) {
  const script = JSON.parse(readFileSync(join(cwd, "package.json"), "utf8")).scripts[name];
  const env = { ...process.env, NO_COLOR: "1", PATH: inPackage("node_modules/.bin") + delimiter + process.env.PATH };
  let output = "";
  for (const step of script.split(" && ")) {
    const [program, ...args] = step.split(" ");
    const { status, stdout, stderr } =
      program === "orbwright"
        ? await command(args, { cwd })
        : spawnSync(step, { cwd, env, shell: true, encoding: "utf8" });
    output += stdout + stderr;
    if (status !== 0) return { status, output };
  }
  return { status: 0, output };
}
