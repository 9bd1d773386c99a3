// Decides what to play. It goes over the sheet in rounds, and returns most often to what has most to show.
import { buttonsOn } from "../../../harness/chat/buttons.ts";
import { settingChoices } from "../../../roll20/manifest.ts";
import type { RowHandle, Step } from "../../playing/steps.ts";
import { closedSections } from "../../sheet/visibility.ts";
import type { Counterparts } from "../paired/counterparts.ts";
import type { Move } from "../paired/moves.ts";
import { Pair } from "../paired/pair.ts";
import type { World } from "../paired/side.ts";
import { Chance } from "./chance.ts";
import { isWords } from "./entries.ts";
import { type Stop, Stops } from "./stops.ts";

interface Brief {
  counterparts: Counterparts;
  world: World;
  effort: number;
  textInNumbers: boolean;
  judge: {
    hasRoom: boolean;
    numbersFields: Set<string>;
    examine(pair: Pair, fieldsBehind: (place: string) => Set<string>): Promise<void>;
  };
  /** Told after each visit about how far play has come, where 1 is the end. */
  onProgress(share: number): void;
}

/**
 * A round has plain entries or odd ones. `stored` opens what OLD has stored so far, and `settings` a new character.
 * `buttons` presses each before any edit, which might put a stale value right.
 */
type Phase = "plain" | "odd" | "stored" | "settings" | "buttons";

/** Each begins with a new character. */
const lives: Phase[][] = [
  ["buttons", "plain", "stored", "buttons", "plain"],
  ["settings", "settings", "settings", "odd", "stored", "odd"],
  ["settings", "plain"],
  ["plain", "stored", "plain"],
  ["odd"],
];
/** The first two lives are always played. */
const [leastLives, leastRounds] = [2, 4];
/** The first rounds visit everything, as far as this much work goes. */
const workOfFullRounds = [50_000, 3000, 5000];
const workOfButtons = 3000;
/** For all rounds, and at least for those after the first, which a large sheet makes long. */
const [usualWork, workAfterFirstRound] = [16_000, 12_000];
const visits = { perSheet: 100, perStop: 3, perSuspect: 20, perRound: 40 };
const mostSuspectsPaidFor = 8;
/** With more stops than this, work may run out before the first round does. */
const manyStops = 500;
const [mostRows, readersOfBlank] = [3, 4];
/** Each endless loop takes seconds to stop. */
const mostHangs = 2;
/** A large entry may make rows or dice by the thousand, which is as good as a hang. */
const [mostWorkOfStep, largestSafeEntry] = [1000, 100];

const weightOf = ({ isSuspect, outcomes }: Stop) => (isSuspect ? 12 : 1) * Math.min(outcomes.size + 1, 6);

export class Player {
  readonly stops: Stops;
  steps = 0;
  characters = 0;
  readonly #brief: Brief;
  readonly #chance: Chance;
  readonly #closed: Set<string>;
  /** What hung a worker is not touched again. */
  readonly #hung: (Stop | undefined)[] = [];
  /** The first hang is blamed on a large entry. */
  #largestEntry = Number.POSITIVE_INFINITY;
  /** The work at which play ends. */
  #end = Number.POSITIVE_INFINITY;
  #rounds = 0;
  #visits = 0;
  #wantedVisits = Number.POSITIVE_INFINITY;
  /** The present character, with the rows that were played in. After a hang it is not played further. */
  #life!: { pair: Pair; rows: RowHandle[]; isOver: boolean };

