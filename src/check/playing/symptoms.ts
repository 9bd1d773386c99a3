import type { SheetError } from "../../harness/api.ts";
import type { RollErrorCause as RollFault } from "../../harness/dice/roll-error.ts";
import type { Rule } from "../finding.ts";
import { causeOf, quoted } from "../text.ts";
import type { Change, Outcome } from "./run.ts";
import { placeAsCode, placeName, type Step } from "./steps.ts";
import type { Survey } from "./survey.ts";

/** A fault as one step shows it. */
export interface Symptom {
  rule: Rule;
  /** The same whenever this fault shows. */
  id: string;
  /** Symptoms of one kind are reported once, with the lines of the others. */
  kind?: string;
  line: number | undefined;
  message: string;
  harmless?: boolean;
  title: string;
  /** A line of a test that fails while the fault is there. */
  assertion: string;
}

const manyWrites = 24;
const rollFixes: Partial<Record<RollFault, string>> = {
  attribute: "Declare it in a hidden input with a default",
  ability: "Mend the name, or add the button",
  syntax: "Mend the formula, or give its fields a numeric default",
};
const noErrors = "assert.deepEqual(sheet.errors, []);";
export const badValue = /\b(?:NaN|undefined)\b|\[object Object\]|^-?Infinity$/;

function workerSymptom(error: SheetError, { step }: Outcome, survey: Survey): Symptom | undefined {
  const cause = causeOf(error);
  const line = error.line ?? survey.listenerLine(step);
  const base = { id: `${error.kind} ${line} ${cause}`, kind: `${error.kind} ${line}`, line, assertion: noErrors };
  switch (error.kind) {
    case "throw":
    case "rejection": {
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
      return { ...base, id: base.kind, rule: "play-runaway", message, title: "the workers come to rest" };
    }
    default:
      return undefined;
  }
}

/** A roll that needs what only a real game has, or an answer that only a player can give, is not the sheet's fault. */
function needsAGame({ fault, message }: SheetError, { queries }: Outcome): boolean {
  const namesAnother = /\{(?:[^}|]*\|(?!max\})|repeating_[^}]*\$\d)/i.test(message);
  if (fault === "attribute" || fault === "ability") return namesAnother;
  return fault === "table" || queries.some(({ initial, options }) => options.length === 0 && !/\d/.test(initial));
}

function rollSymptom(
  error: SheetError,
  outcome: Outcome,
  survey: Survey,
  typed: Step | undefined,
): Symptom | undefined {
  const cause = causeOf(error);
  if (needsAGame(error, outcome) || (error.fault === "template" && survey.isKnownTemplateFault(cause)))
    return undefined;
  const line = error.line ?? outcome.step?.line;
  const base = {
    rule: "play-roll",
    id: `roll ${line}`,
    line,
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

function badValueSymptom({ place, after, writerLine }: Change, { step }: Outcome, survey: Survey): Symptom {
  const line = writerLine() ?? survey.listenerLine(step) ?? survey.fieldLine(place);
  const name = quoted(placeName(place));
  const word = badValue.exec(after)?.[0] ?? "";
  const isShown = survey.isShown(place);
  const fix = word.endsWith("Infinity")
    ? "Guard the division against 0"
    : word === "NaN"
      ? "Read numbers with a fallback, as in Number(text) || 0"
      : "Check that the value exists, and is text, before using it";
  const message = `${name} becomes ${quoted(word)}, ${isShown ? "and the player sees that in the field" : "though no field shows it"}. ${fix}.`;
  const harmless = !isShown || word.endsWith("Infinity");
  const assertion = `assert.ok(!${placeAsCode(place)}?.includes(${JSON.stringify(word)}));`;
  return {
    rule: "play-bad-value",
    id: `bad ${name}`,
    kind: `bad ${line} ${harmless}`,
    line,
    message,
    harmless,
    title: `${placeName(place)} is never ${word}`,
    assertion,
  };
}

function chattySymptom({ step, calls, errors }: Outcome, survey: Survey): Symptom | undefined {
  const writes = calls.filter(({ name }) => name === "setAttrs").length;
  if ((step?.verb !== "set" && step?.verb !== "click") || writes < manyWrites) return undefined;
  if (errors.some(({ kind }) => kind === "runaway")) return undefined;
  const line = survey.listenerLine(step);
  const message = `One ${step.verb === "set" ? "edit of" : "click on"} ${quoted(step.name)} makes ${writes} setAttrs calls, each a trip to Roll20's server, so the sheet lags. Gather the values and write them in one call.`;
  const assertion = `assert.ok(sheet.calls.filter(({ name }) => name === "setAttrs").length < ${manyWrites});`;
  return {
    rule: "play-chatty",
    id: `chatty ${line}`,
    kind: "chatty",
    line,
    message,
    title: "an edit makes few writes",
    assertion,
  };
}

/** What is wrong in an outcome. `typed` is the odd entry that a roll is being tried against. */
export function symptomsOf(outcome: Outcome, survey: Survey, typed?: Step): Symptom[] {
  const failures = outcome.errors.map((error) =>
    error.kind === "roll" ? rollSymptom(error, outcome, survey, typed) : workerSymptom(error, outcome, survey),
  );
  const { step } = outcome;
  // An option may really be called "undefined".
  const isBad = ({ after }: Change) =>
    badValue.test(after) && !(step?.verb === "set" && after.includes(step.value) && badValue.test(step.value));
  const badValues = [...outcome.changes.values()]
    .filter(isBad)
    .map((change) => badValueSymptom(change, outcome, survey));
  return [...failures, ...badValues, chattySymptom(outcome, survey)].filter((symptom) => symptom !== undefined);
}
