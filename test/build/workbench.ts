// One project that a file's tests fill in turn, so that each build redoes only what its files change.
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";
import { createBuilder } from "../../build/compile/builder.ts";
import { approveSheet } from "../../build/review/review.ts";
import { save } from "../support/project.ts";

/** `compiled(files)` builds those files alone, by their path under sheet/. `built(files)` also checks the result. */
export function useWorkbench(options) {
  const dir = mkdtempSync(join(tmpdir(), "orbwright-"));
  const builder = createBuilder(dir, options);
  afterAll(async () => {
    await builder.close();
    rmSync(dir, { recursive: true });
  });

  function compiled(files) {
    rmSync(join(dir, "sheet"), { recursive: true, force: true });
    mkdirSync(join(dir, "sheet"));
    for (const [name, content] of Object.entries(files)) save(dir, name, content);
    return builder.build();
  }
  async function built(files) {
    const sheet = await compiled(files);
    return { ...sheet, findings: await approveSheet(sheet) };
  }
  return { compiled, built };
}
