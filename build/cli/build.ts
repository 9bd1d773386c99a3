import { join, resolve } from "node:path";
import { createBuilder } from "../compile/builder.ts";
import type { BuiltSheet } from "../compile/built-sheet.ts";
import { BuildError, describeFault } from "../project/build-error.ts";
import { UsageError } from "../project/command.ts";
import { realPathOf, statOf } from "../project/files.ts";
import { ORIGINAL } from "../project/moved-in.ts";
import { requireProject } from "../project/overlay.ts";
import { writeDist, writeOnly } from "../save/dist.ts";
import { releaseOf } from "../save/release.ts";
import type { Flags } from "./table.ts";

function warn(warnings: string[]): void {
  for (const warning of warnings) console.warn(`warning: ${warning}`);
}

function saveForPasting(built: BuiltSheet, out: string): void {
  warn(writeDist(built, out));
  const tabs = {
    HTML: built.names.html,
    CSS: built.names.css,
    ...(built.translationText !== undefined && { Translation: "translation.json" }),
  };
  console.log(`Built ${built.name}. In Roll20's Game Settings, choose the Custom sheet and paste:`);
  for (const [tab, file] of Object.entries(tabs)) console.log(`  ${join(out, file)} into the ${tab} tab`);
  if (built.legacy) console.log("Tick Legacy Sanitization there.");
  console.log(`To play it without Roll20, open ${join(out, "play.html")}`);
}

async function saveRelease(built: BuiltSheet, own: string, out: string): Promise<void> {
  const { files, warnings } = await releaseOf(built, own);
  warn([...warnings.map(describeFault), ...writeOnly(files, out)]);
  console.log(`Built ${built.name} in ${out}, for its folder in Roll20's repository:`);
  for (const name of new Set([...files.keys()].map((path) => path.replace(/\/.*/, "/")))) console.log(`  ${name}`);
}

export async function run(path: string | undefined, flags: Flags<"build">): Promise<number> {
  const dir = path ?? ".";
  if (flags.lang !== undefined && flags.i18n) throw new UsageError("Give --lang or --i18n, not both.");
  requireProject(dir);
  const [own, out] = [resolve(dir, "sheet"), flags.out ?? join(dir, flags.release ? "release" : "dist")];
  const kept = ["sheet", ORIGINAL].find((name) => statOf(out) && realPathOf(out) === realPathOf(join(dir, name)));
  if (kept) throw new UsageError(`--out may not be the ${kept}/ folder, whose files it would replace.`);

  const builder = createBuilder(dir, { ...flags, readable: flags.readable || flags.release });
  try {
    // The compilers get under way before the checker is loaded.
    const [built, { approveSheet }] = await Promise.all([builder.build(), import("../review/review.ts")]);
    warn([...built.warnings, ...(await approveSheet(built)).map(describeFault)]);
    if (flags.release) await saveRelease(built, own, out);
    else saveForPasting(built, out);
    return 0;
  } catch (error) {
    if (!(error instanceof BuildError)) throw error;
    console.error(`${error.message}\nNothing was written.`);
    return 1;
  }
}
