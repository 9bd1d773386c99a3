// Gives the checker the author's own file and line for a place in dist/.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { BuildError } from "../project/build-error.ts";
import { UsageError } from "../project/command.ts";
import type { Origin } from "../project/origin.ts";
import { readText } from "../project/text.ts";
import { type Builder, type BuiltSheet, createBuilder } from "./builder.ts";

export type Locator = (file: "html" | "css", line: number, column: number) => Origin | undefined;

async function locatorOf(builder: Builder, dist: string): Promise<Locator> {
  const built: BuiltSheet = await builder.build();
  const finders = await built.trace();
  const isFresh = {
    html: readText(join(dist, "sheet.html")) === built.html,
    css: readText(join(dist, "sheet.css")) === built.css,
  };
  return (file, line, column) => (isFresh[file] ? finders[file](line, column) : undefined);
}

/** Builds the project again, in memory. It locates nothing in a file of dist/ that this build would not write. */
export async function sourceLocator(dir: string): Promise<Locator> {
  const dist = join(dir, "dist");
  const builder = createBuilder(dir, { i18n: existsSync(join(dist, "translation.json")) });
  try {
    return await locatorOf(builder, dist);
  } catch (error) {
    if (error instanceof BuildError || error instanceof UsageError) return () => undefined;
    throw error;
  } finally {
    await builder.close();
  }
}
