// A total is stale if something that should change nothing changes it: reopening, or editing a field and editing it back.

import { badValue, quoted } from "../../common/text.ts";
import { edit, type Input } from "../../playing/controls.ts";
import type { Aftermath, Rewrite, Run } from "../../playing/run.ts";
import { shrink } from "../../playing/shrink.ts";
import { describeStep, placeAsCode, type RowHandle, type Step } from "../../playing/steps.ts";
import type { Tester } from "../../playing/tester.ts";
import { placeName } from "../../sheet/names.ts";

const staleId = (name: string): string => `stale ${name}`;

/** The places that these aftermaths leave different from how they found them. */
function netChanges(aftermaths: Aftermath[]): Rewrite[] {
  const net = new Map<string, Rewrite>();
  for (const [name, change] of aftermaths.flatMap(({ changes }) => [...changes])) {
    net.set(name, { ...change, before: net.has(name) ? net.get(name)?.before : change.before });
  }
  const isSame = ({ before = "", after }: Rewrite) => before === after || Number(before) === Number(after);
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
  netChanges(aftermaths.slice(-count)).find(({ place }) => placeName(place) === name);

/** The fewest steps after which reopening changes the place, unless it only puts back a tab or a message. */
async function stepsBeforeReopening(tester: Tester, played: Step[], probe: Step[], name: string) {
  const shows = async (steps: Step[]) => (await tester.replay(steps, (run) => changeIn(run, 1, name))) !== undefined;
  const steps = await shrink([...played, ...probe], shows, tester.spare);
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

async function confirm(tester: Tester, played: Step[], probe: Step[], { place }: Rewrite): Promise<void> {
  const name = placeName(place);
  const isReopening = probe[0]?.verb === "reopen";
  const steps = await (isReopening ? stepsBeforeReopening : stepsBeforeEditing)(tester, played, probe, name);
  if (!steps || !tester.spare.allows()) return;
  // A player may type over a computed field, and the sheet may then compute it again.
  if ([...steps, ...probe].some((step) => step.verb === "set" && step.name.toLowerCase() === place.name)) return;
  const cause = steps.at(-1);
  const until = isReopening ? "the sheet is reopened" : "another field is edited";
  const symptom = {
    rule: "play-stale",
    id: staleId(name),
    at: tester.survey.fieldAt(place),
    message: `${quoted(name)} is out of date after ${describeStep(cause)}, and stays wrong until ${until}. ${remedy(cause)}.`,
    title: `${name} is kept up to date`,
    assertion: `assert.equal(${placeAsCode(place)}, before);`,
  } as const;
  tester.seen.add(`reported ${name}`);
  tester.report(symptom, [...steps, ...probe], { index: steps.length, code: `const before = ${placeAsCode(place)};` });
}

async function probeWith(tester: Tester, run: Run, probe: Step[]): Promise<void> {
  if (!tester.wants("play-stale")) return;
  const played = [...run.steps];
  for (const step of probe) if (!(await tester.take(run, step))) return;
  const isSuspect = ({ place }: Rewrite) =>
    tester.survey.matters(place) &&
    !tester.restless.has(placeName(place)) &&
    !tester.seen.has(staleId(placeName(place)));
  const suspects = netChanges(run.aftermaths.slice(played.length + 1)).filter(isSuspect);
  for (const { place } of suspects) tester.seen.add(staleId(placeName(place)));
  // Totals that go stale together have one cause, so the first that is confirmed stands for the rest.
  const before = tester.flaws.length;
  for (const suspect of suspects.slice(0, 3)) {
    if (tester.flaws.length === before && tester.spare.allows()) await confirm(tester, played, probe, suspect);
  }
}

export async function probeByReopening(tester: Tester, run: Run): Promise<void> {
  const reopen = { verb: "reopen" } as const;
  if (tester.survey.isHeard(reopen)) await probeWith(tester, run, [reopen]);
}

/** Edits a field and edits it back. It must hold its first value already. */
export function probeByEditing(tester: Tester, run: Run, input: Input, row?: RowHandle): Promise<void> {
  const [first = "", last = ""] = [input.values[0], input.values.at(-1)];
  return probeWith(tester, run, [edit(input, last, row), edit(input, first, row)]);
}
