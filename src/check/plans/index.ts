// Acts as a player. The rules watch each step, and then make experiments of their own.

import { defaultSettings, settingChoices } from "../../roll20/manifest.ts";
import { type Button, defaultOf } from "../../roll20/markup/index.ts";
import { edit, type Input, nameOf } from "../playing/controls.ts";
import { dropsOn } from "../playing/pages.ts";
import { type Aftermath, nameIn } from "../playing/run.ts";
import { hasHung, type Tester } from "../playing/tester.ts";
import { fieldsBehind } from "../sheet/roll-text.ts";
import { followCards } from "./cards.ts";
import { sweep } from "./sweeps.ts";
import { tour } from "./tour.ts";
import { varyRolls } from "./variations.ts";

const mostRowFields = 12;
const [walks, stepsPerWalk] = [2, 24];
const mostReaders = 8;

/** Opens a new character, and then twice more. Resolves to whether the sheet opens well enough to be played. */
const open = (tester: Tester): Promise<boolean> =>
  tester.begin(async (run) => {
    tester.survey.learn(run.loaded.host.listeners);
    await tester.examine(run);
    await tester.take(run, { verb: "reopen" });
    await tester.take(run, { verb: "reopen" });
    for (const name of run.last.changes.keys()) tester.census.restless.add(name);
    return !hasHung(run);
  });

const pressRolls = (tester: Tester): Promise<void> =>
  tester.each(tester.controls.rolls, async (button, run) => {
    const aftermath = await tester.use(run, button);
    // A roll button that calls a hidden action button is that button, to a player.
    if (aftermath?.calls.length && aftermath.step?.verb === "click") tester.proxies.push(button);
    if (aftermath) await followCards(tester, run);
  });

/** In each section: fills two rows, swaps them and deletes them, looking for totals that still count a deleted row. */
const playRows = (tester: Tester): Promise<void> =>
  tester.each(tester.controls.sections, async (section, run) => {
    if (tester.survey.closedSections.has(section)) {
      const row = await tester.rowIn(run, section);
      return row && run.has(row) && tester.count(section);
    }
    const [gone, kept] = [{ section }, { section }];
    const inputs = tester.controls.inputs.filter((input) => input.section === section);
    const heard = inputs.filter((input) => tester.survey.listenerOf(input));
    const filled = (heard.length > 0 ? heard : inputs.slice(0, 1)).slice(0, mostRowFields);
    for (const row of [gone, kept]) {
      await tester.take(run, { verb: "addRow", row });
      for (const input of filled) await tester.take(run, edit(input, input.values[0] ?? "", row));
    }
    await tester.take(run, { verb: "reorder", row: kept });
    await tester.take(run, { verb: "remove", row: gone });
    const nudged = filled.find((input) => input.type === "number") ?? heard[0];
    const nudge = (input: Input) =>
      [input.values.at(-1), input.values[0]].map((value = "") => edit(input, value, kept));
    if (nudged) await tester.probe(run, nudge(nudged));
    await tester.take(run, { verb: "remove", row: kept });
    if (tester.survey.hears("sheet:opened")) await tester.probe(run, [{ verb: "reopen" }]);
    return tester.count(section);
  });

const dropPages = (tester: Tester): Promise<void> =>
  tester.each(dropsOn(tester.subject), async ({ section, steps }, run) => {
    const row = await tester.rowIn(run, section, "empty");
    for (const step of steps) await tester.take(run, row ? { ...step, row } : step);
    if (run.last.step?.verb === "drop") tester.census.walks.push([...run.steps]);
  });

/** Plays at random, for the faults that take several controls together. */
async function wander(tester: Tester): Promise<void> {
  const actions = [...tester.controls.actions, ...tester.proxies];
  const inputs = tester.controls.inputs.filter(
    (input) => tester.census.reads.has(nameOf(input)) || tester.survey.listenerOf(input),
  );
  const pick = <Item>(items: Item[]) => items[Math.floor(tester.random() * items.length)];
  for (let walk = 0; walk < walks && actions.length + inputs.length > 0 && tester.mayPlay(); walk++) {
    await tester.begin(async (run) => {
      for (let count = 0; count < stepsPerWalk && tester.mayPlay(); count++) {
        const control =
          (tester.random() < 0.35 ? pick(actions) : undefined) ?? pick(inputs) ?? (pick(actions) as Button);
        const row = (await tester.use(run, control, "values" in control ? pick(control.values) : undefined))?.step?.row;
        if (row && tester.random() < 0.1) await tester.take(run, { verb: "remove", row });
      }
      const hasSeveral = ({ calls, placeOf }: Aftermath) => new Set(calls.map((call) => placeOf(call)?.line)).size > 1;
      if (walk === 0 && run.aftermaths.some(hasSeveral)) tester.census.walks.push([...run.steps]);
      if (tester.survey.hears("sheet:opened")) await tester.probe(run, [{ verb: "reopen" }]);
    });
  }
}

/** Opens a character under each other value of each default setting, and uses the controls that read that setting. */
async function playSettings(tester: Tester): Promise<void> {
  const { subject, census, controls } = tester;
  for (const { attribute, values } of settingChoices(subject.settings)) {
    const field = subject.names.referredTo(attribute, undefined);
    const rolls = controls.rolls.filter(
      ({ value, section }) => field && fieldsBehind(value, section, subject.names).has(field),
    );
    const steps = census.log.filter(({ reads }) => reads().has(attribute.toLowerCase())).map(({ step }) => step);
    const readers = steps.flatMap((step) =>
      step?.verb === "click" ? (step.at as Button) : (tester.inputAt(nameIn(step)) ?? []),
    );
    const users = [rolls, [...new Set(readers)]].flatMap((some) => some.slice(0, mostReaders));
    for (const value of values.slice(1)) {
      if (!tester.mayPlay()) return;
      // An empty setting stores nothing, which leaves the field at its own default.
      tester.attrs = {
        ...defaultSettings(subject.settings),
        [attribute]: value || ((field && defaultOf(field)) ?? ""),
      };
      await tester.begin(async (run) => {
        await tester.examine(run);
        for (const control of users) await tester.use(run, control);
      });
      tester.progress.settings++;
    }
  }
}

async function askRules(tester: Tester): Promise<void> {
  for (const rule of tester.rules) {
    tester.allot(1200);
    for await (const proof of rule.ask?.(tester) ?? []) if (tester.isNew(rule, proof)) tester.report(rule, proof);
  }
}

/** Each plan has an allowance of work. The settings come last, since no rule asks about their characters. */
const plans = [
  [pressRolls, 2500],
  [playRows, 1500],
  [dropPages, 600],
  [tour, 5000],
  [sweep, 3500],
  [varyRolls, 1500],
  [wander, 600],
  [askRules, 0],
  [playSettings, 1500],
] as const;

/** Resolves to whether the sheet could be played. */
export async function play(tester: Tester): Promise<boolean> {
  const didOpen = !tester.subject.worker.errors.some(({ kind }) => kind === "runaway") && (await open(tester));
  for (const [plan, work] of didOpen ? plans : []) {
    tester.allot(work);
    await plan(tester);
  }
  tester.finish(didOpen);
  return didOpen;
}
