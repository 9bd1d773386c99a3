// Builds one game with each tool, cold and again after a save.
import { execFileSync, fork } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { inPackage } from "../../build/project/package.ts";
import { ms, printTable, race, ratio } from "./timing.ts";

export const CLI = inPackage("lib/cli.js");

/** Starts and builds a project in `dir`, and gives that. */
export function startProject(dir, template, cli = CLI) {
  execFileSync(process.execPath, [cli, "init", dir, "--template", template]);
  execFileSync(process.execPath, [cli, "build", dir]);
  return dir;
}

/** A new process, with nothing built before it. */
export function coldBuild(cwd, ...args) {
  return () => {
    const out = join(cwd, args.includes("--out") ? args.at(-1) : "dist");
    rmSync(out, { recursive: true, force: true });
    mkdirSync(out);
    const start = performance.now();
    execFileSync(process.execPath, args, { cwd, stdio: "ignore" });
    return performance.now() - start;
  };
}

/** For each kind of source: our file, the peer's, and a line to add that changes what is built. */
const SAVES = {
  "a template": ["sheet/sheet.pug", "sheet.pug", (round) => `p ${round}`],
  "a stylesheet": ["sheet/style/sheet.scss", "sheet.scss", (round) => `.edit { order: ${round}; }`],
  "the workers": ["sheet/sheet.ts", "workers.js", (round) => `Object.assign(globalThis, { edit: ${round} });`],
};

async function startRebuilder(cwd, script) {
  const child = fork(script, { cwd, stdio: ["ignore", "ignore", "inherit", "ipc"] });
  await once(child, "message");
  function saving(file, lineOf) {
    const text = readFileSync(join(cwd, file), "utf8");
    return async (round) => {
      writeFileSync(join(cwd, file), `${text}\n${lineOf(round)}\n`);
      child.send(file);
      return (await once(child, "message"))[0];
    };
  }
  return { saving, stop: () => child.disconnect() };
}

export async function benchBuilds(dir, peer) {
  const cold = await race({ peer: coldBuild(peer.dir, "build.cjs"), ours: coldBuild(dir, CLI, "build") }, 9);
  const both = (time, other) => `${ms(time)}, ${ratio(time, other)}`;
  const rows = [["a cold build", ms(cold.peer), "", both(cold.ours, cold.peer)]];

  const ours = await startRebuilder(dir, inPackage("lib/tools/rebuilder.js"));
  const theirs = await startRebuilder(peer.dir, "build.cjs");
  for (const [what, [ourFile, theirFile, lineOf]] of Object.entries(SAVES)) {
    const times = await race({ peer: theirs.saving(theirFile, lineOf), ours: ours.saving(ourFile, lineOf) }, 15, 3);
    const [shown, saved] = [both(times.shown, times.peer), both(times.saved, times.peer)];
    rows.push([`a rebuild after saving ${what}`, ms(times.peer), shown, saved]);
  }
  ours.stop();
  theirs.stop();
  printTable(["the d20 starter", peer.name, "Orbwright, ready for the page", "checked and saved"], rows);
}
