// Asks of every total whether it is the same in whatever order its inputs were entered. It is stale if something
// that should change nothing changes it: reopening, or editing a field and editing it back.

import { badValue, quoted } from "../../common/text.ts";
import type { Probe } from "../../playing/census.ts";
import { edit } from "../../playing/controls.ts";
import { type Aftermath, nameIn, type Rewrite, type Run } from "../../playing/run.ts";
import { shrink } from "../../playing/shrink.ts";
import { describeStep, type Step } from "../../playing/steps.ts";
import { comparing, leavesOddEntry, type Proof } from "../../playing/symptom.ts";
import type { Tester } from "../../playing/tester.ts";
import { type Place, placeName } from "../../sheet/names.ts";
import { rule } from "../rule.ts";

const mostSuspects = 10;

/** The places that these aftermaths leave different from how they found them. */
function netChanges(aftermaths: Aftermath[]): Rewrite[] {
  const net = new Map<string, Rewrite>();
  for (const [name, change] of aftermaths.flatMap(({ changes }) => [...changes])) {
    net.set(name, { ...change, before: net.has(name) ? net.get(name)?.before : change.before });
  }
  // Roll20 gives a row's id in either case.
  const isSame = ({ before = "", after }: Rewrite) =>
    before.toLowerCase() === after.toLowerCase() || Number(before) === Number(after);
  return [...net.values()].filter((change) => !isSame(change) && !badValue.test(`${change.before} ${change.after}`));
}

function remedy(step: Step | undefined): string {
  if (step?.verb === "remove") return `Recompute it on "remove:repeating_${step.row.section}"`;
  if (step?.verb !== "set") return "Recompute it once what it depends on is written";
  const event = `change:${step.row ? `repeating_${step.row.section}:` : ""}${step.name.toLowerCase()}`;
  return `Recompute it on ${quoted(event)}`;
}

/** What the last `count` steps of a run did to a place. */
const changeIn = ({ aftermaths }: Run, count: number, name: string) =>
  netChanges(aftermaths.slice(-count)).find((change) => change.name === name);

/** The fewest steps after which reopening changes the place, unless it only puts back a tab or a message. */
async function stepsBeforeReopening(tester: Tester, played: Step[], probe: Step[], name: string) {
  const steps = await tester.shorten([...played, ...probe], (run) => changeIn(run, 1, name));
  const isReset = await tester.replay(steps, (run) => {
    const fresh =
      run.aftermaths[0]?.changes.get(name)?.after ??
      run.aftermaths.find(({ changes }) => changes.has(name))?.changes.get(name)?.before;
    const wasJustWritten = steps.length > 1 && run.aftermaths.at(-2)?.changes.has(name) === true;
    return wasJustWritten && changeIn(run, 1, name)?.after === fresh;
  });
  return isReset === false ? steps.slice(0, -1) : undefined;
}

/** The fewest steps after which the probe changes the place, though it leaves its own field as it was. */
async function stepsBeforeEditing(tester: Tester, played: Step[], probe: Step[], name: string) {
  const shows = (run: Run) => changeIn(run, probe.length, name) && !changeIn(run, probe.length, nameIn(probe[0]) ?? "");
  const isShown = async (steps: Step[]) => Boolean(await tester.replay([...steps, ...probe.slice(1)], shows));
  const steps = [...played, probe[0] as Step];
  return (await isShown(steps)) ? (await shrink(steps, isShown, tester.spare)).slice(0, -1) : undefined;
}

/** Why a probe changes a place, or nothing if that may be meant. */
function diagnose(tester: Tester, before: Step[], probe: Step[], name: string): Promise<string | undefined> {
  const [cause, nudge] = [before.at(-1), probe[0] as Step];
  const [reader, isEditable] = [tester.inputAt(nameIn(nudge)), tester.inputAt(name) !== undefined];
  return tester.replay([...before, ...probe], async (run) => {
    const gain = (change = changeIn(run, probe.length, name)) => Number(change?.after) - Number(change?.before);
    const isOwn =
      cause?.verb === "set" && nudge.verb === "set" && nameIn(cause) === nameIn(nudge) && cause.row === nudge.row;
    if (isOwn) {
      // A number that is typed in may be meant to be added to a running total.
      const [first, isRunning] = [gain(), reader?.isTyped && run.last.reads().has(name)];
      const drifts = !isEditable && !isRunning && (await run.takeAll(probe)) && gain() === first;
      return drifts
        ? `moves on whenever ${quoted(nudge.name)} is changed and changed back, so it drifts. Work it out afresh each time`
        : undefined;
    }
    // In a field that players edit too, a preset or a text is not meant to be kept up.
    if (nudge.verb === "set" && isEditable && (!reader?.isTyped || Number.isNaN(gain())) && cause?.verb === "set")
      return undefined;
    if (nudge.verb === "set" && run.aftermaths.at(-1 - probe.length)?.changes.has(name))
      return `is worked out one way after ${describeStep(cause)} and another after ${describeStep(nudge)}, so it depends on which came last. Work it out from the same values each time`;
    const until = nudge.verb === "reopen" ? "the sheet is reopened" : "another field is edited";
    const advice =
      nudge.verb === "echo" ? `Its listener never hears the silent write of ${quoted(nudge.name)}` : remedy(cause);
    return `is out of date after ${describeStep(cause)}, and stays wrong until ${until}. ${advice}`;
  });
}

