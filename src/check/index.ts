import { type Finding as AnyFinding, type Flaw, groupFlaws } from "./common/finding.ts";
import { type CheckOptions, checkOptions, oldSheetIn, wantedRules } from "./options.ts";
import { play } from "./plans/index.ts";
import { Tester } from "./playing/tester.ts";
import { foundBy } from "./read.ts";
import type { rules as allRules } from "./rules/index.ts";
import { readSubject } from "./sheet/subject.ts";
import { findLosses } from "./upgrade/losses.ts";

export type { Difference } from "./compare/difference.ts";
export { type CompareOptions, type Comparison, compareSheets } from "./compare/index.ts";
export type { CheckOptions } from "./options.ts";

export interface Finding extends AnyFinding {
  rule: (typeof allRules)[number]["id"];
}

/** A slip that has been seen to stop the worker is reported as that, and not twice. */
function withoutRepeats(linted: Flaw[], others: Flaw[]): Flaw[] {
  const stops = others.filter(({ rule }) => rule === "worker-load" || rule === "play-exception");
  const lines = new Set(stops.map(({ at }) => at?.line));
  return linted.filter(({ at }) => !lines.has(at?.line));
}

/** Finds what will break in Roll20, by reading a built sheet and by playing it in the harness. */
export async function checkSheet(options: CheckOptions): Promise<Finding[]> {
  checkOptions(options);
  const [subject, rules] = [await readSubject(options), wantedRules(options)];
  const found = rules.flatMap((rule) => foundBy(rule, rule.read?.(subject)));
  const linted: Flaw[] = [];
  for (const rule of rules) linted.push(...foundBy(rule, await rule.lint?.(subject)));
  if (options.play ?? true) {
    const tester = new Tester(subject, rules, [...found, ...linted], options);
    const reviews = (await play(tester)) ? rules : [];
    found.push(...tester.flaws, ...reviews.flatMap((rule) => foundBy(rule, rule.review?.(subject, tester.census))));
  }
  const old = oldSheetIn(options);
  const losses = old && (await findLosses(await readSubject(old), subject));
  if (losses) found.push(...rules.flatMap((rule) => foundBy(rule, rule.since?.(subject, losses))));
  return groupFlaws([...found, ...withoutRepeats(linted, found)], subject.files, rules) as Finding[];
}
