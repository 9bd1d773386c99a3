// Turns a mismatch into a difference: it finds the fewest moves that show it, and makes sure that it counts.
import { Budget } from "../playing/budget.ts";
import { printTest } from "../playing/printed-test.ts";
import { shrink } from "../playing/shrink.ts";
import { describeStep } from "../playing/steps.ts";
import { type Accepted, type Difference, restoredMoves, savedMoves } from "./difference.ts";
import { type Counterparts, nameOf } from "./paired/counterparts.ts";
import type { Mismatch, Move } from "./paired/moves.ts";
import { Pair } from "./paired/pair.ts";
import { timerWait, type World } from "./paired/side.ts";

type Replayed = Pick<Pair, "moves" | "mismatches" | "script">;

/** For all the replays together. Shortening a difference may take a quarter of what is left, or the least. */
const [replayingWork, leastWorkToShorten] = [40_000, 2500];
/** One other time and seed tells a date or a row's id. A coin from `Math.random` may fall the same way several times. */
const [otherWorlds, otherWorldsWithChance] = [1, 6];
const anotherTime = Date.UTC(2031, 6, 9, 14, 35, 47, 321);
const yearAndABit = 403 * 86_400_000 + 3_661_001;

const fieldOf = (move: Move) =>
  move.verb === "set" ? nameOf({ section: move.row?.section, name: move.name }) : undefined;
const openingIn = (moves: Move[]) => moves.findLast((move) => move.verb === "open");

/** What kind of play it takes. A difference that is accepted for one kind is still looked for in the others. */
function occasionOf(moves: Move[]): string {
  const [last, opening] = [moves.at(-1), openingIn(moves)];
  if (!last) return "/opening";
  if (moves.some(({ entry }) => entry === "odd")) return "/odd-entry";
  if (opening) return opening.settings ? "/settings" : "/stored";
  if (last.verb === "reopen") return "/reopening";
  return last.verb === "remove" || last.verb === "reorder" ? "/rows" : "";
}

function whenText(moves: Move[]): string {
  const [last, opening] = [moves.at(-1), openingIn(moves)];
  const whose =
    opening && (opening.settings ? "a new character with other default settings" : "a character that OLD stored");
  if (!last || last.verb === "open") return `On opening ${whose ?? "a new character"}`;
  return `After ${describeStep(last)}${whose ? `, on ${whose}` : ""}`;
}

/** Leaves out each edit that a later one overwrites. */
function withoutOverwritten(moves: Move[]): Move[] {
  const later = new Map<unknown, Set<string>>();
  const isLast = (move: Move) => {
    if (move.verb !== "set") return true;
    const names = later.get(move.row) ?? new Set();
    later.set(move.row, names);
    return !names.has(move.name) && names.add(move.name);
  };
  return moves.toReversed().filter(isLast).reverse();
}

/** All that OLD shows, and each word that only one sheet does: a wrong total may stand beside a date. */
function partsOf(mismatch: Mismatch): string[] {
  const [was, is] = [mismatch.old.split(/\s+/), mismatch.new.split(/\s+/)];
  const lacking = (words: string[], others: string[]) => words.filter((word) => !others.includes(word));
  return [
    mismatch.old,
    ...lacking(was, is).map((word) => `OLD ${word}`),
    ...lacking(is, was).map((word) => `NEW ${word}`),
  ];
}

/** All that OLD has made of a character, by some name for each thing. */
function resultsOn({ old, screens }: Pair): Map<string, unknown> {
  const { cards } = old.last;
  const totals = cards.flatMap(({ rolls }) => rolls.map(({ total }) => total));
  const shown = [cards.map(({ text }) => text).join(), totals.join(), ...screens.calculated(old)];
  return new Map([...Object.entries(old.sheet.attrs()), ...Object.entries(shown)]);
}

export class Judge {
  differences: Difference[] = [];
  /** The accepted differences that still show as they did. */
  readonly accepted: Accepted[] = [];
  /** The text fields that turned out to be numbers' fields, by place. */
  readonly numbersFields = new Set<string>();
  /** The ids that need no second look. */
  readonly #settled = new Set<string>();
  readonly #budget = new Budget(replayingWork);
  readonly #replays = new Map<string, Replayed>();
  /** The fields that were edited to show the latest difference. */
  #latestCause = new Set<string | undefined>();

  constructor(
    readonly counterparts: Counterparts,
    readonly seed: number,
    readonly textInNumbers: boolean,
  ) {}

  /** Whether there is work left for judging more. */
  get hasRoom(): boolean {
    return this.#budget.allows();
  }

