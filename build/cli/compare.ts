import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Accepted, readAccepted } from "../../src/check/compare/difference.ts";
import { type Comparison, compareSheets } from "../../src/check/compare/index.ts";
import { comparisonAsText } from "../../src/check/compare/report.ts";
import { didYouMean } from "../../src/harness/nearest.ts";
import { warmThread } from "../../src/harness/transport/thread.ts";
import { BuildError } from "../project/build-error.ts";
import { UsageError } from "../project/command.ts";
import { readText } from "../project/text.ts";
import { type LoadedSheet, loadSheet } from "../review/load-sheet.ts";
import { readSeed } from "./check.ts";
import { progressLine } from "./progress.ts";
import type { Flags } from "./table.ts";

async function load(path: string): Promise<LoadedSheet> {
  const sheet = await loadSheet(path).catch((error) => {
    throw error instanceof BuildError ? new UsageError(`${error.message}\n${path} does not build.`) : error;
  });
  if (!/<[a-z]/i.test(sheet.texts.html))
    throw new UsageError(`${sheet.paths.html} is not a sheet: it holds no HTML tag.`);
  return sheet;
}

function readEffort(text = "1"): number {
  if (/^\d{0,4}\.?\d{1,3}$/.test(text) && Number(text) > 0) return Number(text);
  throw new UsageError(`--effort needs a number above 0, but got "${text}".`);
}

function loadAccepted(file: string, flags: Flags<"compare">): Accepted[] {
  if (!existsSync(file)) {
    if (flags.accepted === undefined || flags.accept) return [];
    throw new UsageError(`There is no file ${file}. Add --accept with a difference's id to start it.`);
  }
  const text = readText(file);
  try {
    return readAccepted(text);
  } catch (error) {
    throw new UsageError(`${file} is no list of accepted differences: ${(error as Error).message}.`);
  }
}

function saveAccepted(file: string, differences: Accepted[]): void {
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, `${JSON.stringify({ differences }, null, 2)}\n`);
  } catch (error) {
    throw new UsageError(`Cannot write ${file}: ${(error as Error).message}.`);
  }
}

/** Adds differences to the file, in place of any entries that have their ids. */
function accept(
  ids: string[],
  { differences, accepted, play }: Comparison,
  file: string,
  earlier: Accepted[],
): Comparison {
  const known = ["all", ...[...differences, ...accepted].map(({ id }) => id)];
  const unknown = ids.find((id) => !known.includes(id));
  if (unknown !== undefined)
    throw new UsageError(`There is no difference "${unknown}" to accept.${didYouMean(unknown, known)}`);
  const chosen = differences.filter(({ id }) => ids.includes("all") || ids.includes(id));
  const added = chosen.map(({ id, message, old, new: now, replay }) => ({ id, message, old, new: now, replay }));
  const kept = earlier.filter(({ id }) => !added.some((entry) => entry.id === id));
  if (added.length > 0) saveAccepted(file, [...kept, ...added]);
  console.error(`Accepted ${added.length} into ${file}.`);
  return { differences: differences.filter((one) => !chosen.includes(one)), accepted: [...accepted, ...added], play };
}

export async function run(oldPath: string | undefined, flags: Flags<"compare">, newPath?: string): Promise<number> {
  if (oldPath === undefined || newPath === undefined)
    throw new UsageError("Name both sheets, as in: orbwright compare old-sheet my-sheet");
  const [seed, effort] = [readSeed(flags.seed), readEffort(flags.effort)];
  warmThread();
  const [old, next] = [await load(oldPath), await load(newPath)];
  const file = flags.accepted ?? join(next.folder, "accepted.json");
  const earlier = loadAccepted(file, flags);

  const line = progressLine();
  const found = await compareSheets(old.texts, next.texts, {
    seed,
    effort,
    hidden: flags.hidden,
    textInNumbers: flags["text-in-numbers"],
    accepted: { differences: earlier },
    onProgress: ({ share, differences }) => line.show(`Comparing: ${Math.floor(share * 100)}%, ${differences} found`),
  });
  line.clear();
  const comparison = flags.accept ? accept(flags.accept, found, file, earlier) : found;
  console.log(flags.json ? JSON.stringify(comparison, null, 2) : comparisonAsText(comparison, next.paths));
  return comparison.differences.length > 0 ? 1 : 0;
}
