import type { Button } from "../../harness/markup/index.ts";
import { edit, type Input, press } from "./controls.ts";
import { checkDoubleClick } from "./double-click.ts";
import type { Player } from "./player.ts";
import { namesRead, type Outcome, type Run } from "./run.ts";
import { probeByEditing, probeByReopening } from "./stale.ts";
import { placeName } from "./steps.ts";

const mostPairs = 40;

const nameOf = ({ section, name }: Input) => placeName({ section, name: name.toLowerCase() });

/** Reopens when play since the last time has cost as much as an opening does, so a slow one cannot eat the budget. */
async function reopenIfCheap(player: Player, run: Run): Promise<void> {
  const since = run.outcomes.findLastIndex(({ step }) => !step || step.verb === "reopen");
  const [opening, ...others] = run.outcomes.slice(since);
  const played = others.reduce((sum, { cost }) => sum + cost, 0);
  const isSmall = player.controls.inputs.length < 100 && (opening?.calls.length ?? 0) < 50;
  if (isSmall || played >= (opening?.calls.length ?? 0) / 5) await probeByReopening(player, run);
}

/** Visits every field and action button. */
export class Tour {
  readonly #player: Player;
  readonly #rolls: Map<string, Button>;
  /** For each attribute that a handler reads, a typed field whose edit sets that handler off. */
  readonly #readers = new Map<string, Input>();

  constructor(player: Player, rollsByField: Map<string, Button>) {
    this.#player = player;
    this.#rolls = rollsByField;
  }

  #isHeard(input: Input): boolean {
    return this.#player.survey.isHeard(
      edit(input, "", input.section === undefined ? undefined : { section: input.section }),
    );
  }

  #noteReads(input: Input, outcome: Outcome): void {
    if (!input.isTyped || outcome.changes.size < 2) return;
    for (const name of namesRead(outcome)) {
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
    const player = this.#player;
    const roll = this.#rolls.get(nameOf(input));
    const row = await player.rowIn(run, input.section, "empty");
    let isPlayed = false;
    const wanted = this.#valueCount(input, isHurried);
    for (const [index, value] of input.values.entries()) {
      // A worker may have put the first value there already, and then the next has to do.
      if (index >= wanted && isPlayed) break;
      const step = edit(input, value, row);
      const outcome = await player.take(run, step);
      if (!outcome) continue;
      player.count(input);
      const isFirst = !isPlayed;
      isPlayed = true;
      if (isFirst) {
        this.#noteReads(input, outcome);
        await reopenIfCheap(player, run);
      }
      // Words typed where a roll wants a number are the player's own mistake.
      const isWorthRolling = !input.isTyped || value === "" || value === "+2";
      if (!roll || !isWorthRolling) continue;
      await player.take(
        run,
        press(roll, player.subject.markup, await player.rowIn(run, roll.section)),
        input.isTyped ? step : undefined,
      );
    }
  }

  async #visitAction(button: Button, run: Run): Promise<void> {
    const player = this.#player;
    const row = await player.rowIn(run, button.section);
    if (!(await player.take(run, press(button, player.subject.markup, row)))) return;
    player.count(button);
    await checkDoubleClick(player, run);
    await reopenIfCheap(player, run);
    await player.take(run, { verb: "doubleClick", name: button.name, row, line: button.line });
  }

  /** What the workers listen to comes first. The seed picks the start, for a sheet too large to finish. */
  visitAll(share: number): Promise<void> {
    const { controls, seed, budget } = this.#player;
    const lively = [...controls.actions, ...controls.inputs.filter((input) => this.#isHeard(input))];
    const start = Math.floor((Math.abs((seed - 1) * 0.618) % 1) * lively.length);
    const stops = [
      ...lively.slice(start),
      ...lively.slice(0, start),
      ...controls.inputs.filter((input) => !this.#isHeard(input)),
    ];
    const spentBefore = budget.spentShare;
    // A control that sets a worker off costs about four times as much as one that does not.
    const weightOf = (count: number) => count + 3 * Math.min(count, lively.length);
    let visited = 0;
    return this.#player.each(stops, share, (stop, run) => {
      // Spending faster than the tour advances, after a head start, would leave the last controls unplayed.
      const isHurried =
        budget.spentShare - spentBefore >
        (share - spentBefore) * (0.1 + (0.6 * weightOf(visited++)) / weightOf(stops.length));
      return "values" in stop ? this.#visitInput(stop, run, isHurried) : this.#visitAction(stop, run);
    });
  }

  /** Edits each field that a handler reads but nothing listens to, then sets that handler off. */
  visitUnheard(share: number): Promise<void> {
    const player = this.#player;
    const pairs = player.controls.inputs.flatMap((input) => {
      const reader = this.#readers.get(nameOf(input));
      return reader && !this.#isHeard(input) ? [{ input, reader }] : [];
    });
    return player.each(pairs.slice(0, mostPairs), share, async ({ input, reader }, run) => {
      const [readerRow, row] = [
        await player.rowIn(run, reader.section, "empty"),
        await player.rowIn(run, input.section, "empty"),
      ];
      await player.take(run, edit(reader, reader.values[0] ?? "", readerRow));
      if (await player.take(run, edit(input, input.values[0] ?? "", row)))
        await probeByEditing(player, run, reader, readerRow);
    });
  }
}
