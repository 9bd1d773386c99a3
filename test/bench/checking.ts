// Times `check` and `compare` as commands, against the cold build of the same sheet.
import { spawnSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CLI, coldBuild } from "./builds.ts";
import { COLD_HEADS, ofCold } from "./release.ts";
import { ms, printTable, race } from "./timing.ts";

function command(cwd, expected, ...args) {
  return () => {
    const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], { cwd, encoding: "utf8" });
    if (status !== expected) throw new Error(`orbwright ${args.join(" ")} ended with ${status}:\n${stdout}${stderr}`);
  };
}

/** Keeps the project's build as `before`, and as `changed` with one die of another size. */
function keepVersions(dir) {
  for (const copy of ["before", "changed"]) cpSync(join(dir, "dist"), join(dir, copy), { recursive: true });
  const file = join(dir, "changed", "sheet.html");
  writeFileSync(file, readFileSync(file, "utf8").replaceAll("2d20kl1", "2d12kl1"));
}

/** `d20` is a built d20 starter, and `house` a project of house rules. */
export async function benchChecking(d20, house, slowness) {
  keepVersions(d20);
  const sheets = {
    "the d20 starter": [
      d20,
      slowness.d20,
      {
        "`check`": command(d20, 0, "check", "dist"),
        "`compare`, alike": command(d20, 0, "compare", "before", "dist"),
        "`compare`, with a changed die": command(d20, 1, "compare", "before", "changed"),
      },
    ],
    "the orb game": [house, slowness.house, { "`check`": command(house, 0, "check", "dist") }],
  };
  const rows = [];
  for (const [sheet, [dir, slower, commands]] of Object.entries(sheets)) {
    const { cold, ...times } = await race({ cold: coldBuild(dir, CLI, "build"), ...commands }, 3, 0);
    for (const [name, time] of Object.entries(times))
      rows.push([sheet, name, ms(time), ms(cold), ...ofCold(time, cold, slower)]);
  }
  printTable(["sheet", "command", "time", "its cold build", ...COLD_HEADS], rows);
}
