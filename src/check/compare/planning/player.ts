// Decides what to play. It goes over the sheet in rounds, and returns most often to what has most to show.
import { buttonsOn } from "../../../harness/chat/buttons.ts";
import type { RowHandle, Step } from "../../playing/steps.ts";
import { closedSections } from "../../sheet/visibility.ts";
import type { Chance } from "./chance.ts";
import type { Counterparts } from "../paired/counterparts.ts";
import { isWords } from "./entries.ts";
import type { Judge } from "../judge.ts";
import type { Move } from "../paired/moves.ts";
import { Pair } from "../paired/pair.ts";
import type { World } from "../paired/side.ts";
import type { Stop, Stops } from "./stops.ts";

/** Each is a character. Its rounds are plain or odd, and `stored` opens what OLD has stored so far on both sheets. */
type Life = ("plain" | "odd" | "stored")[];

const lives: Life[] = [
  ["plain", "stored", "plain"],
  ["odd", "stored", "odd"],
  ["plain"],
  ["plain", "stored", "plain"],
  ["odd"],
];
/** The share of the work that may be spent by the end of each of the first rounds, which visit everything. */
const shares = [0.45, 0.55, 0.7];
const [visitsPerSheet, visitsPerStop, visitsPerRound] = [100, 3, 40];
const suspectWeight = 12;
const mostRows = 3;
const mostHangs = 3;

export class Player {
  steps = 0;
  characters = 0;
  readonly #closed: Set<string>;
  /** The stops that hung a worker, which are not touched again. Each endless loop takes seconds to stop. */
  readonly #hung = new Set<Stop | undefined>();
  #rounds = 0;
  #visits = 0;
  #wanted = Number.POSITIVE_INFINITY;
  #rows: RowHandle[] = [];

  constructor(
    readonly counterparts: Counterparts,
    readonly stops: Stops,
    readonly judge: Judge,
    readonly world: World,
    readonly chance: Chance,
    readonly effort: number,
    readonly onVisit: () => void,
  ) {
    this.#closed = closedSections(counterparts.old.elements, counterparts.old.stylesheet);
  }

  /** How far play has come, from 0 to 1. */
  get share(): number {
    return Math.min(Math.max(this.world.budget.spentShare, this.#visits / this.#wanted), 1);
  }

  #mayPlay(share = 1): boolean {
    return this.#hung.size < mostHangs && this.judge.hasRoom && this.world.budget.allows(share);
  }

  async play(): Promise<void> {
    for (let index = 0; index < 2 || this.#visits < this.#wanted; index++) {
      if (index > 0 && !this.#mayPlay()) return;
      await Pair.of(this.counterparts, this.world, async (pair) => {
        this.#begin();
        await this.judge.examine(pair);
        for (const round of lives[index % lives.length] ?? []) {
          if (round !== "stored") await this.#round(pair, round === "odd");
          else if (this.#mayPlay()) {
            this.#begin();
            await this.#take(pair, { verb: "handOver" });
          }
        }
      });
      if (this.stops.all.length === 0) return;
    }
  }

  #begin(): void {
    this.characters++;
    this.#rows = [];
  }

  /** Whether anything comes of a stop besides its own value. */
  #isLively({ isHeard, place = "" }: Stop, pair: Pair): boolean {
    return isHeard || this.stops.readersOf(place).length > 0 || pair.screens.formulas.has(place);
  }

