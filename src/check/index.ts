import { type Finding, type Flaw, groupFlaws } from "./common/finding.ts";
import { lintingFlaws } from "./linting/index.ts";
import { type CheckOptions, checkOptions, oldSheetIn } from "./options.ts";
import { playingFlaws } from "./playing/index.ts";
import { readingFlaws } from "./reading/index.ts";
import { readSubject } from "./sheet/subject.ts";
import { upgradeFlaws } from "./upgrade/index.ts";

export type { Finding } from "./common/finding.ts";
export type { Difference } from "./compare/difference.ts";
export { type CompareOptions, type Comparison, compareSheets } from "./compare/index.ts";
export type { CheckOptions } from "./options.ts";

/** A slip that has been seen to stop the worker is reported as that, and not twice. */
function withoutRepeats(linted: Flaw[], others: Flaw[]): Flaw[] {
  const stops = others.filter(({ rule }) => rule === "worker-load" || rule === "play-exception");
  const lines = new Set(stops.map(({ at }) => at?.line));
  return linted.filter(({ at }) => !lines.has(at?.line));
}

/** Finds what will break in Roll20, by reading a built sheet and by playing it in the harness. */
export async function checkSheet(options: CheckOptions): Promise<Finding[]> {
  checkOptions(options);
  const { ignore = [], play = true } = options;
  const isWanted = ({ rule }: Pick<Flaw, "rule">) => !ignore.includes(rule);
  const subject = await readSubject(options);
  const read = readingFlaws(subject).filter(isWanted);
  const linted =
    isWanted({ rule: "worker-slip" }) || isWanted({ rule: "worker-misuse" }) ? await lintingFlaws(subject) : [];
  const played = play ? await playingFlaws(subject, read, options) : [];
  const old = oldSheetIn(options);
  const upgraded = old ? await upgradeFlaws(await readSubject(old), subject) : [];
  const found = [...read, ...played, ...upgraded];
  return groupFlaws([...found, ...withoutRepeats(linted, found)], subject.files, ignore);
}
