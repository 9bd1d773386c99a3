// Installs K-scaffold beside its copy of the d20 starter.
import { execSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { UsageError } from "../../build/project/command.ts";

const PACKAGE = "@kurohyou/k-scaffold";

const manifestIn = (folder) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

/** `source` is a checkout of K-scaffold, whose version 2 is only in its repository. */
export function installPeer(dir, source) {
  if (!existsSync(join(source, "package.json")) || manifestIn(source).name !== PACKAGE) {
    throw new UsageError(`--peer needs a checkout of K-scaffold, but ${source} holds no package ${PACKAGE}.`);
  }
  cpSync("test/bench/peer", dir, { recursive: true });
  cpSync("build/starters/d20/sheet/style", join(dir, "look/style"), { recursive: true });
  cpSync("build/base/orbwright", join(dir, "look/orbwright"), { recursive: true });
  mkdirSync(join(dir, "dist"));
  const dependencies = { [PACKAGE]: `file:${resolve(source)}` };
  writeFileSync(join(dir, "package.json"), JSON.stringify({ dependencies }));
  const quietly = { cwd: dir, stdio: ["ignore", "ignore", "inherit"] };
  execSync("npm install --ignore-scripts --install-links --loglevel=error --prefix .", quietly);
  execSync("node build.cjs", quietly);
  return { dir, name: `K-scaffold ${manifestIn(join(dir, "node_modules", PACKAGE)).version}` };
}
