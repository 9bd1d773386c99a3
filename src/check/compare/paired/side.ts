import type { Attrs, Sheet } from "../../../harness/api.ts";
import type { RowAddress } from "../../../roll20/names.ts";
import type { Budget } from "../../playing/budget.ts";
import { type Aftermath, Run } from "../../playing/run.ts";
import type { Step } from "../../playing/steps.ts";
import type { Subject } from "../../sheet/subject.ts";
import { Luck } from "./luck.ts";

/** Long enough for a worker that waits on purpose, and for Roll20 to give up on a roll that is never finished. */
export const timerWait = 6000;
/** A large entry may be made into dice by the thousand, or into a macro of them. */
const [workOfDie, lettersPerWork] = [0.1, 2000];

/** What both sheets meet alike. The seed decides their row ids and `Math.random`. */
export interface World {
  seed: number;
  now?: number | undefined;
  budget: Budget;
}

/** One character on one of the two sheets. */
export class Side {
  /** The names that the latest step wrote, and the sections whose rows it changed. */
  readonly touched = { names: new Set<string>(), sections: new Set<string>() };
  readonly sheet: Sheet;
  last: Aftermath;

  private constructor(
    readonly subject: Subject,
    readonly run: Run,
    readonly budget: Budget,
    /** Where the run looks for the present move's luck. */
    readonly present: { luck: Luck },
  ) {
    this.sheet = run.sheet;
    this.last = run.last;
    run.loaded.character.watchers.add(({ names, sections }) => {
      for (const name of names) this.touched.names.add(name);
      for (const section of sections) this.touched.sections.add(section);
    });
  }

  static async open(subject: Subject, { seed, now, budget }: World, attrs?: Attrs): Promise<Side> {
    const present = { luck: new Luck() };
    const roll: Luck["roll"] = (sides, field) => present.luck.roll(sides, field);
    const ask: Luck["ask"] = (query) => present.luck.ask(query);
    const options = { attrs, now, timerWait, roll, ask, standInTables: true, listsListeners: false };
    return new Side(subject, await Run.open({ subject, seed, budget, options }), budget, present);
  }

  get luck(): Luck {
    return this.present.luck;
  }

  get hasHung(): boolean {
    return this.last.errors.some(({ kind }) => kind === "runaway");
  }

  /** Resolves to false if the field holds the value already, and then nothing happens. */
  async take(step: Step, luck: Luck): Promise<boolean> {
    this.present.luck = luck;
    for (const set of Object.values(this.touched)) set.clear();
    for (const list of [this.sheet.turnOrder, this.sheet.modCommands]) list.length = 0;
    const aftermath = await this.run.take(step);
    const nothing = {
      errors: [],
      calls: [],
      queries: [],
      cards: [],
      changes: new Map(),
      reads: () => new Map(),
      cost: 0,
    };
    this.last = aftermath ?? { ...this.last, ...nothing, step };
    const ofTexts = Array.from(this.last.changes.values(), ({ after }) => Math.floor(after.length / lettersPerWork));
    this.charge(ofTexts.reduce((sum, work) => sum + work, luck.dice.length * workOfDie));
    return aftermath !== undefined;
  }

  /** Adds to what the latest step cost. */
  charge(work: number): void {
    this.last.cost += work;
    this.budget.spent += work;
  }

  /** A section's rows in display order. What stands outside rows is in one row with no address. */
  rows(section: string | undefined): (RowAddress | undefined)[] {
    return section === undefined
      ? [undefined]
      : this.run.loaded.character.rowIds(section).map((id) => ({ section, id }));
  }

  /** What an auto-calc field with this formula shows. `onRead` learns the full names of what it calls. */
  calculate(formula: string, row: RowAddress | undefined, onRead: (name: string) => void): string {
    const { host, character } = this.run.loaded;
    return host.tabletop.calculate(character, formula, row, onRead);
  }

  /** Puts each row's position in place of its id. */
  withoutIds(text: string): string {
    return text.replace(/-[\da-z-]{19}/gi, (id) => {
      for (const section of this.subject.markup.sections.keys()) {
        const index = this.rows(section).findIndex((row) => row?.id.toLowerCase() === id.toLowerCase());
        if (index >= 0) return `$${index}`;
      }
      return id;
    });
  }
}
