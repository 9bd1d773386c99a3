// A total is stale if something that should change nothing changes it: reopening, or editing a field and editing it back.
import { quoted } from "../text.ts";
import { edit, type Input } from "./controls.ts";
import type { Player } from "./player.ts";
import type { Change, Outcome, Run } from "./run.ts";
import { shrink } from "./shrink.ts";
import { placeAsCode, placeName, type RowHandle, type Step } from "./steps.ts";
import { badValue } from "./symptoms.ts";

export const staleId = (name: string): string => `stale ${name}`;

/** The places that these outcomes leave different from how they found them. */
function netChanges(outcomes: Outcome[]): Change[] {
  const net = new Map<string, Change>();
  for (const [name, change] of outcomes.flatMap(({ changes }) => [...changes])) {
    net.set(name, { ...change, before: net.has(name) ? net.get(name)?.before : change.before });
  }
  const isSame = ({ before = "", after }: Change) => before === after || Number(before) === Number(after);
  return [...net.values()].filter((change) => !isSame(change) && !badValue.test(`${change.before} ${change.after}`));
}

const describe = (step: Step | undefined): string => {
  if (!step) return "the first opening";
  if (step.verb === "set") return `an edit of ${quoted(step.name)}`;
  if ("name" in step) return `a click on ${quoted(step.name)}`;
  return step.verb === "remove" ? `the removal of a row of ${quoted(step.row.section)}` : "a change to the rows";
};

function remedy(step: Step | undefined): string {
  if (step?.verb === "remove") return `Recompute it on "remove:repeating_${step.row.section}"`;
  if (step?.verb !== "set") return "Recompute it once what it depends on is written";
  const event = `change:${step.row ? `repeating_${step.row.section}:` : ""}${step.name.toLowerCase()}`;
  return `Recompute it on ${quoted(event)}`;
}

/** What the last `count` steps of a run did to a place. */
const changeIn = ({ outcomes }: Run, count: number, name: string) =>
  netChanges(outcomes.slice(-count)).find(({ place }) => placeName(place) === name);

/** The fewest steps after which reopening changes the place, unless it only puts back a tab or a message. */
async function stepsBeforeReopening(player: Player, played: Step[], probe: Step[], name: string) {
  const shows = async (steps: Step[]) => (await player.replay(steps, (run) => changeIn(run, 1, name))) !== undefined;
  const steps = await shrink([...played, ...probe], shows, player.spare);
  const isReset = await player.replay(steps, (run) => {
    const fresh =
      run.outcomes[0]?.changes.get(name)?.after ??
      run.outcomes.find(({ changes }) => changes.has(name))?.changes.get(name)?.before;
    const wasJustWritten = steps.length > 1 && run.outcomes.at(-2)?.changes.has(name) === true;
    return wasJustWritten && changeIn(run, 1, name)?.after === fresh;
  });
  return isReset === false ? steps.slice(0, -1) : undefined;
}

/** The fewest steps whose last leaves the place alone, and yet is the reason that the probe changes it. */
async function stepsBeforeEditing(player: Player, played: Step[], probe: Step[], name: string) {
  const isLate = (run: Run) =>
    changeIn(run, probe.length, name) !== undefined && !run.outcomes.at(-1 - probe.length)?.changes.has(name);
  const isSteady = (run: Run) => changeIn(run, probe.length, name) === undefined;
  const shows = async (steps: Step[]) =>
    (await player.replay([...steps, ...probe], isLate)) === true &&
    (await player.replay([...steps.slice(0, -1), ...probe], isSteady)) === true;
  return (await shows(played)) ? shrink(played, shows, player.spare) : undefined;
}

async function confirm(player: Player, played: Step[], probe: Step[], { place }: Change): Promise<void> {
  const name = placeName(place);
  const isReopening = probe[0]?.verb === "reopen";
  const steps = await (isReopening ? stepsBeforeReopening : stepsBeforeEditing)(player, played, probe, name);
  if (!steps || !player.spare.allows()) return;
  // A player may type over a computed field, and the sheet may then compute it again.
  if ([...steps, ...probe].some((step) => step.verb === "set" && step.name.toLowerCase() === place.name)) return;
  const cause = steps.at(-1);
  const until = isReopening ? "the sheet is reopened" : "another field is edited";
  const symptom = {
    rule: "play-stale",
    id: staleId(name),
    line: player.survey.fieldLine(place),
    message: `${quoted(name)} is out of date after ${describe(cause)}, and stays wrong until ${until}. ${remedy(cause)}.`,
    title: `${name} is kept up to date`,
    assertion: `assert.equal(${placeAsCode(place)}, before);`,
  } as const;
  player.report(symptom, [...steps, ...probe], { index: steps.length, code: `const before = ${placeAsCode(place)};` });
}

async function probeWith(player: Player, run: Run, probe: Step[]): Promise<void> {
  if (!player.wants("play-stale")) return;
  const played = [...run.steps];
  for (const step of probe) if (!(await player.take(run, step))) return;
  const isSuspect = ({ place }: Change) => player.survey.matters(place) && !player.seen.has(staleId(placeName(place)));
  const suspects = netChanges(run.outcomes.slice(played.length + 1)).filter(isSuspect);
  for (const { place } of suspects) player.seen.add(staleId(placeName(place)));
  // Totals that go stale together have one cause, so the first that is confirmed stands for the rest.
  const before = player.faults.length;
  for (const suspect of suspects.slice(0, 3)) {
    if (player.faults.length === before && player.spare.allows()) await confirm(player, played, probe, suspect);
  }
}

export async function probeByReopening(player: Player, run: Run): Promise<void> {
  const reopen = { verb: "reopen" } as const;
  if (player.survey.isHeard(reopen)) await probeWith(player, run, [reopen]);
}

/** Edits a field and edits it back. It must hold its first value already. */
export function probeByEditing(player: Player, run: Run, input: Input, row?: RowHandle): Promise<void> {
  const [first = "", last = ""] = [input.values[0], input.values.at(-1)];
  return probeWith(player, run, [edit(input, last, row), edit(input, first, row)]);
}
