// Visits every field and action button.
import type { Button } from "../../roll20/markup/index.ts";
import { groupBy } from "../common/group-by.ts";
import type { Names } from "../sheet/names.ts";
import { followCards } from "./cards.ts";
import { isOpening } from "./census.ts";
import type { Input } from "./controls.ts";
import type { Run } from "./run.ts";
import type { Tester } from "./tester.ts";

const mostOfAKind = 6;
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
  const telling = isHeard ? tellingValues(input, tester).filter((value) => !input.values.includes(value)) : [];
  const [first = "", ...others] = input.values;
  const all = [first, ...[...new Set(telling)].slice(0, mostTellingValues), ...others];
  // A blank comes first in a brief visit, or it would be left behind and blamed for whatever goes wrong next.
  const brief = input.isTyped ? ["", first] : [first, ...(input.type === "select" ? telling.slice(0, 2) : [])];
  // A field that nothing listens to can only be found stale. A worker may have put its first value there already.
  const values = isHeard ? (isBrief ? brief : all) : [undefined];
  for (const value of values) {
    if ((await tester.use(run, input, value)) && value === (isHeard ? first : undefined))
      await reopenIfCheap(tester, run);
  }
  tester.count(input);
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
 * A few controls of each handler come first and are visited in full, so that even a part of the tour runs all the code.
 * The seed picks the start.
 */
export function tour(tester: Tester): Promise<void> {
  const { controls, proxies, seed, survey } = tester;
  const lively = [...controls.actions, ...proxies, ...controls.inputs.filter((input) => survey.listenerOf(input))];
  const start = Math.floor((Math.abs((seed - 1) * 0.618) % 1) * lively.length);
  const stops = [...lively.slice(start), ...lively.slice(0, start)];
  const kindOf = (stop: Input | Button) =>
    `${survey.listenerOf(stop)?.line}:${survey.listenerOf(stop)?.column} ${stop.type}`;
  const chosen = new Set([...groupBy(stops, kindOf).values()].flatMap((kind) => kind.slice(0, mostOfAKind)));
  const all = new Set([...stops.filter((stop) => chosen.has(stop)), ...stops, ...controls.inputs]);
  return tester.each([...all], (stop, run) =>
    "values" in stop ? visitInput(tester, run, stop, !chosen.has(stop)) : visitButton(tester, run, stop),
  );
}
