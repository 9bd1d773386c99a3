import { seededRandom } from "../../harness/dice/roller.ts";
import type { Quirks } from "../../harness/quirks.ts";
import { type Fault, type Rule, severities } from "../finding.ts";
import type { CheckOptions } from "../options.ts";
import type { Subject } from "../subject.ts";
import { Budget } from "./budget.ts";
import { type Controls, controlsOf, edit } from "./controls.ts";
import { type Outcome, Run } from "./run.ts";
import { shrink } from "./shrink.ts";
import { type RowHandle, type Step, stepsAsCode } from "./steps.ts";
import { Survey } from "./survey.ts";
import { type Symptom, symptomsOf } from "./symptoms.ts";

/** A line of a test that is no step: it notes a value, or empties a list, just before the step at `index`. */
interface Aside {
  index: number;
  code: string;
}

const playingWork = 17_000;
const shrinkingWork = 5000;
const mostMilliseconds = 50_000;
const mostRunaways = 3;
/** The harness assumes the harsher answer to these unknowns. A fault that needs it is only a warning. */
const mildQuirks = { maxFiresBoth: false, numbersSurvive: false };
const doubt = "This rests on behaviour of Roll20 that is not established.";

const controlOf = (step: Step | undefined) =>
  `${step?.row?.section} ${step && "name" in step ? step.name : step?.verb}`;

/** Plays a sheet, and keeps what it finds. The plans in this folder tell it what to do. */
export class Player {
  readonly subject: Subject;
  readonly survey: Survey;
  readonly controls: Controls;
  readonly random: () => number;
  readonly seed: number;
  readonly faults: Fault[] = [];
  readonly budget: Budget;
  /** For replays, which shorten and confirm what was found. */
  readonly spare: Budget;
  /** The ids of the symptoms that need no second look. */
  readonly seen = new Set<string>();
  readonly #options: CheckOptions;
  readonly #played = new Set<unknown>();
  readonly #kinds = new Map<string, Fault>();
  /** The controls that hung the worker, which are not touched again. */
  readonly #hung = new Set<string>();

  constructor(subject: Subject, readingFaults: Fault[], options: CheckOptions) {
    const deadline = performance.now() + mostMilliseconds;
    this.subject = subject;
    this.seed = options.seed ?? 1;
    this.random = seededRandom(this.seed);
    this.survey = new Survey(subject, readingFaults);
    this.controls = controlsOf(subject, this.random);
    this.budget = new Budget(playingWork, deadline);
    this.spare = new Budget(shrinkingWork, deadline);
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
    this.#options.onProgress?.({ played: this.#played.size, controls, outOfTime: this.budget.outOfTime });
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
    return Run.of({ subject: this.subject, seed: this.seed, budget: this.spare, quirks }, async (run) =>
      (await run.takeAll(steps)) ? look(run) : undefined,
    );
  }

  /** Plays each item, on a new character whenever that is cheap enough: the fewer steps before a fault, the better. */
  async each<Item>(items: Item[], share: number, play: (item: Item, run: Run) => Promise<void>): Promise<void> {
    const pending = items.toReversed();
    while (pending.length > 0 && this.mayPlay(share)) {
      await this.begin(async (run) => {
        const stint = this.budget.spent + run.last.cost * (items.length > 50 ? 6 : 0);
        do await play(pending.pop() as Item, run);
        while (pending.length > 0 && this.budget.spent < stint && !hasHung(run) && this.mayPlay(share));
      });
    }
  }

  /** Takes a step, and reports what goes wrong. `typed` is the odd entry that a roll is being tried against. */
  async take(run: Run, step: Step, typed?: Step): Promise<Outcome | undefined> {
    if (hasHung(run) || this.#hung.has(controlOf(step))) return undefined;
    const outcome = await run.take(step);
    if (!outcome) return undefined;
    await this.examine(run, typed);
    // A roll that starts with "!" only asks the player something, and posts nothing whether or not it is finished.
    const count = (wanted: string) =>
      outcome.calls.filter(
        ({ name, args: [text] }) => name === wanted && typeof text === "string" && !text.startsWith("!"),
      ).length;
    if (count("startRoll") > count("finishRoll")) await this.take(run, { verb: "waitForRoll" });
    return outcome;
  }

  /** Reports what is wrong in a run's latest outcome. */
  async examine(run: Run, typed?: Step): Promise<void> {
    if (hasHung(run)) this.#hung.add(controlOf(run.last.step));
    for (const symptom of symptomsOf(run.last, this.survey, typed)) {
      if (!this.isNew(symptom)) continue;
      const isSame = ({ last }: Run) => symptomsOf(last, this.survey, typed).some(({ id }) => id === symptom.id);
      const steps = await shrink(
        [...run.steps],
        async (some) => (await this.replay(some, isSame)) ?? false,
        this.spare,
      );
      const aside =
        symptom.rule === "play-chatty" ? { index: steps.length - 1, code: "sheet.calls.length = 0;" } : undefined;
      // An endless loop takes seconds to replay, and no assumption is behind it.
      const isError =
        severities[symptom.rule] === "error" && !symptom.harmless && !symptom.message.includes("did not return");
      const isDoubtful = isError && this.spare.allows(2.5) && !(await this.replay(steps, isSame, mildQuirks));
      this.report(
        isDoubtful ? { ...symptom, harmless: true, message: `${symptom.message} ${doubt}` } : symptom,
        steps,
        aside,
      );
    }
  }

  /** Whether a symptom deserves steps of its own. A repeat of a kind only adds its line to the first. */
  isNew({ rule, id, kind, line }: Pick<Symptom, "rule" | "id" | "kind" | "line">): boolean {
    if (this.seen.has(id) || !this.wants(rule)) return false;
    this.seen.add(id);
    const first = this.#kinds.get(kind ?? id);
    if (first) this.faults.push({ ...first, line });
    return !first;
  }

  report({ rule, id, kind, line, message, harmless = false, title, assertion }: Symptom, steps: Step[], aside?: Aside) {
    const settings = ["html", ...(this.subject.words ? ["translation"] : []), `seed: ${this.seed}`, "strict: false"];
    const opening = `const sheet = await openSheet({ ${settings.join(", ")} });`;
    const code = stepsAsCode(steps);
    const body = [opening, ...(aside ? code.toSpliced(aside.index, 0, aside.code) : code), assertion];
    const test = [`test(${JSON.stringify(title)}, async () => {`, ...body.map((text) => `  ${text}`), "});"].join("\n");
    const fault = { rule, line, message, harmless, steps: [opening, ...code], test };
    this.#kinds.set(kind ?? id, fault);
    this.faults.push(fault);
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
    await this.take(run, { verb: "addRow", row });
    if (first && state === "stored") await this.take(run, edit(first, first.values[0] ?? "", row));
    return row;
  }
}

export const hasHung = ({ last }: Run): boolean => last.errors.some(({ kind }) => kind === "runaway");