async function confirm(tester: Tester, { played, steps: probe }: Probe, place: Place): Promise<Proof | undefined> {
  const [name, { verb } = {}] = [placeName(place), probe[0]];
  const before = await (verb === "reopen" ? stepsBeforeReopening : stepsBeforeEditing)(tester, played, probe, name);
  // A player may type over a computed field, and the sheet may then compute it again.
  if (!before || [...before, ...probe].some((step) => step.verb === "set" && nameIn(step) === name)) return undefined;
  // A handler may fairly wait for a blank to be filled in.
  const why = !leavesOddEntry(before) && (await diagnose(tester, before, probe, name));
  if (!why) return undefined;
  const test = comparing(`${name} is kept up to date`, place, "equal", probe.length);
  const handler = tester.survey.listenerAt(probe[0]);
  const [at, kind] = [tester.survey.fieldAt(place) ?? handler, tester.survey.likenessOf(handler) + before.at(-1)?.verb];
  return { id: name, kind, at, message: `${quoted(name)} ${why}.`, steps: [...before, ...probe], ...test };
}

/** A sum that follows the only row of its section, and stays as it is when that row is deleted. */
async function* lastRowKept(tester: Tester): AsyncGenerator<Proof> {
  for (const { input, sumsRows, edits } of tester.census.sweeps) {
    const total = edits.flatMap((one) => tester.survey.totalsOf(one)).find(({ place }) => !place.section);
    const row = { section: input.section ?? "" };
    if (!total || !sumsRows || tester.survey.closedSections.has(row.section)) continue;
    const entries = [input.values.at(-1), input.values[0]].map((value = "") => edit(input, value, row));
    const removal: Step = { verb: "remove", row };
    const steps: Step[] = [{ verb: "addRow", row }, ...entries, removal];
    const isKept = ({ aftermaths, last }: Run) =>
      aftermaths.at(-2)?.changes.has(total.name) && !last.writes().has(total.name);
    const wasSeen = tester.census.log.some(
      (one) => one.step?.verb === "remove" && one.step.row.section === row.section && !one.writes().has(total.name),
    );
    if (!wasSeen || !(await tester.replay(steps, isKept))) continue;
    const message = `${quoted(total.name)} is out of date after ${describeStep(removal)}, and still counts that row. ${remedy(removal)}, even when no row is left.`;
    const test = comparing(`${total.name} forgets a deleted row`, total.place, "notEqual");
    yield {
      id: total.name,
      kind: "last row",
      at: tester.survey.fieldAt(total.place) ?? total.writer(),
      message,
      steps,
      ...test,
    };
  }
}

/** For each listener that a silent write passes by, the event that it would have heard. */
function unheardWrites({ census, survey }: Tester): Probe[] {
  const probes = [...census.writes].flatMap(([name, { place, after }]) => {
    const value = after?.changes.get(name)?.after;
    const row = place.section === undefined ? undefined : after?.step?.row;
    if (!after || value === undefined || row?.section !== place.section) return [];
    const echo: Step = { verb: "echo", name: place.name, value, row };
    const line = survey.listenerAt({ ...echo, verb: "set" })?.line;
    const wasHeard = !line || after.calls.some((call) => after.placeOf(call)?.line === line);
    return wasHeard || !Object(after.writes().get(name)?.call.args[1]).silent
      ? []
      : { played: after.history(), steps: [echo], aftermaths: [] };
  });
  return probes.slice(0, mostSuspects);
}

export default rule("play-stale", "warning", "A value that is out of date until something else happens", {
  async *ask(tester) {
    const { census, survey, spare } = tester;
    for (const probe of unheardWrites(tester)) {
      await tester.replay([...probe.played, ...probe.steps], ({ last }) =>
        census.probes.push({ ...probe, aftermaths: [last] }),
      );
    }
    const tried = new Set(census.restless);
    spare.renew(2000);
    for (const probe of census.probes) {
      // A notice that the next event clears is no total.
      const isSuspect = ({ place, name, after }: Rewrite) =>
        survey.matters(place) && after !== "" && !tried.has(name) && name !== nameIn(probe.steps[0]);
      const suspects = netChanges(probe.aftermaths).filter(isSuspect);
      for (const { name } of suspects) tried.add(name);
      // Totals that go stale together have one cause, so the first that is confirmed stands for the rest.
      for (const { place } of suspects.slice(0, 3)) {
        const proof = spare.allows() && (await confirm(tester, probe, place));
        if (!proof || !spare.allows()) continue;
        yield proof;
        break;
      }
    }
    yield* lastRowKept(tester);
  },
});
