// Decides what to play, and for how long. It goes over the sheet in rounds, and returns most to what has most to show.
import { settingChoices } from "../../../roll20/manifest.ts";
import { Budget } from "../../playing/budget.ts";
import type { Counterparts } from "../paired/counterparts.ts";
import { Pair } from "../paired/pair.ts";
import { Chance } from "./chance.ts";
import { type Campaign, type Examiner, Life } from "./life.ts";
import { type Stop, Stops } from "./stops.ts";
import { namesInTables, waitsForName } from "./tables.ts";
import { visit } from "./visit.ts";

interface Brief {
  counterparts: Counterparts;
  judge: Examiner;
  seed: number;
  effort: number;
  textInNumbers: boolean;
  /** Told after each visit about how far play has come, where 1 is the end. */
  onProgress(share: number): void;
}

/**
 * A round has plain entries or odd ones. `stored` opens what OLD has stored so far, and `settings` a new character.
 * `buttons` presses each before any edit, which might put a stale value right. `suspects` visits nothing else.
 */
type Phase = "plain" | "odd" | "stored" | "settings" | "buttons" | "suspects";

/** Each begins with a new character. */
const lives: Phase[][] = [
  ["buttons", "plain", "suspects", "stored", "buttons", "plain"],
  ["settings", "settings", "settings", "odd", "stored", "odd"],
  ["settings", "plain"],
  ["plain", "stored", "plain"],
  ["odd"],
];
/** The first two lives are always played. */
const [leastLives, leastRounds] = [2, 4];
/** The first rounds visit everything, as far as their work goes. A large sheet makes the first one long. */
const work = {
  ofFullRounds: [50_000, 3000, 5000],
  ofButtons: 3000,
  ofNames: 5000,
  ofSuspects: 4000,
  ofShortLives: 2000,
  inAll: 18_000,
  afterFirstRound: 14_000,
};
const visits = { perScript: 100, perStop: 3, perSuspect: 15, perRound: 40 };
const [mostSuspectsPaidFor, mostShortLives] = [8, 10];
const leastNames = 20;
/** With more stops than this, work may run out before the first round does. */
const manyStops = 500;
/** Each endless loop takes seconds to stop. */
const mostHangs = 3;

const weightOf = ({ isSuspect, outcomes }: Stop) => (isSuspect ? 12 : 1) * Math.min(outcomes.size + 1, 6);

export class Player {
  readonly campaign: Campaign;
  readonly #brief: Brief;
  readonly #budget = new Budget(Number.POSITIVE_INFINITY);
  /** The work at which play ends. */
  #end = Number.POSITIVE_INFINITY;
  #visits = 0;
  #wantedVisits = Number.POSITIVE_INFINITY;

  constructor(brief: Brief) {
    const chance = new Chance(brief.seed);
    const stops = new Stops(brief.counterparts, chance, brief.textInNumbers);
    this.#brief = brief;
    this.campaign = { chance, stops, judge: brief.judge, tally: { steps: 0, characters: 0, rounds: 0 }, hangs: [] };
  }

