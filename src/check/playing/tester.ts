import { seededRandom } from "../../harness/dice/roller.ts";
import type { Quirks } from "../../harness/quirks.ts";
import type { Button } from "../../roll20/markup/index.ts";
import type { Flaw } from "../common/finding.ts";
import type { CheckOptions } from "../options.ts";
import { type Symptom, symptomsOf } from "../rules/playing/play-roll.ts";
import { type Rule, severities } from "../rules.ts";
import type { Subject } from "../sheet/subject.ts";
import { Budget } from "./budget.ts";
import { Census } from "./census.ts";
import { type Controls, controlsOf, edit, press } from "./controls.ts";
import { afterMadeUpPage, underMildQuirks } from "./doubt.ts";
import { type Aside, printTest } from "./printed-test.ts";
import { type Aftermath, Run } from "./run.ts";
import { shrink } from "./shrink.ts";
import type { RowHandle, Step } from "./steps.ts";
import { Survey } from "./survey.ts";

const playingWork = 17_000;
const shrinkingWork = 5000;
/** A worker takes long to start in ways that no count shows, so a plan starts only so many. */
const mostCharacters = 16;
const mostRunaways = 3;

const controlOf = (step: Step | undefined) =>
  `${step?.row?.section} ${step && "name" in step ? step.name : step?.verb}`;

/** Plays a sheet, and keeps what it finds. The plans in this folder tell it what to do. */
export class Tester {
  readonly subject: Subject;
  readonly survey: Survey;
  readonly census: Census;
  readonly controls: Controls;
  readonly random: () => number;
  readonly seed: number;
  readonly flaws: Flaw[] = [];
  readonly budget: Budget;
  /** For replays, which shorten and confirm what was found. */
  readonly spare: Budget;
  /** The ids of the symptoms that need no second look. */
  readonly seen = new Set<string>();
  /** The places that change on every opening, as a counter or a date does. */
  readonly restless = new Set<string>();
  /** The roll buttons that set a worker off. */
  readonly proxies: Button[] = [];
  readonly #options: CheckOptions;
  readonly #played = new Set<unknown>();
  readonly #rowMakers = new Map<string, Button[]>();
  readonly #kinds = new Map<string, Flaw>();
  /** The controls that hung the worker, which are not touched again. */
  readonly #hung = new Set<string>();

  constructor(subject: Subject, readingFlaws: Flaw[], options: CheckOptions) {
    this.subject = subject;
    this.seed = options.seed ?? 1;
    this.random = seededRandom(this.seed);
    this.survey = new Survey(subject, readingFlaws);
    this.census = new Census(subject.names);
    this.controls = controlsOf(subject, this.random);
    this.budget = new Budget(playingWork);
    this.spare = new Budget(shrinkingWork);
    this.#options = options;
  }

  /** Whether to play on, within this share of the budget. Each endless loop takes seconds to stop. */
  mayPlay(share: number): boolean {
    return this.#hung.size < mostRunaways && this.budget.allows(share);
  }

  wants(rule: Rule): boolean {
    return !this.#options.ignore?.includes(rule);
  }

  /** Counts a control as played, and tells whoever is watching. */
  count(control?: unknown): void {
    if (control) this.#played.add(control);
    const controls = Object.values(this.controls).reduce((sum, list) => sum + list.length, 0);
    this.#options.onProgress?.({ played: this.#played.size, controls });
  }

  begin<Result>(play: (run: Run) => Promise<Result>): Promise<Result> {
    return Run.of({ subject: this.subject, seed: this.seed, budget: this.budget }, play);
  }

  /** Plays the steps on a new character and looks at the result. Resolves to undefined if they cannot be taken. */
  replay<Result>(
    steps: Step[],
    look: (run: Run) => Result | Promise<Result>,
    quirks?: Partial<Quirks>,
  ): Promise<Result | undefined> {
    return Run.of({ subject: this.subject, seed: this.seed, budget: this.spare, options: { quirks } }, async (run) =>
      (await run.takeAll(steps)) ? look(run) : undefined,
    );
  }

