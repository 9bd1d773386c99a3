import { defaultSettings } from "../../roll20/manifest.ts";
import { asRowId, createIdMaker } from "../../roll20/row-id.ts";
import type { Attrs, HostOptions, Limits, TurnOrderEntry } from "../api.ts";
import { createRoller, type Roller, seededRandom } from "../dice/roller.ts";
import type { JournalEntry } from "./character.ts";
import type { Clock } from "./clock.ts";
import { Scheduler } from "./scheduler.ts";
import { Store } from "./store.ts";
import { TurnOrder } from "./turn-order.ts";

export interface GameSetup {
  /** `roll` stands in for the seeded and scripted dice. */
  options: HostOptions & { roll?: Roller | undefined };
  clock: Clock;
  /** That of an earlier game, to carry on with. */
  turnOrder?: TurnOrderEntry[] | undefined;
  /** How many character ids earlier games of the same worker have used. */
  usedIds?: number | undefined;
}

const defaultLimits: Limits = { milliseconds: 4000, calls: 50_000, depth: 2000 };

/** A character opened again with the same seed must not be dealt the ids of the rows that it already has. */
function seedFor({ seed = 1, attrs = {} }: HostOptions): number {
  let hash = seed;
  for (const name of Object.keys(attrs)) {
    for (let place = 0; place < name.length; place++) hash = (Math.imul(hash, 31) + name.charCodeAt(place)) | 0;
  }
  return hash;
}

/** What all the browsers at one table share. */
export class Game {
  readonly journal = new Map<string, JournalEntry>();
  readonly scheduler: Scheduler;
  readonly turnOrder: TurnOrder;
  readonly scriptedDice: number[];
  readonly roll: Roller;
  /** What a new character starts with. */
  readonly settings: Attrs;
  readonly newRowId: () => string;
  /** How many character ids are taken. */
  usedIds: number;
  #nextSeed: number;
  #rolls = 0;

  constructor({ options, clock, turnOrder, usedIds = 0 }: GameSetup) {
    this.scheduler = new Scheduler(clock, { ...defaultLimits, ...options.limits });
    this.turnOrder = new TurnOrder(turnOrder);
    this.scriptedDice = [...(options.dice ?? [])];
    this.roll = options.roll ?? createRoller(seededRandom(options.seed ?? 1), this.scriptedDice);
    this.settings = defaultSettings(options.manifest);
    this.usedIds = usedIds;
    this.#nextSeed = seedFor(options);
    const random = seededRandom(this.#nextSeed ^ 0x5bd1e995);
    // A player takes a while between two rows, so these ids never count up from one another.
    this.newRowId = () => asRowId(createIdMaker(random, () => clock.now)());
  }

  addEntry(id = `-Character${String(++this.usedIds).padStart(10, "0")}`): JournalEntry {
    const entry: JournalEntry = {
      id,
      name: `Character ${this.journal.size + 1}`,
      store: new Store(),
      copies: new Set(),
    };
    this.journal.set(id, entry);
    return entry;
  }

  /** Each worker needs its own, or two would make the same row ids. */
  newSeed(): number {
    return this.#nextSeed++;
  }

  newRollId(): string {
    return `-Roll${String(++this.#rolls).padStart(15, "0")}`;
  }
}