  async play(): Promise<void> {
    const live = (index: number) =>
      this.#withNewCharacter((life) => this.#live(life, lives[index % lives.length] ?? []));
    await live(0);
    const waiting = this.campaign.stops.all.filter(waitsForName);
    await this.#trySuspectsAfresh();
    for (let index = 1; this.#mayPlay() && (index < leastLives || this.#visits < this.#wantedVisits); index++)
      await live(index);
    if (!this.campaign.stops.focus.hasSameScript) await this.#tryNames(waiting);
  }

  /** Each field gets a new character, since a worker seldom fills in what a player has. It is left if no name tells. */
  async #tryNames(waiting: Stop[]): Promise<void> {
    const names = namesInTables(this.#brief.counterparts.old);
    this.#end = this.#endAfter(work.ofNames);
    for (const stop of names.length > 0 ? waiting : []) {
      if (!this.#mayPlay()) return;
      await this.#withNewCharacter(async (life) => {
        const row = await life.rowIn(stop.section);
        for (const [index, name] of names.entries()) {
          if (!this.#mayPlay() || (index >= leastNames && waitsForName(stop))) return;
          await life.use(stop, row, name);
        }
      });
    }
  }

  /** Some code runs only the first time, or only while a field is as it came. */
  async #trySuspectsAfresh(): Promise<void> {
    const { chance, stops } = this.campaign;
    const suspects = stops.all.filter((stop) => stop.isSuspect && stop.kind !== "button" && stops.isLively(stop));
    const [wanted, end] = [
      this.#brief.effort * Math.min(4 * suspects.length, mostShortLives),
      this.#endAfter(work.ofShortLives),
    ];
    for (let count = 0; count < wanted && this.#mayPlay(end); count++)
      await this.#withNewCharacter(async (life) => {
        for (const stop of chance.shuffled(suspects, weightOf).slice(0, 3)) await visit(life, stop, false);
      });
  }

  #withNewCharacter(play: (life: Life) => Promise<void>): Promise<void> {
    const { counterparts, seed } = this.#brief;
    return Pair.of(counterparts, { seed, budget: this.#budget }, async (pair) =>
      play(await Life.begin(this.campaign, pair)),
    );
  }

  #mayPlay(end = this.#end): boolean {
    const { hangs, judge } = this.campaign;
    return hangs.length < mostHangs && judge.hasRoom && this.#budget.spent < Math.min(end, this.#end);
  }

  #endAfter(allowance: number): number {
    return this.#budget.spent + this.#brief.effort * allowance;
  }

  async #live(life: Life, phases: Phase[]): Promise<void> {
    for (const phase of phases) {
      if (life.isOver || !this.#mayPlay()) return;
      if (phase === "buttons") await this.#pressAll(life);
      else if (phase === "suspects") await this.#dwell(life);
      else if (phase === "stored") await life.open();
      else if (phase === "settings") await this.#changeSettings(life);
      else await this.#round(life, phase === "odd");
    }
  }

  async #pressAll(life: Life): Promise<void> {
    const end = this.#endAfter(work.ofButtons);
    for (const stop of this.campaign.stops.buttons)
      if (!life.isOver && this.#mayPlay(end)) await life.use(stop, await life.rowIn(stop.section));
  }

  async #dwell(life: Life): Promise<void> {
    const { chance, stops } = this.campaign;
    const suspects = () => stops.all.filter((stop) => stop.isSuspect && stops.isLively(stop));
    const [wanted, end] = [this.#visitsFor(suspects()), this.#endAfter(work.ofSuspects)];
    for (let count = 0; count < wanted && !life.isOver && this.#mayPlay(end); count++) {
      const [stop] = chance.shuffled(suspects(), weightOf);
      if (stop) await visit(life, stop, chance.oneIn(8));
    }
  }

  #visitsFor({ length }: Stop[]): number {
    return this.#brief.effort * visits.perSuspect * Math.min(length, mostSuspectsPaidFor);
  }

  async #changeSettings(life: Life): Promise<void> {
    const choices = settingChoices(this.#brief.counterparts.old.settings);
    if (choices.every(({ values }) => values.length < 2)) return;
    const chosen = choices.map(({ attribute, values }) => [attribute, this.campaign.chance.pick(values)]);
    await life.open(Object.fromEntries(chosen.filter(([, value]) => value)));
  }

  /** The first round fills everything in before it presses a button, and takes rows away last. */
  #firstRoute(): Stop[] {
    const { chance, stops } = this.campaign;
    const turn = ({ kind }: Stop) => ["field", "button", "drop", "section"].indexOf(kind);
    const route = chance.shuffled(stops.all).sort((a, b) => turn(a) - turn(b));
    const suspects = route.length > manyStops ? route.filter(({ isSuspect }) => isSuspect) : [];
    return [...suspects, ...route];
  }

  #route(): Stop[] {
    const [{ chance, stops, tally }, { effort }] = [this.campaign, this.#brief];
    const lively = stops.all.filter((stop) => stop.visits === 0 || !stop.isPlayed || stops.isLively(stop));
    const suspects = lively.filter(({ isSuspect }) => isSuspect);
    const forScript = stops.focus.hasSameScript ? 0 : visits.perScript * Math.min(lively.length / 5, 1);
    this.#wantedVisits = effort * (forScript + visits.perStop * lively.length) + this.#visitsFor(suspects) / 2;
    if (tally.rounds < work.ofFullRounds.length)
      return chance.shuffled(lively, (stop) => weightOf(stop) * (stop.visits === 0 ? 100 : 1));
    const urn = lively.flatMap((stop) => Array<Stop>(weightOf(stop)).fill(stop));
    const length = 1 + Math.max(Math.min(visits.perRound, this.#wantedVisits / 2), (effort * lively.length) / 2);
    return Array.from({ length }).flatMap(() => chance.pick(suspects[0] && chance.oneIn(3) ? suspects : urn) ?? []);
  }

  async #round(life: Life, isOdd: boolean): Promise<void> {
    const { chance, tally } = this.campaign;
    const route = tally.rounds === 0 ? this.#firstRoute() : this.#route();
    const end = this.#endAfter(work.ofFullRounds[tally.rounds] ?? work.inAll);
    for (const [index, stop] of route.entries()) {
      if (life.isOver || !this.#mayPlay(end)) break;
      await visit(life, stop, isOdd);
      this.#visits++;
      this.#brief.onProgress(this.#shareDone(tally.rounds + index / route.length));
    }
    if (chance.oneIn(2)) await life.take({ verb: "reopen" });
    if (tally.rounds++ === 0)
      this.#end = Math.max(this.#brief.effort * work.inAll, this.#endAfter(work.afterFirstRound));
  }

  /** Play ends when the work is spent, or else when both the rounds and the visits are enough. */
  #shareDone(rounds: number): number {
    const ofVisits = rounds < 1 ? 1 : this.#visits / this.#wantedVisits;
    return Math.max(this.#budget.spent / this.#end, Math.min(ofVisits, rounds / leastRounds));
  }
}
