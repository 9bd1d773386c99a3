// What a build runs after every change. It neither lints nor plays.
import { rememberLast } from "../roll20/remember.ts";
import { type Fault, type Finding, type Flaw, groupFlaws } from "./common/finding.ts";
import { type CheckOptions, checkOptions, wantedRules } from "./options.ts";
import type { Rule } from "./rules/rule.ts";
import { readSubject } from "./sheet/subject.ts";

export type { Finding } from "./common/finding.ts";

export const foundBy = ({ id }: Rule, faults: Iterable<Fault> = []): Flaw[] =>
  Array.from(faults, (fault) => ({ ...fault, rule: id }));

/** The faults of the latest sheet, by all of it but its CSS. */
const faultsOf = rememberLast(1, () => new Map<Rule, Flaw[]>());

/** The findings of the quick reading rules alone. */
export async function readSheet(options: CheckOptions): Promise<Finding[]> {
  checkOptions(options);
  const [subject, rules] = [await readSubject(options), wantedRules(options)];
  const known = faultsOf(JSON.stringify({ ...options, css: undefined, legacy: subject.legacy }));
  for (const rule of rules) if (rule.readsCss || !known.has(rule)) known.set(rule, foundBy(rule, rule.read?.(subject)));
  return groupFlaws([...known.values()].flat(), subject.files, rules);
}
