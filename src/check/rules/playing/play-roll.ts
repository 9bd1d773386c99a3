import type { SheetError } from "../../../harness/api.ts";
import type { Quirks } from "../../../harness/quirks.ts";
import type { RollErrorCause } from "../../../roll20/dice/roll-error.ts";
import type { Spot } from "../../common/finding.ts";
import { causeOf, quoted } from "../../common/text.ts";
import { madeUpWords } from "../../playing/controls.ts";
import type { Aftermath } from "../../playing/run.ts";
import type { Step } from "../../playing/steps.ts";
import type { Survey } from "../../playing/survey.ts";
import type { Rule } from "../../rules.ts";
import type { Subject } from "../../sheet/subject.ts";
import { badValueSymptoms, rolledBadValue } from "./play-bad-value.ts";
import { lostComputedValues } from "./play-computed.ts";
import { lostWrites } from "./play-lost-write.ts";

/** A fault as one step shows it. */
export interface Symptom {
  rule: Rule;
  /** The same whenever this fault shows. */
  id: string;
  /** Symptoms of one kind are reported once, with the lines of the others. */
  kind?: string;
  at: Spot | undefined;
  message: string;
  harmless?: boolean;
  isEndless?: boolean;
  title: string;
  /** A line of a test that fails while the fault is there. */
  assertion: string;
  /** What the test must assume of Roll20. */
  quirks?: Partial<Quirks>;
}

const manyWrites = 24;
const rollFixes: Partial<Record<RollErrorCause, string>> = {
  attribute: "Declare it in a hidden input with a default",
  ability: "Mend the name, or add the button",
  syntax: "Mend the formula, or give its fields a numeric default",
};
const noErrors = "assert.deepEqual(sheet.errors, []);";

function workerSymptom(error: SheetError, { step }: Aftermath, survey: Survey): Symptom | undefined {
  const cause = causeOf(error);
  const at = error.line === undefined ? survey.listenerAt(step) : error;
  const base = {
    id: `${error.kind} ${at?.line} ${cause}`,
    kind: `${error.kind} ${at?.line}:${at?.column}`,
    at,
    assertion: noErrors,
  };
  switch (error.kind) {
    case "throw":
    case "rejection": {
      // A field for pasting an export into is right to do nothing with a made-up word.
      if (madeUpWords.test(cause) && cause.includes("not valid JSON")) return undefined;
      const message = `A handler throws ${cause}, so it stops midway and its fields are left as they were. Mend the code at this line.`;
      return { ...base, rule: "play-exception", message, title: "no handler throws" };
    }
    case "no-character": {
      const message = `${cause}. The call is lost, or lands on another character. Make it straight from an event's handler or a callback: not at the top level, nor after a timer or a promise.`;
      // A read that never answers as the worker loads is usually dead code, since the handlers do the same work.
      const harmless = /getAttrs|getSectionIDs/.test(cause) && survey.loadErrors.has(error.message);
      return { ...base, rule: "play-no-character", message, harmless, title: "every call has a character" };
    }
    case "runaway": {
      const message = `${cause}. The sheet hangs. End the loop, or write only values that differ, with { silent: true }.`;
      return {
        ...base,
        id: base.kind,
        rule: "play-runaway",
        isEndless: error.limit === "milliseconds",
        message,
        title: "the workers come to rest",
      };
    }
    default:
      return undefined;
  }
}

/** A roll that needs what only a real game has, or an answer that only a player can give, is not the sheet's fault. */
function needsAGame({ fault, message }: SheetError, { queries, step }: Aftermath): boolean {
  const namesAnother = /\{(?:[^}|]*\|(?!max\})|repeating_[^}]*\$\d)/i.test(message);
  const namesItself =
    /%\{(?:-Character\d+|Character 1)\|(?!repeating_[^}]*\$)/.test(message) || step?.verb === "clickCard";
  if (fault === "ability") return namesAnother && !namesItself;
  if (fault === "attribute") return namesAnother;
  return fault === "table" || queries.some(({ initial, options }) => options.length === 0 && !/\d/.test(initial));
}

function rollSymptom(
  error: SheetError,
  aftermath: Aftermath,
  survey: Survey,
  typed: Step | undefined,
): Symptom | undefined {
  const cause = causeOf(error);
  if (needsAGame(error, aftermath) || survey.explains(error, aftermath.step?.at)) return undefined;
  const at = error.line === undefined ? aftermath.step?.at : error;
  const base = {
    rule: "play-roll",
    id: `roll ${at?.line}`,
    at,
    title: "the roll goes through",
    assertion: noErrors,
  } as const;
  if (typed?.verb === "set" && error.fault === "syntax") {
    const entry = typed.value === "" ? "is left blank" : `holds ${quoted(typed.value)}`;
    const message = `A roll fails when ${quoted(typed.name)} ${entry}, and nothing reaches chat. Roll a hidden attribute that a worker keeps as a number.`;
    return { ...base, kind: `typed ${typed.value}`, message };
  }
  const fix = error.fault ? (rollFixes[error.fault] ?? "Mend the roll") : "Call finishRoll on every path";
  return {
    ...base,
    kind: error.fault === "syntax" ? cause.replace(/^Cannot roll ".*?": |, but found .*/g, "") : cause,
    message: `A roll fails: ${cause}. No result reaches chat. ${fix}.`,
  };
}

function chattySymptom({ step, calls, errors }: Aftermath, survey: Survey): Symptom | undefined {
  const writes = calls.filter(({ name }) => name === "setAttrs").length;
  if ((step?.verb !== "set" && step?.verb !== "click") || writes < manyWrites) return undefined;
  if (errors.some(({ kind }) => kind === "runaway")) return undefined;
  const at = survey.listenerAt(step);
  const message = `One ${step.verb === "set" ? "edit of" : "click on"} ${quoted(step.name)} makes ${writes} setAttrs calls, each a trip to Roll20's server, so the sheet lags. Gather the values and write them in one call.`;
  const assertion = `assert.ok(sheet.calls.filter(({ name }) => name === "setAttrs").length < ${manyWrites});`;
  return {
    rule: "play-chatty",
    id: `chatty ${at?.line}`,
    kind: "chatty",
    at,
    message,
    title: "an edit makes few writes",
    assertion,
  };
}

/** What is wrong in an aftermath. `typed` is the odd entry that a roll is being tried against. */
export function symptomsOf(aftermath: Aftermath, subject: Subject, survey: Survey, typed?: Step): Symptom[] {
  const rolled = rolledBadValue(aftermath);
  const failures = aftermath.errors.map((error) => {
    if (error.kind !== "roll") return workerSymptom(error, aftermath, survey);
    // A roll that fails for a NaN is that NaN's finding.
    return rolled || /\bNaN\b/.test(error.message) ? undefined : rollSymptom(error, aftermath, survey, typed);
  });
  return [
    ...failures,
    ...badValueSymptoms(aftermath, survey),
    rolled,
    ...lostWrites(aftermath, subject),
    ...lostComputedValues(aftermath, subject),
    chattySymptom(aftermath, survey),
  ].filter((symptom) => symptom !== undefined);
}