  /** Reports what the markup alone shows, after finding out which of the accepted differences still stand. */
  async begin(accepted: Accepted[]): Promise<void> {
    const { missing } = this.counterparts;
    for (const entry of accepted) {
      const moves = restoredMoves(entry.replay);
      const { mismatches } = await this.#replay(moves);
      const idOf = (one: Mismatch) => (missing.includes(one) ? one.topic : one.topic + occasionOf(moves));
      const isSame = (one: Mismatch) => idOf(one) === entry.id && one.old === entry.old && one.new === entry.new;
      if (this.#settled.has(entry.id) || ![...missing, ...mismatches].some(isSame)) continue;
      this.#settled.add(entry.id);
      this.accepted.push(entry);
    }
    this.#budget.spent = 0;
    const script = { attrs: undefined, steps: [] };
    for (const one of missing)
      if (this.#isNews(one.topic, "")) this.#report(one.topic, one, one.complaint, { moves: [], script });
  }

  /** Judges what a pair's latest move showed. `fieldsBehind` guesses which fields' entries bear on a place. */
  async examine(pair: Pair, fieldsBehind: (place: string) => Set<string>): Promise<void> {
    for (const { topic } of pair.mismatches) {
      if (!this.hasRoom || this.#settled.has(topic)) continue;
      const occasion = occasionOf(pair.moves);
      if (this.#settled.has(topic + occasion)) continue;
      const shortest = await this.#replay(await this.#shortest(pair, topic, fieldsBehind(topic.replace(/^\w+\//, ""))));
      const { moves, mismatches } = shortest;
      const mismatch = mismatches.find((one) => one.topic === topic);
      // On a busy machine, a slow handler may be taken for a hang, once.
      if (!mismatch) continue;
      this.#latestCause = new Set(moves.map(fieldOf));
      if (await this.#isByChance(moves, mismatch)) this.#settled.add(topic);
      else if (await this.#hasTextInNumber(moves)) continue;
      else if (this.#isNews(topic, occasionOf(moves)))
        this.#report(topic + occasionOf(moves), mismatch, `${whenText(moves)}: ${mismatch.complaint}`, shortest);
      this.#settled.add(topic + occasion);
    }
  }

  /** What differs in ordinary play is not reported again for other kinds. */
  #isNews(topic: string, occasion: string): boolean {
    const isKnown = this.#settled.has(topic) || this.#settled.has(topic + occasion);
    this.#settled.add(topic + occasion);
    return !isKnown;
  }

  #play<Result>(moves: Move[], look: (pair: Pair) => Result, world?: Partial<World>): Promise<Result> {
    return Pair.of(this.counterparts, { seed: this.seed, budget: this.#budget, ...world }, async (pair) => {
      for (const move of moves) await pair.take(move);
      return look(pair);
    });
  }

  /** One move often makes many things differ, and they all ask for the same replays. */
  async #replay(moves: Move[]): Promise<Replayed> {
    const key = JSON.stringify(savedMoves(moves));
    const known =
      this.#replays.get(key) ??
      (await this.#play(moves, ({ moves, mismatches, script }) => ({ moves, mismatches, script })));
    this.#replays.set(key, known);
    return known;
  }

  async #shortest(pair: Pair, topic: string, behind: Set<string>): Promise<Move[]> {
    const all = [...pair.moves];
    const { spent } = this.#budget;
    // Each replay of a hang takes seconds.
    const allowance = spent + (pair.hasHung ? 0 : Math.max((replayingWork - spent) / 4, leastWorkToShorten));
    const shows = async (moves: Move[]) => (await this.#replay(moves)).mismatches.some((one) => one.topic === topic);
    const editsOf = (fields: Set<string | undefined>) =>
      withoutOverwritten(
        all.slice(0, -1).filter((move) => move.verb === "open" || (move.verb === "set" && fields.has(fieldOf(move)))),
      );
    const guesses = [
      // One cause often shows in many places.
      [...editsOf(this.#latestCause), ...all.slice(-1)],
      all.slice(-1),
      all.slice(-2),
      [...editsOf(behind), ...all.slice(-1)],
      [...editsOf(behind), ...all.slice(-8)],
      withoutOverwritten(all),
    ];
    return shrink(all, shows, { allows: (share = 1) => share > 1 || this.#budget.spent < allowance }, guesses);
  }

  /** Whether nothing of a mismatch stays the same on other days, with other row ids and other `Math.random`. */
  async #isByChance(moves: Move[], mismatch: Mismatch): Promise<boolean> {
    const { topic } = mismatch;
    const worlds = /random|sample|shuffle/.test(this.counterparts.old.names.code())
      ? otherWorldsWithChance
      : otherWorlds;
    let lasting = partsOf(mismatch);
    for (let index = 0; index < worlds && lasting.length > 0 && !topic.startsWith("hang/"); index++) {
      const world = { seed: this.seed + index + 1, now: anotherTime + index * yearAndABit };
      const again = await this.#play(moves, ({ mismatches }) => mismatches.find((one) => one.topic === topic), world);
      const parts = new Set(again && partsOf(again));
      lasting = lasting.filter((part) => parts.has(part));
    }
    return lasting.length === 0;
  }

  /** A text field is a number's if anything that OLD makes of it is the same for 4 and 04, and not for 9. */
  async #hasTextInNumber(moves: Move[]): Promise<boolean> {
    for (const move of this.textInNumbers ? [] : moves) {
      if (move.verb !== "set" || move.entry !== "words") continue;
      const withEntry = (value: string) => this.#play(moves.with(moves.indexOf(move), { ...move, value }), resultsOn);
      const [four, padded, nine] = [await withEntry("4"), await withEntry("04"), await withEntry("9")];
      if (![...four].some(([name, result]) => result === padded.get(name) && result !== nine.get(name))) continue;
      this.numbersFields.add(nameOf({ section: move.row?.section, name: move.name }));
      return true;
    }
    return false;
  }

  #report(id: string, mismatch: Mismatch, message: string, { moves, script }: Omit<Replayed, "mismatches">): void {
    const { old, line = null, assertion, before } = mismatch;
    const standInTables = /[\d)\]}"'`]t\[/.test(this.counterparts.old.html) || undefined;
    const claim = { title: `${id} is as it was`, assertion, attrs: script.attrs, timerWait, standInTables };
    const aside = before === undefined ? undefined : { index: script.steps.length - 1, code: before };
    const printed = printTest(this.counterparts.next, this.seed, claim, script.steps, aside);
    // Once it shows in ordinary play, what was found first in some other kind is most likely the same thing.
    this.differences = this.differences.filter((one) => !one.id.startsWith(`${id}/`) || one.id.endsWith("/opening"));
    this.differences.push({
      id,
      message: `${message}.`,
      old,
      new: mismatch.new,
      line,
      ...printed,
      replay: savedMoves(moves),
    });
  }
}
