// Visits every field and action button.
import type { Button } from "../../roll20/markup/index.ts";
import { groupBy } from "../common/group-by.ts";
import type { Names } from "../sheet/names.ts";
import { followCards } from "./cards.ts";
import { isOpening } from "./census.ts";
import type { Input } from "./controls.ts";
import type { Run } from "./run.ts";
import type { Tester } from "./tester.ts";

const mostStopsInFull = 200;
const mostTellingValues = 6;
const longestHandler = 30;

/** Reopens a new character, and later only once play has cost much more than an opening does. */
async function reopenIfCheap(tester: Tester, run: Run): Promise<void> {
  const since = run.aftermaths.findLastIndex(isOpening);
  const [opening, ...others] = run.aftermaths.slice(since);
  const played = others.reduce((sum, { cost }) => sum + cost, 0);
  const isDue = since === 0 || played >= 5 * (opening?.cost ?? 0);
  if (isDue && tester.survey.hears("sheet:opened")) await tester.probe(run, [{ verb: "reopen" }]);
}

export const unnamedChoices = ({ offered }: Input, names: Names): string[] =>
  offered.filter((value) => /^[a-z][\w -]*$/i.test(value) && !names.inCode(value));

/** The values that a handler likeliest gets wrong: choices that it never names, limits, and its own thresholds. */
function tellingValues(input: Input, { subject, survey }: Tester): string[] {
  const { min, max } = input.at.attributes;
  if (input.type !== "number") return unnamedChoices(input, subject.names);
  const line = survey.listenerOf(input)?.line ?? 0;
  const [handler = ""] = subject
    .lines()
    .slice(line - 1, line + longestHandler)
    .join("\n")
    .split(/\n\s*on\(/);
  const thresholds = handler.length < 3000 ? (handler.match(/(?<=[^=][<>]\s*)\d+\b/g) ?? []) : [];
  const isAllowed = (value: string) => !(Number(value) < Number(min) || Number(value) > Number(max));
  return [min ?? "", max ?? "", ...thresholds].filter((value) => /^-?\d{1,2}$/.test(value) && isAllowed(value));
}

async function visitInput(tester: Tester, run: Run, input: Input, isBrief: boolean): Promise<void> {
  const isHeard = tester.survey.listenerOf(input) !== undefined;
  // A field that nothing listens to can only be found stale.
  const wanted = isHeard ? (isBrief ? 2 : Infinity) : 1;
  const telling = isHeard
    ? [...new Set(tellingValues(input, tester))].filter((value) => !input.values.includes(value))
    : [];
  let played = 0;
  for (const value of input.values.toSpliced(1, 0, ...(isBrief ? [] : telling.slice(0, mostTellingValues)))) {
    // A worker may have put a value there already, and then the next has to do.
    if (played < wanted && (await tester.use(run, input, value)) && ++played === 1) await reopenIfCheap(tester, run);
  }
  // A blank that is left behind would be blamed for whatever goes wrong next.
  if (isBrief && input.isTyped && played > 1) await tester.use(run, input);
}

async function visitButton(tester: Tester, run: Run, button: Button): Promise<void> {
  const click = await tester.use(run, button);
  if (!click) return;
  await followCards(tester, run);
  await reopenIfCheap(tester, run);
  const counts = tester.survey.totalsOf(click).some(({ after }) => /^-?\d+$/.test(after));
  const { row } = click.step ?? {};
  if (counts) await tester.take(run, { verb: "doubleClick", name: button.name, row, at: button });
}

/**
 * What the workers listen to comes first. A large sheet has a brief visit first, and one control of each handler before
 * the others, so that even a part of the tour runs all the code. The seed picks the start.
 */
export async function tour(tester: Tester): Promise<void> {
  const { controls, proxies, seed, survey } = tester;
  const unheard = controls.inputs.filter((input) => !survey.listenerOf(input));
  const lively = [...controls.actions, ...proxies, ...controls.inputs.filter((input) => survey.listenerOf(input))];
  const start = Math.floor((Math.abs((seed - 1) * 0.618) % 1) * lively.length);
  const stops = [...lively.slice(start), ...lively.slice(0, start)];
  const visit = (some: (Input | Button)[], isBrief: boolean) =>
    tester.each(some, (stop, run) =>
      "values" in stop ? visitInput(tester, run, stop, isBrief) : visitButton(tester, run, stop),
    );
  if (stops.length <= mostStopsInFull) return visit([...stops, ...unheard], false);
  const groups = groupBy(stops, (stop) => `${survey.listenerOf(stop)?.line}:${survey.listenerOf(stop)?.column}`);
  const firsts = Array.from(groups.values(), ([first]) => first);
  await visit([...new Set([...firsts, ...stops]), ...unheard], true);
  await visit(
    firsts.filter((stop) => "values" in stop),
    false,
  );
}
