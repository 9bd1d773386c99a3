// Uses every field and action button once, which shows what each of them reads and writes.
import type { Button } from "../../roll20/markup/index.ts";
import { isOpening } from "../playing/census.ts";
import type { Input } from "../playing/controls.ts";
import type { Run } from "../playing/run.ts";
import type { Tester } from "../playing/tester.ts";
import { followCards } from "./cards.ts";

/** Reopens a new character, and later only once play has cost much more than an opening does. */
async function reopenIfCheap(tester: Tester, run: Run): Promise<void> {
  const since = run.aftermaths.findLastIndex(isOpening);
  const [opening, ...others] = run.aftermaths.slice(since);
  const played = others.reduce((sum, { cost }) => sum + cost, 0);
  const isDue = since === 0 || played >= 5 * (opening?.cost ?? 0);
  if (isDue && tester.survey.hears("sheet:opened")) await tester.probe(run, [{ verb: "reopen" }]);
}

async function visit(tester: Tester, run: Run, control: Input | Button, isBrief: boolean): Promise<void> {
  // A field that will not be swept gets its blank here. It comes first, or it would be left behind and blamed for whatever goes wrong next.
  if (isBrief && "values" in control && control.values.includes("") && tester.survey.listenerOf(control))
    await tester.use(run, control, "");
  const use = await tester.use(run, control);
  if (!use) return;
  await followCards(tester, run);
  await reopenIfCheap(tester, run);
  const counts = tester.survey.totalsOf(use).some(({ after }) => /^-?\d+$/.test(after));
  if (counts && use.step?.verb === "click") await tester.take(run, { ...use.step, verb: "doubleClick" });
}

/** A few controls of each handler come first, so that even a part of the tour runs all the code. The seed picks the start. */
export function tour(tester: Tester): Promise<void> {
  const { controls, proxies, seed, survey } = tester;
  const lively = [...controls.actions, ...proxies, ...controls.inputs.filter((input) => survey.listenerOf(input))];
  const start = Math.floor((Math.abs((seed - 1) * 0.618) % 1) * lively.length);
  const stops = [...lively.slice(start), ...lively.slice(0, start)];
  const few = new Set(survey.fewOfEachHandler(stops));
  const all = new Set([...few, ...stops, ...controls.inputs]);
  return tester.each([...all], (stop, run) => visit(tester, run, stop, !few.has(stop)));
}
