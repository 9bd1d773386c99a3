import { seededRandom } from "../../harness/dice/roller.ts";
import type { Quirks } from "../../harness/quirks.ts";
import type { Button } from "../../roll20/markup/index.ts";
import type { Flaw, Severity } from "../common/finding.ts";
import { groupBy } from "../common/group-by.ts";
import type { Subject } from "../sheet/subject.ts";
import { Budget } from "./budget.ts";
import { Census, type Edit } from "./census.ts";
import { type Controls, controlsOf, edit, type Input, nameOf, press } from "./controls.ts";
import { doubted } from "./doubt.ts";
import { printTest } from "./printed-test.ts";
import { type Aftermath, nameIn, Run } from "./run.ts";
import { shrink } from "./shrink.ts";
import type { RowHandle, Step } from "./steps.ts";
import { Survey } from "./survey.ts";
import type { Proof, Symptom } from "./symptom.ts";

export interface PlayingRule {
  id: string;
  severity: Severity;
  /** Looks at every step. The tester finds the fewest steps that show the same again. */
  watch?(aftermath: Aftermath, tester: Tester): Iterable<Symptom>;
  /** Makes experiments of its own, once the census says where to look. */
  ask?(tester: Tester): AsyncIterable<Proof>;
}

/** What a play has covered. */
export interface Progress {
  /** How many of the sheet's editable fields, buttons and sections have been played. */
  played: number;
  controls: number;
  steps: number;
  /** How many other values of the sheet's default settings have had a character of their own. */
  settings: number;
  /** Whether the play is over, and neither its allowance of work nor a hang cut any of it short. */
  complete: boolean;
  /** Set when a worker was so slow that it counts as hung. */
  outOfTime?: boolean;
}

interface Options {
  seed?: number | undefined;
  onProgress?: ((progress: Progress) => void) | undefined;
}

/** Only a worker that is all but hung takes this long over its allowance of work. */
const mostMilliseconds = 300_000;
/** A plan starts characters for this much work, and beyond that only when one has had this many steps. */
const [startingWork, longestRun] = [100, 250];
const mostRunaways = 3;

/** Plays a sheet, and keeps what it finds. The plans and the rules tell it what to do. */
export class Tester {
  readonly subject: Subject;
  readonly rules: PlayingRule[];
  /** What reading has found already. */
  readonly known: Flaw[];
  readonly survey: Survey;
  readonly census = new Census();
  readonly controls: Controls;
  readonly random: () => number;
  readonly seed: number;
  readonly flaws: Flaw[] = [];
  readonly progress: Progress = { played: 0, controls: 0, steps: 0, settings: 0, complete: false };
  /** For replays, which shorten and confirm what was found. */
  readonly spare = new Budget(3000);
  /** The ids of what needs no second look. */
  readonly seen = new Set<string>();
  /** The roll buttons that set a worker off. */
  readonly proxies: Button[] = [];
  /** What new characters start with, in place of the default settings. */
  attrs: Record<string, string> | undefined;
  #budget = new Budget(1);
  #wasCut = false;
  readonly #deadline = performance.now() + mostMilliseconds;
  readonly #onProgress: Options["onProgress"];
  readonly #inputs: Map<string | undefined, Input>;
  readonly #played = new Set<unknown>();
  readonly #rowMakers = new Map<string, Button[]>();
  readonly #kinds = new Map<string, Flaw>();
  /** The controls that hung the worker, which are not touched again. */
  readonly #hung = new Set<string | undefined>();