  constructor(brief: Brief) {
    const { counterparts, world, textInNumbers } = brief;
    this.#brief = brief;
    this.#chance = new Chance(world.seed);
    this.#closed = closedSections(counterparts.old.elements, counterparts.old.stylesheet);
    this.stops = new Stops(counterparts, this.#chance, textInNumbers);
  }

  async play(): Promise<void> {
    const { counterparts, world } = this.#brief;
    for (
      let index = 0;
      index === 0 || (this.#mayPlay() && (index < leastLives || this.#visits < this.#wantedVisits));
      index++
    )
      await Pair.of(counterparts, world, (pair) => this.#live(pair, lives[index % lives.length] ?? []));
  }

  #mayPlay(end = this.#end): boolean {
    return this.#hung.length < mostHangs && this.#brief.judge.hasRoom && this.#brief.world.budget.spent < end;
  }

  async #live(pair: Pair, phases: Phase[]): Promise<void> {
    this.characters++;
    // A sheet that always hung as it opened can still be played, and is.
    this.#life = { pair, rows: [], isOver: pair.hasHung && !pair.old.hasHung };
    if (pair.hasHung) this.#hung.push(undefined);
    await this.#brief.judge.examine(pair, () => new Set());
    for (const phase of phases) {
      if (this.#life.isOver || !this.#mayPlay()) return;
      if (phase === "buttons") await this.#pressAll();
      else await (phase === "plain" || phase === "odd" ? this.#round(phase === "odd") : this.#open(phase));
    }
  }

  async #pressAll(): Promise<void> {
    const end = this.#brief.world.budget.spent + this.#brief.effort * workOfButtons;
    for (const stop of this.stops.buttons) {
      if (this.#life.isOver || !this.#mayPlay(end)) return;
      await this.#use(stop, await this.#rowIn(stop.section));
    }
  }

  async #open(kind: "stored" | "settings"): Promise<void> {
    const choices = kind === "settings" ? settingChoices(this.#brief.counterparts.old.settings) : undefined;
    if (choices?.every(({ values }) => values.length < 2)) return;
    const chosen = choices?.map(({ attribute, values }) => [attribute, this.#chance.pick(values)]);
    this.characters++;
    this.#life.rows = [];
    await this.#take({ verb: "open", settings: chosen && Object.fromEntries(chosen.filter(([, value]) => value)) });
  }

  /** The first round fills everything in before it presses a button, and takes rows away last. */
  #firstRoute(): Stop[] {
    const { all } = this.stops;
    const turn = ({ kind }: Stop) => ["field", "button", "drop", "section"].indexOf(kind);
    const route = this.#chance.shuffled(all).sort((a, b) => turn(a) - turn(b));
    const suspects = all.length > manyStops ? route.filter(({ isSuspect }) => isSuspect) : [];
    return [...suspects, ...route];
  }

  #route(): Stop[] {
    const [chance, { effort }] = [this.#chance, this.#brief];
    const lively = this.stops.all.filter((stop) => !stop.isPlayed || this.stops.isLively(stop));
    const suspects = lively.filter(({ isSuspect }) => isSuspect);
    const forSuspects = visits.perSuspect * Math.min(suspects.length, mostSuspectsPaidFor);
    const forScript = this.stops.focus.hasSameScript ? 0 : Math.min(visits.perSheet, visits.perSuspect * lively.length);
    this.#wantedVisits = effort * (forScript + forSuspects + visits.perStop * lively.length);
    if (this.#rounds < workOfFullRounds.length)
      return chance.shuffled(lively, (stop) => weightOf(stop) * (stop.visits === 0 ? 100 : 1));
    const urn = lively.flatMap((stop) => Array<Stop>(weightOf(stop)).fill(stop));
    const length = 1 + Math.max(Math.min(visits.perRound, this.#wantedVisits / 2), (effort * lively.length) / 2);
    return Array.from({ length }).flatMap(() => chance.pick(suspects[0] && chance.oneIn(3) ? suspects : urn) ?? []);
  }

  async #round(isOdd: boolean): Promise<void> {
    const route = this.#rounds === 0 ? this.#firstRoute() : this.#route();
    const [{ effort, onProgress }, { budget }] = [this.#brief, this.#brief.world];
    const end = Math.min(budget.spent + effort * (workOfFullRounds[this.#rounds] ?? usualWork), this.#end);
    for (const [index, stop] of route.entries()) {
      if (this.#life.isOver || !this.#mayPlay(end)) break;
      await this.#visit(stop, isOdd);
      this.#visits++;
      onProgress(this.#shareDone(index / route.length));
    }
    if (this.#chance.oneIn(2)) await this.#take({ verb: "reopen" });
    if (this.#rounds++ === 0) this.#end = Math.max(effort * usualWork, budget.spent + effort * workAfterFirstRound);
  }

  /** Play ends when the work is spent, or else when both the rounds and the visits are enough. */
  #shareDone(ofRound: number): number {
    const ofRounds = (this.#rounds + ofRound) / leastRounds;
    if (this.#rounds === 0) return ofRounds;
    return Math.max(this.#brief.world.budget.spent / this.#end, Math.min(this.#visits / this.#wantedVisits, ofRounds));
  }

  /** Changes some of what a stop reads, plays it, and presses a button that reads what it changed. */
  async #visit(stop: Stop, isOdd: boolean): Promise<void> {
    const [chance, { stops }] = [this.#chance, this];
    const isFirst = stop.visits++ === 0;
    const row = await this.#rowIn(stop.section);
    const useBeside = async (other: Stop, value?: string) =>
      this.#use(other, other.section === stop.section ? row : await this.#rowIn(other.section), value);
    const reads = [...stop.reads].filter((place) => place !== stop.place && stops.writersOf(place).length > 0);
    const isAimed = stop.isSuspect && !isFirst && chance.oneIn(2);
    const aimed = ({ entries, place }: Stop) =>
      isAimed ? entries?.aimed(this.#numbersIn(reads, place, row)) : undefined;
    const changes = isFirst ? 0 : chance.below(stop.isSuspect ? 7 : stop.kind === "field" ? 2 : 4) + Number(isAimed);
    for (const place of chance.shuffled(reads).slice(0, changes)) {
      const writers = stops.writersOf(place);
      const writer = chance.oneIn(2) ? writers[0] : chance.pick(writers);
      if (writer && writer !== stop) await useBeside(writer, aimed(writer));
    }
    // What is entered in passing may spoil every total, so an ordinary entry follows.
    const odd = (isOdd && stop.entries?.odd()) || [];
    const passing = odd.length > 0 || isFirst ? odd : (stop.entries?.passing(stop.isSuspect) ?? []);
    const aims = isAimed ? [aimed(stop), aimed(stop), aimed(stop)].filter((value) => value !== undefined) : [];
    // Where the changes are known to lie elsewhere, what reads a field is seldom pressed for its sake.
    const isFarFromChange =
      !stop.isSuspect && (stops.focus.hasSameScript || stops.focus.path.length > 0) && !chance.oneIn(4);
    for (const value of [...passing, ...aims, undefined]) {
      if (!(await this.#use(stop, row, value, odd.includes(value as string))) || isFirst) continue;
      // A blank breaks one roll and not the next, so it is tried on several.
      const readers = this.#readersAfter(stop).filter(({ isSuspect }) => isSuspect || !isFarFromChange);
      for (const reader of readers.slice(0, value === "" ? readersOfBlank : 1)) await useBeside(reader);
    }
  }

  /** The buttons that read what a stop changes, with a suspect first about every other time. */
  #readersAfter({ writes }: Stop): Stop[] {
    const readers = [...new Set([...writes].flatMap((place) => this.stops.readersOf(place)))];
    return this.#chance.shuffled(readers, ({ isSuspect }) => (isSuspect ? readers.length : 1));
  }

  /** The numbers that OLD holds in these places, but for one. */
  #numbersIn(places: string[], but: string | undefined, row: RowHandle | undefined): number[] {
    const { run } = this.#life.pair.old;
    const valueIn = (place: string) => run.get(place.replace(/.*:/, ""), place.includes(":") ? row : undefined);
    return places.flatMap((place) => (place !== but && Number(valueIn(place))) || []);
  }

  /** Plays a stop once, and follows the buttons of its cards. Without a `given` entry, a field gets its next plain one. */
  async #use(stop: Stop, row: RowHandle | undefined, given?: string, isOdd = false): Promise<boolean> {
    if (this.#hung.includes(stop) || (stop.section !== undefined && !row)) return false;
    let isTaken = false;
    // A field may hold its next entry already.
    for (let tries = stop.entries && given === undefined ? 2 : 1; tries > 0 && !isTaken; tries--) {
      const value = given ?? stop.entries?.plain() ?? "";
      if (stop.entries?.isTyped && Number(value) > this.#largestEntry) continue;
      const entry = isOdd ? "odd" : stop.entries?.isTyped && isWords(value) ? "words" : undefined;
      if (entry === "words" && this.#brief.judge.numbersFields.has(stop.place ?? "")) continue;
      for (const step of stop.steps(value)) isTaken = await this.#take({ ...step, ...(row && { row }), entry }, stop);
    }
    for (let depth = 0; isTaken && depth < 3; depth++) {
      const linked = this.#life.pair.old.last.cards.filter(({ html }) => html.includes("data-command"));
      const label = this.#chance.pick(linked.flatMap(buttonsOn))?.label;
      if (!label || !(await this.#take({ verb: "clickCard", label }, stop))) break;
    }
    return isTaken;
  }

  async #take(move: Move, stop?: Stop): Promise<boolean> {
    const { pair, isOver } = this.#life;
    if (isOver || !(await pair.take({ ...move, luck: this.#chance.below(1e6) }))) return false;
    this.steps++;
    if (stop) this.stops.learn(stop, pair);
    this.#life.isOver = pair.hasHung || pair.old.last.cost > mostWorkOfStep;
    if (this.#life.isOver && this.#largestEntry === largestSafeEntry) this.#hung.push(stop);
    if (this.#life.isOver) this.#largestEntry = largestSafeEntry;
    await this.#brief.judge.examine(pair, (place) => this.stops.fieldsBehind(place, stop));
    return true;
  }

  /** A row to play in: one that was played before, one that a worker made, or a new one. */
  async #rowIn(section: string | undefined): Promise<RowHandle | undefined> {
    if (section === undefined) return undefined;
    const [chance, { pair, rows }] = [this.#chance, this.#life];
    const isClosed = this.#closed.has(section);
    if (isClosed && pair.old.rows(section).length === 0) {
      const maker = chance.pick(this.stops.writersOf(`repeating_${section}`).filter((stop) => !stop.section));
      if (maker) await this.#use(maker, undefined);
    }
    const { length } = pair.old.rows(section);
    const known = rows.filter((row) => row.section === section && pair.old.run.has(row));
    const adds = !isClosed && (length === 0 || (length < mostRows && this.#rounds > 0 && chance.oneIn(5)));
    if (!adds && known.length > 0 && (known.length >= length || !chance.oneIn(3))) return chance.pick(known);
    const row = { section };
    const step: Step = adds ? { verb: "addRow", row } : { verb: "findRow", row, index: chance.below(length) };
    if (!(await this.#take(step))) return undefined;
    rows.push(row);
    return row;
  }
}