  /** The first round fills everything in before it presses a button, and takes rows away last. */
  #route(pair: Pair): Stop[] {
    const { all } = this.stops;
    const weightOf = (stop: Stop) => (stop.isSuspect ? suspectWeight : 1) * Math.min(stop.outcomes.size + 1, 6);
    if (this.#rounds === 0) {
      const isHuge = all.length > 500;
      const turn = ({ kind, isSuspect }: Stop) =>
        (isHuge && isSuspect ? -4 : 0) + ["field", "button", "drop", "section"].indexOf(kind);
      return this.chance.shuffled(all).sort((a, b) => turn(a) - turn(b));
    }
    const lively = all.filter((stop) => !stop.isPlayed || this.#isLively(stop, pair));
    this.#wanted = this.effort * (Math.min(visitsPerSheet, 30 * lively.length) + visitsPerStop * lively.length);
    const ordered = this.chance.shuffled(lively, (stop) => weightOf(stop) * (stop.visits === 0 ? 100 : 1));
    if (this.#rounds < shares.length) return ordered;
    const urn = lively.flatMap((stop) => Array<Stop>(weightOf(stop)).fill(stop));
    const suspects = urn.filter(({ isSuspect }) => isSuspect);
    const draw = () => this.chance.pick(suspects.length > 0 && this.chance.oneIn(3) ? suspects : urn) ?? [];
    return Array.from({ length: Math.max(visitsPerRound, lively.length / 2) }).flatMap(draw);
  }

  async #round(pair: Pair, isOdd: boolean): Promise<void> {
    const share = shares[this.#rounds] ?? 1;
    for (const stop of this.#route(pair)) {
      if (!this.#mayPlay(share)) break;
      await this.#visit(pair, stop, isOdd);
      this.onVisit();
    }
    if (this.#mayPlay() && this.chance.oneIn(2)) await this.#take(pair, { verb: "reopen" });
    this.#rounds++;
    this.#visits++;
  }

  /** Changes some of what a stop reads, plays it, and presses a button that reads what it changed. */
  async #visit(pair: Pair, stop: Stop, isOdd: boolean): Promise<void> {
    const { chance, stops } = this;
    const isFirst = stop.visits++ === 0;
    this.#visits++;
    const row = await this.#rowIn(pair, stop.section);
    const beside = async (other: Stop) => (other.section === stop.section ? row : this.#rowIn(pair, other.section));
    const reads = [...stop.reads].filter((place) => place !== stop.place && stops.writersOf(place).length > 0);
    const tweaks = isFirst ? 0 : chance.below(stop.isSuspect ? 6 : stop.kind === "field" ? 2 : 4);
    for (const place of chance.shuffled(reads).slice(0, tweaks)) {
      const writers = stops.writersOf(place);
      const writer = chance.oneIn(2) ? writers[0] : chance.pick(writers);
      if (writer && writer !== stop) await this.#use(pair, writer, await beside(writer));
    }
    const { entries } = stop;
    // An odd entry, or words, may spoil every total, so an ordinary one follows.
    const passing = isOdd ? [entries?.odd(), entries?.odd()] : [isFirst ? undefined : entries?.words()];
    for (const value of [...passing.filter((one) => one !== undefined), undefined]) {
      if (!(await this.#use(pair, stop, row, value, isOdd && value !== undefined)) || isFirst) continue;
      const readers = [...stop.writes].flatMap((place) => stops.readersOf(place));
      const suspects = readers.filter(({ isSuspect }) => isSuspect);
      const reader = chance.pick(suspects.length > 0 && chance.oneIn(2) ? suspects : readers);
      if (reader) await this.#use(pair, reader, await beside(reader));
    }
  }

  async #use(pair: Pair, stop: Stop, row: RowHandle | undefined, given?: string, isOdd = false): Promise<boolean> {
    if (this.#hung.has(stop) || (stop.section !== undefined && !row)) return false;
    let isTaken = false;
    // A field may hold its next value already.
    for (let tries = stop.entries && given === undefined ? 2 : 1; tries > 0 && !isTaken; tries--) {
      const value = given ?? stop.entries?.plain() ?? "";
      const entry = isOdd ? "odd" : stop.entries?.isTyped && isWords(value) ? "words" : undefined;
      if (entry === "words" && this.judge.numbersFields.has(stop.place ?? "")) continue;
      for (const step of stop.steps(value))
        isTaken = await this.#take(pair, { ...step, ...(row && { row }), entry }, stop);
    }
    for (let depth = 0; isTaken && depth < 3; depth++) {
      const linked = pair.old.last.cards.filter(({ html }) => html.includes("data-command"));
      const label = this.chance.pick(linked.flatMap(buttonsOn))?.label;
      if (!label || !(await this.#take(pair, { verb: "clickCard", label }, stop))) break;
    }
    return isTaken;
  }

  async #take(pair: Pair, move: Move, stop?: Stop): Promise<boolean> {
    if (!(await pair.take({ ...move, luck: this.chance.below(1e6) }))) return false;
    this.steps++;
    if (stop) this.stops.learn(stop, pair);
    if (pair.hasHung) this.#hung.add(stop);
    await this.judge.examine(pair, this.stops, stop);
    return true;
  }

  /** A row to play in: one that was played before, one that a worker made, or a new one. */
  async #rowIn(pair: Pair, section: string | undefined): Promise<RowHandle | undefined> {
    if (section === undefined) return undefined;
    const { chance } = this;
    const count = () => pair.old.rows(section).length;
    const maker =
      this.#closed.has(section) && count() === 0 && chance.pick(this.stops.writersOf(`repeating_${section}`));
    if (maker && maker.section === undefined) await this.#use(pair, maker, undefined);
    const known = this.#rows.filter((row) => row.section === section && pair.old.run.has(row));
    const mayAdd =
      !this.#closed.has(section) && count() < mostRows && (count() === 0 || (this.#rounds > 0 && chance.oneIn(5)));
    if (!mayAdd && known.length > 0 && (known.length >= count() || !chance.oneIn(3))) return chance.pick(known);
    const row = { section };
    const step: Step = mayAdd ? { verb: "addRow", row } : { verb: "findRow", row, index: chance.below(count()) };
    if (!(await this.#take(pair, step))) return undefined;
    this.#rows.push(row);
    return row;
  }
}
