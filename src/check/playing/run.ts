import type { Call, Row, Sheet, SheetError } from "../../harness/api.ts";
import { buttonsOn } from "../../harness/chat/buttons.ts";
import type { ChatMessage, Query } from "../../harness/chat/types.ts";
import { loadSheet } from "../../harness/load-sheet.ts";

import { isImageAttribute } from "../../roll20/names.ts";
import type { Spot } from "../common/finding.ts";
import { lazily } from "../common/lazily.ts";
import { type Names, type Place, placeName } from "../sheet/names.ts";
import type { Subject } from "../sheet/subject.ts";
import type { Budget } from "./budget.ts";
import { placeOf } from "./shown.ts";
import { bringsRow, perform, type RowHandle, type Step } from "./steps.ts";

export interface Rewrite {
  place: Place;
  /** As `placeName` spells it. */
  name: string;
  /** Its full name, in lower case. */
  attribute: string;
  before: string | undefined;
  after: string;
  /** Where the handler that wrote it is. */
  writer(): Spot | undefined;
}

/** The last call of a step that named a place. */
export interface Access {
  place: Place;
  call: Call;
}

/** What one step brought about. */
export interface Aftermath {
  /** Missing for the first opening. */
  step: Step | undefined;
  /** The character's steps, up to and with this one. */
  history(): Step[];
  errors: SheetError[];
  calls: Call[];
  queries: Query[];
  cards: ChatMessage[];
  /** Where the handler that made a call is. */
  placeOf(call: Call): Spot | undefined;
  /** By the name of the place. Of several rows, one stands for all. */
  changes: Map<string, Rewrite>;
  /** What the worker asked for and what it set, changed or not, likewise. */
  reads(): Map<string, Access>;
  writes(): Map<string, Access>;
  cost: number;
}

interface Setting {
  subject: Subject;
  seed: number;
  budget: Budget;
  options?: Partial<Parameters<typeof loadSheet>[0]>;
}

type Loaded = Awaited<ReturnType<typeof loadSheet>>;

const runawayCost = 2000;

const sizeOf = ({ args: [first] }: Call) => (typeof first === "object" && first ? Object.keys(first).length : 0);

/** The place that a step names, as `placeName` spells it. */
export const nameIn = (step: Step | undefined): string | undefined =>
  step && "name" in step ? placeName({ section: step.row?.section, name: step.name.toLowerCase() }) : undefined;

/** The attributes that a getAttrs or a setAttrs names. */
export function namesIn({ name, args: [first] }: Call): string[] {
  if (name === "setAttrs") return Object.keys(Object(first));
  return name === "getAttrs" && Array.isArray(first) ? first.filter((asked) => typeof asked === "string") : [];
}

/** The names that the worker asked for, in lower case. */
export const namesRead = ({ calls }: Aftermath): string[] =>
  calls.flatMap((call) => (call.name === "getAttrs" ? namesIn(call) : [])).map((name) => name.toLowerCase());

/** All that the worker wrote and rolled in a run's last step. */
export const sentBy = ({ last }: Run): string =>
  JSON.stringify(last.calls.filter(({ name }) => !name.startsWith("get")).map(({ args }) => args));

/** A new character, played step by step. */
export class Run {
  readonly sheet: Sheet;
  readonly steps: Step[] = [];
  /** The first is that of the opening. */
  readonly aftermaths: Aftermath[] = [];
  readonly loaded: Loaded;
  readonly #budget: Budget;
  readonly #names: Names;
  readonly #rows = new Map<RowHandle, Row>();
  readonly #known = new Map<string, string>();
  readonly #touched = new Set<string>();
  /** The round trips to the worker that are already paid for. */
  #trips = 0;
  #keptCards = 0;

  private constructor(loaded: Loaded, budget: Budget, names: Names) {
    this.sheet = loaded.sheet;
    this.#names = names;
    this.loaded = loaded;
    this.#budget = budget;
    loaded.character.watchers.add(({ names }) => {
      for (const name of names) this.#touched.add(name);
    });
  }

  /** Opens a new character, which the caller must close. */
  static async open({ subject, seed, budget, options }: Setting): Promise<Run> {
    const { html, words: translation, settings: manifest, markup } = subject;
    const loaded = await loadSheet({ html, translation, manifest, seed, strict: false, ...options });
    const run = new Run(loaded, budget, subject.names);
    await run.sheet.reopen();
    const code = markup.scripts.reduce((sum, { source }) => sum + source.length, 0);
    run.#record(undefined, 8 + code / 10_000 + subject.worker.listeners.length / 25);
    return run;
  }

