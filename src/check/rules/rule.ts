import type { Fault, Severity } from "../common/finding.ts";
import type { Census } from "../playing/census.ts";
import type { PlayingRule } from "../playing/tester.ts";
import type { Subject } from "../sheet/subject.ts";
import type { Losses } from "../upgrade/losses.ts";

/** A rule finds its faults in any of these ways, or by playing. */
export interface Rule<Id extends string = string> extends PlayingRule {
  id: Id;
  summary: string;
  /** Runs on every build, so it must be quick. */
  read?(subject: Subject): Iterable<Fault>;
  /** Whether `read` looks at the stylesheet. The others are not run again when only that has changed. */
  readsCss?: true;
  lint?(subject: Subject): Promise<Fault[]>;
  /** Reads what the worker did over a whole play. */
  review?(subject: Subject, census: Census): Iterable<Fault>;
  /** Reads what became of a character of an earlier version. */
  since?(subject: Subject, losses: Losses): Iterable<Fault>;
}

type Ways = Omit<Rule, "id" | "severity" | "summary">;

export function rule<Id extends string>(id: Id, severity: Severity, summary: string, ways: Ways = {}): Rule<Id> {
  return { id, severity, summary, ...ways };
}