  /** Plays each item, on a new character whenever that is cheap enough: the fewer steps before a fault, the better. */
  async each<Item>(items: Item[], share: number, play: (item: Item, run: Run) => Promise<void>): Promise<void> {
    const pending = items.toReversed();
    while (pending.length > 0 && this.mayPlay(share)) {
      await this.begin(async (run) => {
        const stint = this.budget.spent + run.last.cost * (items.length > 50 ? 6 : 0);
        const rest = pending.length - items.length / mostCharacters;
        const goesOn = () => pending.length > 0 && (this.budget.spent < stint || pending.length > rest);
        do await play(pending.pop() as Item, run);
        while (goesOn() && !hasHung(run) && this.mayPlay(share));
      });
    }
  }

  /** Takes a step, and reports what goes wrong. `typed` is the odd entry that a roll is being tried against. */
  async take(run: Run, step: Step, typed?: Step): Promise<Aftermath | undefined> {
    if (hasHung(run) || this.#hung.has(controlOf(step))) return undefined;
    const aftermath = await run.take(step);
    if (!aftermath) return undefined;
    await this.examine(run, typed);
    // A roll that starts with "!" only asks the player something, and posts nothing whether or not it is finished.
    const count = (wanted: string) =>
      aftermath.calls.filter(
        ({ name, args: [text] }) => name === wanted && typeof text === "string" && !text.startsWith("!"),
      ).length;
    if (count("startRoll") > count("finishRoll")) await this.take(run, { verb: "waitForRoll" });
    return aftermath;
  }

  /** Reports what is wrong in a run's latest aftermath. */
  async examine(run: Run, typed?: Step): Promise<void> {
    this.census.note(run);
    if (hasHung(run)) this.#hung.add(controlOf(run.last.step));
    for (const symptom of symptomsOf(run.last, this.subject, this.survey, typed)) {
      if (!this.isNew(symptom)) continue;
      const isSame = ({ last }: Run) =>
        symptomsOf(last, this.subject, this.survey, typed).some(({ id }) => id === symptom.id);
      const steps = await shrink(
        [...run.steps],
        async (some) => (await this.replay(some, isSame)) ?? false,
        this.spare,
      );
      const aside =
        symptom.rule === "play-chatty" ? { index: steps.length - 1, code: "sheet.calls.length = 0;" } : undefined;
      const judged = await this.#judge(symptom, (quirks) => this.replay(steps, isSame, quirks), run.last.step);
      if (judged) this.report(judged, steps, aside);
    }
  }

  async #judge(
    symptom: Symptom,
    showsUnder: (quirks: Partial<Quirks>) => Promise<boolean | undefined>,
    step: Step | undefined,
  ) {
    const isError = severities[symptom.rule] === "error" && !symptom.harmless;
    // An endless loop takes seconds to replay, and no assumption is behind it.
    if (!isError || symptom.isEndless) return symptom;
    if (step?.verb === "drop" || step?.verb === "store") return afterMadeUpPage(symptom, this.subject);
    return this.spare.allows(2.5) ? underMildQuirks(symptom, showsUnder) : symptom;
  }

  /** Whether a symptom deserves steps of its own. A repeat of a kind only adds its line to the first. */
  isNew({ rule, id, kind, at }: Pick<Symptom, "rule" | "id" | "kind" | "at">): boolean {
    if (this.seen.has(id) || !this.wants(rule)) return false;
    this.seen.add(id);
    const first = this.#kinds.get(kind ?? id);
    if (first) this.flaws.push({ ...first, at });
    return !first;
  }

  report(symptom: Symptom, steps: Step[], aside?: Aside): void {
    const { rule, id, kind, at, message, harmless } = symptom;
    const flaw = { rule, at, message, harmless, ...printTest(this.subject, this.seed, symptom, steps, aside) };
    this.#kinds.set(kind ?? id, flaw);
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
