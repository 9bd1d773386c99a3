// The aims are ratios to the last release's cold build, so that a faster build makes none of them harder.
import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { CLI, coldBuild, startProject } from "./builds.ts";
import { ms, printTable, race, ratio } from "./timing.ts";

const RELEASE = "216b885";

export const COLD_HEADS = ["of its cold build", `of ${RELEASE}'s`];

/** The cells under those. `slowness` is how many times as long the release takes to build that sheet. */
export const ofCold = (time, cold, slowness) => [ratio(time, cold), ratio(time, cold * slowness)];

/** Takes it from this checkout's history. Gives the path of its command. */
function installRelease(dir) {
  mkdirSync(dir);
  execFileSync("git", ["archive", "--output", join(dir, "release.tar"), RELEASE]);
  execFileSync("tar", ["-xf", "release.tar"], { cwd: dir });
  execFileSync(process.execPath, ["build/setup.mjs"], {
    cwd: dir,
    env: { ...process.env, npm_config_loglevel: "error" },
  });
  return join(dir, "lib/cli.js");
}

/** Each version builds its own starters. Resolves to the release's slowness, by template. */
export async function benchRelease(scratch) {
  const released = installRelease(join(scratch, "release"));
  const [rows, slowness] = [[], {}];
  for (const [template, sheet] of Object.entries({ house: "the orb game", d20: "the d20 starter" })) {
    const building = (cli, name) =>
      coldBuild(startProject(join(scratch, `${name}-${template}`), template, cli), cli, "build");
    const { before, now } = await race({ before: building(released, "before"), now: building(CLI, "now") }, 7);
    rows.push([sheet, ms(before), ms(now), ratio(now, before)]);
    slowness[template] = before / now;
  }
  printTable(["a cold build", RELEASE, "now", "ratio"], rows);
  return slowness;
}
