import type { Button } from "../../roll20/markup/index.ts";
import { groupBy } from "../common/group-by.ts";
import { checkDoubleClick } from "../rules/playing/play-lost-update.ts";
import { probeByEditing, probeByReopening } from "../rules/playing/play-stale.ts";
import { placeName } from "../sheet/names.ts";
import { followCards } from "./cards.ts";
import { edit, type Input, press } from "./controls.ts";
import { type Aftermath, namesRead, type Run } from "./run.ts";
import type { Tester } from "./tester.ts";

const mostPairs = 40;
const mostInOrder = 200;

const nameOf = ({ section, name }: Input) => placeName({ section, name: name.toLowerCase() });

/** Reopens when play since the last time has cost as much as an opening does, so a slow one cannot eat the budget. */
async function reopenIfCheap(tester: Tester, run: Run): Promise<void> {
  const since = run.aftermaths.findLastIndex(({ step }) => !step || step.verb === "reopen");
  const [opening, ...others] = run.aftermaths.slice(since);
  const played = others.reduce((sum, { cost }) => sum + cost, 0);
  const [calls, names] = opening ? [opening.calls.length, namesRead(opening).length] : [0, 0];
  const isSmall = tester.controls.inputs.length < 100 && calls < 50 && names < 100;
  if (isSmall || played >= calls / 5 + names / 25) await probeByReopening(tester, run);
}

/** Visits every field and action button. */
export class Tour {
  readonly #tester: Tester;
  readonly #rolls: Map<string, Button>;
  /** For each attribute that a handler reads, a typed field whose edit sets that handler off. */
  readonly #readers = new Map<string, Input>();

  constructor(tester: Tester, rollsByField: Map<string, Button>) {
    this.#tester = tester;
    this.#rolls = rollsByField;
  }

  #isHeard(input: Input): boolean {
    return this.#tester.survey.isHeard(
      edit(input, "", input.section === undefined ? undefined : { section: input.section }),
    );
  }

  #noteReads(input: Input, aftermath: Aftermath): void {
    if (!input.isTyped || aftermath.changes.size < 2) return;
    for (const name of namesRead(aftermath)) {
      const key = name.replace(/^(repeating_[^_]+)_(?:-[^_]+_)?/, "$1:");
      if (!this.#readers.has(key)) this.#readers.set(key, input);
    }
  }

  /** In a hurry, a typed field gets only a number and a blank, and any other only one choice. */
  #valueCount(input: Input, isHurried: boolean): number {
    // A field that nothing listens to and no roll reads can only be found stale.
    const isInert = !this.#isHeard(input) && !this.#rolls.has(nameOf(input));
    if (isInert || (isHurried && !input.isTyped)) return 1;
    return isHurried ? 2 : input.values.length;
  }

  async #visitInput(input: Input, run: Run, isHurried: boolean): Promise<void> {
    const tester = this.#tester;
    const roll = this.#rolls.get(nameOf(input));
    const row = await tester.rowIn(run, input.section, "empty");
    let isPlayed = false;
    const wanted = this.#valueCount(input, isHurried);
    for (const [index, value] of input.values.entries()) {
      // A worker may have put the first value there already, and then the next has to do.
      if (index >= wanted && isPlayed) break;
      const step = edit(input, value, row);
      const aftermath = await tester.take(run, step);
      if (!aftermath) continue;
      tester.count(input);
      const isFirst = !isPlayed;
      isPlayed = true;
      if (isFirst) {
        this.#noteReads(input, aftermath);
        await reopenIfCheap(tester, run);
      }
      // Words typed where a roll wants a number are the player's own mistake.
      const isWorthRolling = !input.isTyped || value === "" || value === "+2";
      if (!roll || !isWorthRolling) continue;
      await tester.take(
        run,
        press(roll, tester.subject.markup, await tester.rowIn(run, roll.section)),
        input.isTyped ? step : undefined,
      );
    }
  }

  async #visitAction(button: Button, run: Run): Promise<void> {
    const tester = this.#tester;
    const row = await tester.rowIn(run, button.section);
    const single = await tester.take(run, press(button, tester.subject.markup, row));
    if (!single) return;
    tester.count(button);
    await followCards(tester, run);
    await reopenIfCheap(tester, run);
    const double = await tester.take(run, { verb: "doubleClick", name: button.name, row, at: button });
    if (double) await checkDoubleClick(tester, run, single);
  }

  /** On a large sheet, one control of each handler comes first, so that even a part of the tour runs all the code. */
  #byHandler(stops: (Input | Button)[]): (Input | Button)[] {
    if (stops.length <= mostInOrder) return stops;
    const { survey, subject } = this.#tester;
    const handlerOf = (stop: Input | Button) => {
      const row = stop.section === undefined ? undefined : { section: stop.section };
      const at = survey.listenerAt("values" in stop ? edit(stop, "", row) : press(stop, subject.markup, row));
      return `${at?.line}:${at?.column}`;
    };
    const groups = [...groupBy(stops, handlerOf).values()];
    const firsts = new Set(groups.flatMap((group) => group.slice(0, 1)));
    return [...firsts, ...stops.filter((stop) => !firsts.has(stop))];
  }

  /** What the workers listen to comes first. The seed picks the start, for a sheet too large to finish. */
  visitAll(share: number): Promise<void> {
    const { controls, proxies, seed, budget } = this.#tester;
    const lively = [...controls.actions, ...proxies, ...controls.inputs.filter((input) => this.#isHeard(input))];
    const start = Math.floor((Math.abs((seed - 1) * 0.618) % 1) * lively.length);
    const stops = [
      ...this.#byHandler([...lively.slice(start), ...lively.slice(0, start)]),
      ...controls.inputs.filter((input) => !this.#isHeard(input)),
    ];
    const spentBefore = budget.spentShare;
    // A control that sets a worker off costs about four times as much as one that does not.
    const weightOf = (count: number) => count + 3 * Math.min(count, lively.length);
    let visited = 0;
    return this.#tester.each(stops, share, (stop, run) => {
      // Spending faster than the tour advances, after a head start, would leave the last controls unplayed.
      const isHurried =
        budget.spentShare - spentBefore >
        (share - spentBefore) * (0.1 + (0.6 * weightOf(visited++)) / weightOf(stops.length));
      return "values" in stop ? this.#visitInput(stop, run, isHurried) : this.#visitAction(stop, run);
    });
  }

  /** Edits each field that a handler reads but nothing listens to, then sets that handler off. */
  visitUnheard(share: number): Promise<void> {
    const tester = this.#tester;
    const pairs = tester.controls.inputs.flatMap((input) => {
      const reader = this.#readers.get(nameOf(input));
      return reader && !this.#isHeard(input) ? [{ input, reader }] : [];
    });
    return tester.each(pairs.slice(0, mostPairs), share, async ({ input, reader }, run) => {
      const [readerRow, row] = [
        await tester.rowIn(run, reader.section, "empty"),
        await tester.rowIn(run, input.section, "empty"),
      ];
      await tester.take(run, edit(reader, reader.values[0] ?? "", readerRow));
      if (await tester.take(run, edit(input, input.values[0] ?? "", row)))
        await probeByEditing(tester, run, reader, readerRow);
    });
  }
}