  constructor(subject: Subject, rules: PlayingRule[], known: Flaw[], { seed = 1, onProgress }: Options) {
    [this.subject, this.rules, this.known, this.seed, this.#onProgress] = [subject, rules, known, seed, onProgress];
    this.random = seededRandom(seed);
    this.survey = new Survey(subject);
    this.controls = controlsOf(subject, this.random);
    this.#inputs = new Map(this.controls.inputs.map((input) => [nameOf(input), input]));
    this.progress.controls = Object.values(this.controls).flat().length;
  }

  /** Gives the next plan or rule its allowance. */
  allot(work: number): void {
    this.#budget = new Budget(work);
    this.spare.renew(600);
  }

  /** Whether to play on. Each endless loop takes seconds to stop. */
  mayPlay(): boolean {
    if (performance.now() > this.#deadline) this.progress.outOfTime = true;
    const may = this.#hung.size < mostRunaways && this.#budget.allows() && !this.progress.outOfTime;
    this.#wasCut ||= !may;
    return may;
  }

  /** Counts a control as played, and tells whoever is watching. */
  count(control: unknown): void {
    this.progress.played = this.#played.add(control).size;
    this.#onProgress?.({ ...this.progress });
  }

  finish(didOpen: boolean): void {
    this.#onProgress?.({ ...this.progress, complete: didOpen && !this.#wasCut && this.#hung.size === 0 });
  }

  /** The input that a player edits to change a place. */
  inputAt(name: string | undefined): Input | undefined {
    return this.#inputs.get(name);
  }

  /** Each input that has been played, with its edits so far. */
  edits(): [Input, [Edit, ...Edit[]]][] {
    const edits = groupBy(
      this.census.log.filter((one): one is Edit => one.step?.verb === "set"),
      ({ step }) => this.inputAt(nameIn(step)),
    );
    return [...edits].flatMap(([input, all]) => (input ? [[input, all]] : []));
  }

  begin<Result>(play: (run: Run) => Promise<Result>): Promise<Result> {
    return this.#open(this.#budget, undefined, play);
  }

  /** Plays the steps on a new character and looks at the result. Resolves to undefined if they cannot be taken. */
  replay<Result>(steps: Step[], look: (run: Run) => Result | Promise<Result>, quirks?: Partial<Quirks>) {
    return this.#open(this.spare, quirks, async (run) => ((await run.takeAll(steps)) ? look(run) : undefined));
  }

  #open<Result>(budget: Budget, quirks: Partial<Quirks> | undefined, play: (run: Run) => Promise<Result>) {
    const { subject, seed, attrs } = this;
    return Run.of({ subject, seed, budget, options: { quirks, attrs } }, play);
  }

  /** The fewest of these steps after which `shows` still holds. */
  shorten(steps: Step[], shows: (run: Run) => unknown): Promise<Step[]> {
    return shrink(steps, async (some) => Boolean(await this.replay(some, shows)), this.spare);
  }

  /** Plays each item, on a new character whenever that is cheap enough: the fewer steps before a fault, the better. */
  async each<Item>(items: Item[], play: (item: Item, run: Run) => Promise<unknown>): Promise<void> {
    const pending = items.toReversed();
    while (pending.length > 0 && this.mayPlay()) {
      await this.begin(async (run) => {
        const rest = Math.max(0, pending.length - (items.length * run.last.cost) / startingWork);
        do await play(pending.pop() as Item, run);
        while (pending.length > rest && run.steps.length < longestRun && !hasHung(run) && this.mayPlay());
      });
    }
  }

  /** Takes a step, and reports what goes wrong. */
  async take(run: Run, step: Step): Promise<Aftermath | undefined> {
    if (hasHung(run) || this.#hung.has(nameIn(step) ?? step.verb)) return undefined;
    const aftermath = await run.take(step);
    if (!aftermath) return undefined;
    this.progress.steps++;
    await this.examine(run);
    // A roll that starts with "!" only asks the player something, and posts nothing whether or not it is finished.
    const count = (wanted: string) =>
      aftermath.calls.filter(
        ({ name, args: [text] }) => name === wanted && typeof text === "string" && !text.startsWith("!"),
      ).length;
    if (count("startRoll") > count("finishRoll")) await this.take(run, { verb: "waitForRoll" });
    return aftermath;
  }

  /** Clicks a button or edits an input, in a row if it needs one. By default the value is an ordinary new one. */
  async use(run: Run, control: Input | Button, value?: string): Promise<Aftermath | undefined> {
    const isInput = "values" in control;
    const row = await this.rowIn(run, control.section, isInput ? "empty" : "stored");
    const step = isInput
      ? edit(control, value ?? another(control, run.get(control.name, row)), row)
      : press(control, this.subject.markup, row);
    const aftermath = await this.take(run, step);
    if (aftermath) this.count(control);
    return aftermath;
  }

  /** Takes steps that should change nothing, and notes what they did. */
  async probe(run: Run, steps: Step[]): Promise<void> {
    const played = [...run.steps];
    for (const step of steps) if (!(await this.take(run, step))) return;
    this.census.probes.push({ played, steps, aftermaths: run.aftermaths.slice(played.length + 1) });
  }

  /** Reports what is wrong in a run's latest aftermath. */
  async examine(run: Run): Promise<void> {
    const { step } = run.last;
    this.census.note(run.last);
    if (hasHung(run)) this.#hung.add(nameIn(step) ?? step?.verb);
    for (const rule of this.rules) {
      for (const symptom of rule.watch?.(run.last, this) ?? []) {
        if (!this.isNew(rule, symptom)) continue;
        const isSame = ({ last }: Run) => [...(rule.watch?.(last, this) ?? [])].some(({ id }) => id === symptom.id);
        const steps = await this.shorten([...run.steps], isSame);
        const showsUnder = (quirks: Partial<Quirks>) => this.replay(steps, isSame, quirks);
        const judged = rule.severity === "error" ? await doubted(symptom, run.last, this.subject, showsUnder) : symptom;
        if (judged) this.report(rule, { ...judged, steps });
      }
    }
  }

  /** Whether a symptom deserves steps of its own. A repeat of a kind only adds its place to the first, one for each line. */
  isNew(rule: PlayingRule, { id, kind = id, at, message }: Symptom): boolean {
    if (this.seen.has(`${rule.id} ${id}`)) return false;
    this.seen.add(`${rule.id} ${id}`);
    const first = this.#kinds.get(`${rule.id} ${kind}`);
    const isListed = (flaw: Flaw) => flaw.cause === first?.cause && flaw.at?.line === at?.line;
    if (first && !this.flaws.some(isListed)) this.flaws.push({ ...first, at, message });
    return !first;
  }

  report(rule: PlayingRule, proof: Proof): void {
    const { id, kind = id, at, message, harmless, steps, aside } = proof;
    const placed = aside && { code: aside.code, index: steps.length - aside.before };
    const test = printTest(this.subject, this.seed, { attrs: this.attrs, ...proof }, steps, placed);
    const flaw = { rule: rule.id, at, message, cause: message, harmless, ...test };
    this.#kinds.set(`${rule.id} ${kind}`, flaw);
    this.flaws.push(flaw);
  }

  /** A sheet that hides Roll20's Add button mostly has one of its own, which is found by trying those named like one. */
  async #makeRow(run: Run, section: string): Promise<void> {
    const likely = this.controls.actions.filter((button) => !button.section && /add|new|create/i.test(button.name));
    for (const button of this.#rowMakers.get(section) ?? likely) {
      if (run.sheet.rows(section).length > 0) return;
      await this.take(run, press(button, this.subject.markup));
      this.#rowMakers.set(section, run.sheet.rows(section).length > 0 ? [button] : []);
    }
  }

  /** A row of the section to play in, added if the run has none. A row is stored only once a field is. */
  async rowIn(
    run: Run,
    section: string | undefined,
    state: "stored" | "empty" = "stored",
  ): Promise<RowHandle | undefined> {
    if (section === undefined) return undefined;
    const existing = run.steps.findLast(({ row }) => row?.section === section && run.has(row))?.row;
    if (existing) return existing;
    const row = { section };
    const first = this.controls.inputs.find((input) => input.section === section);
    const isClosed = this.survey.closedSections.has(section);
    if (isClosed) await this.#makeRow(run, section);
    await this.take(run, { verb: isClosed ? "findRow" : "addRow", row });
    if (first && state === "stored") await this.take(run, edit(first, first.values[0] ?? "", row));
    return row;
  }
}

export const hasHung = ({ last }: Run): boolean => last.errors.some(({ kind }) => kind === "runaway");

const another = ({ values }: Input, current: string | undefined) => values.at(values[0] === current ? -1 : 0) ?? "";
