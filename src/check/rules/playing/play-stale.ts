// Asks of every total whether it is the same in whatever order its inputs were entered. It is stale if something
// that should change nothing changes it: reopening, or editing a field and editing it back.

import { isDeepStrictEqual } from "node:util";
import { groupBy } from "../../common/group-by.ts";
import { badValue, quoted } from "../../common/text.ts";
import type { Probe } from "../../playing/census.ts";
import type { Input } from "../../playing/controls.ts";
import type { Aftermath, Rewrite, Run } from "../../playing/run.ts";
import { nameIn } from "../../playing/run.ts";
import { shrink } from "../../playing/shrink.ts";
import { describeStep, placeAsCode, type Step } from "../../playing/steps.ts";
import { comparing, leavesOddEntry, type Proof } from "../../playing/symptom.ts";
import { nameOf, type Tester } from "../../playing/tester.ts";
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

/** The fewest steps whose last leaves the place alone, and yet is the reason that the probe changes it. */
async function stepsBeforeEditing(tester: Tester, played: Step[], probe: Step[], name: string) {
  const isLate = (run: Run) =>
    changeIn(run, probe.length, name) !== undefined && !run.aftermaths.at(-1 - probe.length)?.changes.has(name);
  const isSteady = (run: Run) => changeIn(run, probe.length, name) === undefined;
  const shows = async (steps: Step[]) =>
    (await tester.replay([...steps, ...probe], isLate)) === true &&
    (await tester.replay([...steps.slice(0, -1), ...probe], isSteady)) === true;
  return (await shows(played)) ? shrink(played, shows, tester.spare) : undefined;
}

async function confirm(tester: Tester, { played, steps: probe }: Probe, place: Place): Promise<Proof | undefined> {
  const [name, { verb } = {}] = [placeName(place), probe[0]];
  const before = await (verb === "reopen" ? stepsBeforeReopening : stepsBeforeEditing)(tester, played, probe, name);
  // A player may type over a computed field, and the sheet may then compute it again.
  if (!before || [...before, ...probe].some((step) => step.verb === "set" && nameIn(step) === name)) return undefined;
  // A handler may fairly wait for a blank to be filled in.
  if (leavesOddEntry(before)) return undefined;
  const cause = before.at(-1);
  const until = verb === "reopen" ? "the sheet is reopened" : "another field is edited";
  const advice =
    verb === "echo" ? `Its listener never hears the silent write of ${quoted(nameIn(probe[0]) ?? "")}` : remedy(cause);
  const message = `${quoted(name)} is out of date after ${describeStep(cause)}, and stays wrong until ${until}. ${advice}.`;
  const test = { title: `${name} is kept up to date`, ...comparing(placeAsCode(place), "equal", probe.length) };
  return { id: name, at: tester.survey.fieldAt(place), message, steps: [...before, ...probe], ...test };
}

/**
 * Pairs each edit that works a total out with the inputs that change what it reads, and yet neither set its handler
 * off nor write that total.
 */
function* suspectPairs(tester: Tester): Generator<[reader: Input, suspects: Input[]]> {
  const edits = tester.edits();
  const changed = edits.flatMap(([input, all]) =>
    all.flatMap(({ changes }) => [...changes.keys()].map((name) => ({ name, input, all }))),
  );
  const changers = groupBy(changed, ({ name }) => name);
  const covered = new Set<string>();
  for (const [reader, own] of edits) {
    const names = own.flatMap((one) => tester.survey.totalsOf(one)).map(({ name }) => name);
    // A choice that fills other inputs in is a preset, which is not meant to be kept up.
    const totals = [...new Set(names)].filter((name) => reader.isTyped || !tester.inputAt(name));
    if (totals.every((total) => covered.has(total))) continue;
    for (const total of totals) covered.add(total);
    const suspects = [...own[0].reads()].flatMap(([name, { call }]) => {
      const runsIt = ({ calls, placeOf, writes }: Aftermath) =>
        calls.some((other) => isDeepStrictEqual(placeOf(other), own[0].placeOf(call))) ||
        totals.every((total) => writes().has(total));
      return changers.get(name)?.flatMap(({ input, all }) => (all.some(runsIt) ? [] : input)) ?? [];
    });
    const inputs = [...new Set(suspects)].filter((input) => !totals.includes(nameOf(input)));
    if (inputs.length > 0) yield [reader, inputs.slice(0, mostSuspects)];
  }
}

/** Enters the reader and then the suspects, which is the order that leaves a total behind. Resolves to whether it did. */
async function enterLate(tester: Tester, run: Run, reader: Input, suspects: Input[]): Promise<boolean> {
  const row = (await tester.use(run, reader))?.step?.row;
  for (const suspect of suspects) await tester.use(run, suspect);
  await tester.nudge(run, reader, row);
  return netChanges(run.aftermaths.slice(-2)).length > 0;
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
    const pairs: [Input, Input][] = [];
    await tester.each([...suspectPairs(tester)], async ([reader, suspects], run) => {
      const isLate = await enterLate(tester, run, reader, suspects);
      if (!isLate || suspects.length === 1) return;
      // A probe is confirmed by its last step, so each suspect has to come last once.
      census.probes.pop();
      pairs.push(...suspects.map((suspect): [Input, Input] => [reader, suspect]));
    });
    await tester.each(pairs, ([reader, suspect], run) => enterLate(tester, run, reader, [suspect]));
    for (const probe of unheardWrites(tester)) {
      await tester.replay([...probe.played, ...probe.steps], ({ last }) =>
        census.probes.push({ ...probe, aftermaths: [last] }),
      );
    }
    const tried = new Set(census.restless);
    spare.renew(2000);
    for (const probe of census.probes) {
      const suspects = netChanges(probe.aftermaths).filter(
        ({ place, name }) => survey.matters(place) && !tried.has(name),
      );
      for (const { name } of suspects) tried.add(name);
      // Totals that go stale together have one cause, so the first that is confirmed stands for the rest.
      for (const { place } of suspects.slice(0, 3)) {
        const proof = spare.allows() && (await confirm(tester, probe, place));
        if (!proof || !spare.allows()) continue;
        yield proof;
        break;
      }
    }
  },
});
