import { join, resolve } from "node:path";
import { warmThread } from "../../src/harness/transport/thread.ts";
import { createBuilder } from "../compile/builder.ts";
import { writeDist } from "../compile/dist.ts";
import { approveSheet } from "../compile/review.ts";
import { BuildError, describeFault } from "../project/build-error.ts";
import { UsageError } from "../project/command.ts";
import { requireProject } from "../project/overlay.ts";
import type { Flags } from "./table.ts";

export async function run(path: string | undefined, flags: Flags<"build">): Promise<number> {
  const dir = path ?? ".";
  if (flags.lang !== undefined && flags.i18n) throw new UsageError("Give --lang or --i18n, not both.");
  requireProject(dir);
  const out = flags.out ?? join(dir, "dist");
  if (resolve(out) === resolve(dir, "sheet"))
    throw new UsageError("--out may not be the sheet/ folder, whose files it would replace.");

  // The checker will load the worker, and its thread can start while the sheet compiles.
  warmThread();
  const builder = createBuilder(dir, flags);
  try {
    const built = await builder.build();
    const findings = (await approveSheet(built)).map(describeFault);
    for (const warning of [...built.warnings, ...findings, ...writeDist(built, out)])
      console.warn(`warning: ${warning}`);
    const tabs = {
      HTML: "sheet.html",
      CSS: "sheet.css",
      ...(built.translation && { Translation: "translation.json" }),
    };
    console.log(`Built ${built.name}. In Roll20's Game Settings, choose the Custom sheet and paste:`);
    for (const [tab, file] of Object.entries(tabs)) console.log(`  ${join(out, file)} into the ${tab} tab`);
    console.log(`To play it without Roll20, open ${join(out, "play.html")}`);
    return 0;
  } catch (error) {
    if (!(error instanceof BuildError)) throw error;
    console.error(`${error.message}\nNothing was written.`);
    return 1;
  } finally {
    await builder.close();
  }
}
