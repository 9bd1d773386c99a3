import { lstatSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { dependencyAdvice } from "../init/package-json.ts";
import { starterProject } from "../init/starters.ts";
import { UsageError } from "../project/command.ts";
import { progressLine } from "./progress.ts";
import type { Flags } from "./table.ts";

/** Returns whether it wrote a package.json. */
function startAfresh(dir: string, template: string): boolean {
  const { files, main } = starterProject(dir, template);
  mkdirSync(join(dir, "sheet"), { recursive: true });
  const kept = [...files.keys()].filter((name) => lstatSync(join(dir, name), { throwIfNoEntry: false }));
  for (const [name, content] of files) {
    const path = join(dir, name);
    if (!kept.includes(name)) {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, content, { flag: "wx" });
    }
    console.log(kept.includes(name) ? `kept     ${path} (it already exists)` : `created  ${path}`);
  }
  console.log(`\nEdit ${join(dir, main)}, then run "orbwright build" or "orbwright play" in that folder.`);
  return !kept.includes("package.json");
}

async function startFrom(dir: string, from: string, flags: Flags<"init">): Promise<void> {
  const { moveIn } = await import("../init/move-in.ts");
  const line = progressLine();
  const { sources, names, warnings, known } = await moveIn(dir, from, flags, {
    onProgress: ({ played, controls }) => line.show(`Finding its old faults: ${played} of ${controls} controls`),
  }).finally(line.clear);
  for (const file of sources) console.log(`read     ${file}`);
  for (const name of new Set(names.map((each) => each.replace(/^(original|sheet\/translations)\/.*/, "$1/")))) {
    console.log(`created  ${join(dir, name)}`);
  }
  for (const warning of warnings) console.warn(`warning: ${warning}`);
  console.log(`\nThe sheet has moved in. In ${dir}, "orbwright play" plays it as it was.`);
  console.log('After each change, "orbwright compare original ." tells whether players would see a difference.');
  if (known > 0)
    console.log(`Its old findings (${known}) stop no build. "orbwright build", then "orbwright check .", lists them.`);
}

export async function run(dir: string | undefined, flags: Flags<"init">): Promise<number> {
  if (!dir) throw new UsageError("Name the folder to start in, as in: orbwright init my-game");
  const { from, template } = flags;
  if (from !== undefined && template !== undefined) throw new UsageError("Give --from or --template, not both.");
  const stray = (["css", "translation", "legacy"] as const).find((name) => flags[name] !== undefined);
  if (stray && from === undefined) throw new UsageError(`--${stray} goes with --from.`);

  if (from !== undefined) await startFrom(dir, from, flags);
  const hasNewPackage = from !== undefined || startAfresh(dir, template ?? "house");
  console.log('To run its tests there: "npm install", then "npm test".');
  const advice = hasNewPackage && dependencyAdvice();
  if (advice) console.log(advice);
  return 0;
}