  /** Opens a new character, hands it to `play`, and closes it again. */
  static async of<Result>(setting: Setting, play: (run: Run) => Promise<Result>): Promise<Result> {
    const run = await Run.open(setting);
    return play(run).finally(() => run.close());
  }

  close(): void {
    this.sheet.close();
  }

  get last(): Aftermath {
    return this.aftermaths.at(-1) as Aftermath;
  }

  /** Whether a row that was added is still on the sheet. */
  has(handle: RowHandle): boolean {
    const id = this.#rows.get(handle)?.id;
    return id !== undefined && this.loaded.character.rowId({ section: handle.section, id }) !== undefined;
  }

  /** What an auto-calc field with this formula shows. */
  shownBy(formula: string, handle: RowHandle | undefined): string {
    const { host, character } = this.loaded;
    const id = handle && this.#rows.get(handle)?.id;
    const row = handle && id ? { section: handle.section, id } : undefined;
    return host.tabletop.calculate(character, formula, row, () => {});
  }

  /** What a field holds, at the top level or in a row that was added. */
  get(name: string, handle?: RowHandle): string | undefined {
    return ((handle && this.#rows.get(handle)) ?? this.sheet).get(name);
  }

  allows(step: Step): boolean {
    if (step.verb === "set" && !step.row && isImageAttribute(step.name)) return false;
    if (step.verb === "findRow") return this.sheet.rows(step.row.section).length > (step.index ?? 0);
    if (step.verb === "clickCard")
      return this.sheet.chat.toReversed().some((card) => buttonsOn(card).some(({ label }) => label === step.label));
    return !step.row || bringsRow(step) || this.has(step.row);
  }

  /** Resolves to undefined if no player could take the step: its row has gone, or the field already holds the value. */
  async take(step: Step): Promise<Aftermath | undefined> {
    if (!this.allows(step)) return undefined;
    if (step.verb === "set" && this.get(step.name, step.row) === step.value) return undefined;
    await perform(step, this.sheet, this.#rows);
    this.steps.push(step);
    return this.#record(step, 0.1);
  }

  /** Resolves to whether every step could be taken. */
  async takeAll(steps: Step[]): Promise<boolean> {
    for (const step of steps) if (!(await this.take(step))) return false;
    return true;
  }

  #accesses(calls: Call[], verb: string): Map<string, Access> {
    const accesses = new Map<string, Access>();
    for (const call of calls.filter(({ name }) => name === verb)) {
      for (const place of namesIn(call).map((name) => this.#names.placeOf(name)))
        accesses.set(placeName(place), { place, call });
    }
    return accesses;
  }

  #changes(writes: Aftermath["writes"]): Map<string, Rewrite> {
    const { character, host } = this.loaded;
    const changes = new Map<string, Rewrite>();
    for (const name of this.#touched) {
      const place = placeOf(name);
      const after = character.store.get(name)?.toString();
      if (after === undefined) continue;
      const before = this.#known.get(name) ?? host.layout.defaultOf(place.section, place.name);
      this.#known.set(name, after);
      const writer = () => {
        const call = writes().get(placeName(this.#names.placeOf(name)))?.call;
        return call && host.callPlaces.get(call);
      };
      if (after !== before)
        changes.set(placeName(place), { place, name: placeName(place), attribute: name, before, after, writer });
    }
    this.#touched.clear();
    return changes;
  }

  #record(step: Step | undefined, baseCost: number): Aftermath {
    const { sheet } = this;
    const [errors, calls, queries] = [sheet.errors.splice(0), sheet.calls.splice(0), sheet.queries.splice(0)];
    const cards = sheet.chat.splice(this.#keptCards);
    // Only the cards that have buttons are of any further use.
    this.#keptCards = sheet.chat.push(...cards.filter(({ html }) => html.includes("data-command")));
    const logged = sheet.logs.splice(0).length;
    const trips = this.loaded.host.scheduler.batches - this.#trips;
    this.#trips += trips;
    const output = cards.length / 2 + logged / 50 + errors.length / 5;
    const work = calls.reduce((sum, call) => sum + 0.1 + sizeOf(call) / 150, trips / 2 + output);
    const cost = baseCost + work + (errors.some(({ kind }) => kind === "runaway") ? runawayCost : 0);
    const placeOf = (call: Call) => this.loaded.host.callPlaces.get(call);
    const reads = lazily(() => this.#accesses(calls, "getAttrs"));
    const writes = lazily(() => this.#accesses(calls, "setAttrs"));
    const { length } = this.steps;
    const history = () => this.steps.slice(0, length);
    const changes = this.#changes(writes);
    const aftermath = { step, history, errors, calls, queries, cards, placeOf, changes, reads, writes, cost };
    this.#budget.spent += cost;
    this.aftermaths.push(aftermath);
    return aftermath;
  }
}
