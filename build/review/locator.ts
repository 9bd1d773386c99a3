// Gives the checker the author's own file and line for a place in dist/.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Builder, createBuilder } from "../compile/builder.ts";
import { type FileKind, textsOf } from "../compile/built-sheet.ts";
import { BuildError } from "../project/build-error.ts";
import { UsageError } from "../project/command.ts";
import type { Origin } from "../project/origin.ts";
import { readSheetFiles, textsIn } from "../project/sheet-files.ts";

export type Locator = (file: FileKind, line: number, column: number) => Origin | undefined;

async function locatorOf(builder: Builder, dist: string): Promise<Locator> {
  const saved = textsIn(readSheetFiles(dist));
  const minified = await builder.build();
  const built = minified.html === saved.html ? minified : await builder.buildForPlay();
  const [finders, fresh] = [await built.trace(), textsOf(built)];
  return (file, line, column) => (saved[file] === fresh[file] ? finders[file]?.(line, column) : undefined);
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
