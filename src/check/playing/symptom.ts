import type { ErrorKind } from "../../harness/api.ts";
import type { Control } from "../../roll20/markup/index.ts";
import type { Spot } from "../common/finding.ts";
import { causeOf } from "../common/text.ts";
import type { Place } from "../sheet/names.ts";
import { isChoice } from "../sheet/visibility.ts";
import { madeUpWords } from "./controls.ts";
import type { Claim } from "./printed-test.ts";
import { type Aftermath, nameIn } from "./run.ts";
import { placeAsCode, type Step } from "./steps.ts";
import type { Survey } from "./survey.ts";

/** A fault as playing shows it. Its `assertion` is a line of a test that fails while the fault is there. */
export interface Symptom extends Claim {
  /** The same whenever this fault shows. */
  id: string;
  /** Symptoms of one kind are reported once, with the lines of the others. */
  kind?: string;
  at: Spot | undefined;
  message: string;
  harmless?: boolean;
  /** An endless loop takes seconds to replay, and no assumption is behind it. */
  isEndless?: boolean;
  /** A line of the test that comes before this many last steps. */
  aside?: { code: string; before: number };
}

/** A symptom, with the steps that bring it about. */
export type Proof = Symptom & { steps: Step[] };

export const noErrors = "assert.deepEqual(sheet.errors, []);";
export const forgettingCalls = { code: "sheet.calls.length = 0;", before: 1 };

/** A step's errors of these kinds, each with as much of a symptom as they all share. */
export function errorsIn({ errors, step }: Aftermath, survey: Survey, ...kinds: ErrorKind[]) {
  return errors
    .filter(({ kind }) => kinds.includes(kind))
    .map((error) => {
      const [cause, at] = [causeOf(error), error.line === undefined ? survey.listenerAt(step) : error];
      const [id, kind] = [`${at?.line} ${cause}`, `${at?.line}:${at?.column}`];
      return { error, cause, base: { id, kind, at, assertion: noErrors } };
    });
}

/** Whether these steps leave a blank, a word or a plus sign in a field, where the sheet may fairly want a number. */
export function leavesOddEntry(steps: Step[]): boolean {
  const edits = steps.flatMap((step) => (step.verb === "set" && !isChoice(step.at as Control) ? [step] : []));
  const entries = new Map(edits.map((step) => [nameIn(step), step]));
  return [...entries.values()].some(({ value }) => /^$|^\+/.test(value) || madeUpWords.test(value));
}

/** A test that a place, or what some code gives, is the same after the last few steps as before them, or that it is not. */
export function comparing(title: string, what: Place | string, how: "equal" | "notEqual", before = 1) {
  const code = typeof what === "string" ? what : placeAsCode(what);
  return { title, aside: { code: `const before = ${code};`, before }, assertion: `assert.${how}(${code}, before);` };
}

export const makingCalls = { aside: forgettingCalls, assertion: "assert.notDeepEqual(sheet.calls, []);" };
