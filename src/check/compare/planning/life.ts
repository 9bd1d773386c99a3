// Plays one character. Every move goes through here, to be learnt from and judged.
import { buttonsOn } from "../../../harness/chat/buttons.ts";
import type { RowHandle, Step } from "../../playing/steps.ts";
import type { Move } from "../paired/moves.ts";
import type { Pair } from "../paired/pair.ts";
import type { Chance } from "./chance.ts";
import { isWords } from "./entries.ts";
import type { Stop, Stops } from "./stops.ts";

export interface Examiner {
  hasRoom: boolean;
  numbersFields: Set<string>;
  examine(pair: Pair, fieldsBehind: (place: string) => Set<string>): Promise<void>;
}

/** What all the characters of one comparison share. */
export interface Campaign {
  chance: Chance;
  stops: Stops;
  judge: Examiner;
  tally: { steps: number; characters: number; rounds: number };
  /** What each hang came after. The first is blamed on a large entry, and a later one's stop is not touched again. */
  hangs: (Stop | undefined)[];
}

const mostRows = 3;
/** A large entry may make rows or dice by the thousand, which is as good as a hang. */
const [mostWorkOfStep, largestSafeEntry] = [1000, 100];

export class Life {
  /** After a hang, a character is not played further. */
  isOver: boolean;
  /** Those that were played in. */
  #rows: RowHandle[] = [];

  private constructor(
    readonly campaign: Campaign,
    readonly pair: Pair,
  ) {
    // A sheet that always hung as it opened can still be played, and is.
    this.isOver = pair.hasHung && !pair.old.hasHung;
  }

  static async begin(campaign: Campaign, pair: Pair): Promise<Life> {
    campaign.tally.characters++;
    if (pair.hasHung) campaign.hangs.push(undefined);
    await campaign.judge.examine(pair, () => new Set());
    return new Life(campaign, pair);
  }

  /** Goes on with what OLD has stored, or with a new character under these default settings. */
  async open(settings?: Record<string, string>): Promise<void> {
    this.campaign.tally.characters++;
    this.#rows = [];
    await this.take({ verb: "open", settings });
  }

  async take(move: Move, stop?: Stop): Promise<boolean> {
    const [{ pair }, { chance, stops, judge, tally, hangs }] = [this, this.campaign];
    if (this.isOver || !(await pair.take({ ...move, luck: chance.below(1e6) }))) return false;
    tally.steps++;
    if (stop) stops.learn(stop, pair);
    this.isOver = pair.hasHung || pair.old.last.cost > mostWorkOfStep;
    if (this.isOver) hangs.push(stop);
    await judge.examine(pair, (place) => stops.fieldsBehind(place, stop));
    return true;
  }

  /** Plays a stop once, and follows the buttons of its cards. Without a `given` entry, a field gets its next plain one. */
  async use(stop: Stop, row: RowHandle | undefined, given?: string, isOdd = false): Promise<boolean> {
    const { chance, judge, hangs } = this.campaign;
    if (hangs.includes(stop, 1) || (stop.section !== undefined && !row)) return false;
    let isTaken = false;
    // A field may hold its next entry already.
    for (let tries = stop.entries && given === undefined ? 2 : 1; tries > 0 && !isTaken; tries--) {
      const value = given ?? stop.entries?.plain() ?? "";
      const typed = stop.entries?.isTyped ? value : "0";
      const entry = isOdd || Number(typed) < 0 ? "odd" : isWords(typed) ? "words" : undefined;
      if (hangs.length > 0 && Number(typed) > largestSafeEntry) continue;
      if (entry === "words" && judge.numbersFields.has(stop.place ?? "")) continue;
      for (const step of stop.steps(value)) isTaken = await this.take({ ...step, ...(row && { row }), entry }, stop);
    }
    for (let depth = 0; isTaken && depth < 3; depth++) {
      const linked = this.pair.old.last.cards.filter(({ html }) => html.includes("data-command"));
      const label = chance.pick(linked.flatMap(buttonsOn))?.label;
      if (!label || !(await this.take({ verb: "clickCard", label }, stop))) break;
    }
    return isTaken;
  }

  /** A row to play in: one that was played before, one that a worker made, or a new one. */
  async rowIn(section: string | undefined): Promise<RowHandle | undefined> {
    if (section === undefined) return undefined;
    const [{ old }, { chance, stops, tally }] = [this.pair, this.campaign];
    const isClosed = stops.closedSections.has(section);
    if (isClosed && old.rows(section).length === 0) {
      const maker = chance.pick(stops.writersOf(`repeating_${section}`).filter((stop) => !stop.section));
      if (maker) await this.use(maker, undefined);
    }
    const { length } = old.rows(section);
    const known = this.#rows.filter((row) => row.section === section && old.run.has(row));
    const adds = !isClosed && (length === 0 || (length < mostRows && tally.rounds > 0 && chance.oneIn(5)));
    if (!adds && known.length > 0 && (known.length >= length || !chance.oneIn(3))) return chance.pick(known);
    const row = { section };
    const step: Step = adds ? { verb: "addRow", row } : { verb: "findRow", row, index: chance.below(length) };
    if (!(await this.take(step))) return undefined;
    this.#rows.push(row);
    return row;
  }
}
