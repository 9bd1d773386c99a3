import type { Attrs } from "../../../harness/api.ts";
import { causeOf } from "../../common/text.ts";
import type { Step } from "../../playing/steps.ts";
import type { Subject } from "../../sheet/subject.ts";
import { chatMismatches } from "./cards.ts";
import { buttonName, type Counterparts, nameOf } from "./counterparts.ts";
import { Luck } from "./luck.ts";
import type { Mismatch, Move } from "./moves.ts";
import { Screens } from "./screens.ts";
import { Side, type World } from "./side.ts";

/** What a move's cards are named after. */
function sourceOf(move: Move | undefined): string {
  if (!move || move.verb === "open" || move.verb === "reopen") return "opening";
  return nameOf({
    section: move.row?.section,
    name: "name" in move ? move.name : "label" in move ? move.label : move.verb,
  });
}

/** What cut the worker short, as it loaded or at the latest move. */
const failureOn = ({ subject, last }: Side) => subject.worker.failures[0] ?? last.errors[0];

/** One character on each sheet, played in step. */
export class Pair {
  /** Those that could be taken. */
  readonly moves: Move[] = [];
  /** What the latest move, or the opening, showed. */
  mismatches: Mismatch[] = [];
  /** What both sheets were last opened with, and the steps since as a test of NEW takes them. */
  script: { attrs: Attrs | undefined; steps: Step[] } = { attrs: undefined, steps: [] };
  readonly screens: Screens;
  old!: Side;
  next!: Side;

  private constructor(
    readonly counterparts: Counterparts,
    readonly world: World,
  ) {
    this.screens = new Screens(counterparts);
  }

  /** Opens a new character, hands it to `play`, and closes it again. */
  static async of<Result>(counterparts: Counterparts, world: World, play: (pair: Pair) => Promise<Result>) {
    const pair = new Pair(counterparts, world);
    try {
      await pair.#open();
      return await play(pair);
    } finally {
      pair.#close();
    }
  }

  get hasHung(): boolean {
    return this.old.hasHung || this.next.hasHung;
  }

  /** Resolves to whether a player could take the move. */
  async take(move: Move): Promise<boolean> {
    this.mismatches = [];
    if (move.verb === "open") {
      const attrs = move.settings ?? this.old.sheet.attrs();
      this.#close();
      this.moves.push(move);
      await this.#open(attrs);
      return true;
    }
    const step = this.counterparts.onNext(move);
    if (!step || !this.old.run.allows(move) || !this.next.run.allows(step)) return false;
    const luck = new Luck(move.luck);
    const onOld = this.old.take(move, luck);
    // An edit seldom rolls, so there NEW need not wait to follow OLD's luck, and the two threads overlap.
    const lead = move.verb === "set" ? undefined : await onOld.then(() => luck);
    const taken = await Promise.all([onOld, this.next.take(step, new Luck(move.luck, lead))]);
    if (!taken.includes(true)) return false;
    this.moves.push(luck.hasOddAnswer ? { ...move, entry: "odd" } : move);
    const answers = [...luck.answers, ...this.next.luck.answers].map(({ prompt, label }) => [prompt, label]);
    this.script.steps.push({ ...step, dice: this.#dice(), answers: Object.fromEntries(answers) });
    this.#look(false);
    return true;
  }

  async #open(attrs?: Attrs): Promise<void> {
    const open = (subject: Subject) => Side.open(subject, this.world, attrs);
    [this.old, this.next] = await Promise.all([open(this.counterparts.old), open(this.counterparts.next)]);
    this.script = { attrs, steps: [] };
    this.#look(true);
  }

  #close(): void {
    this.old?.run.close();
    this.next?.run.close();
  }

  /** OLD's faces, in NEW's order if it rolls the same dice. */
  #dice(): number[] {
    const [own, theirs] = [this.old.luck.dice, this.next.luck.dice];
    const kinds = (dice: typeof own) => String(dice.map(({ sides }) => sides).sort());
    return (kinds(own) === kinds(theirs) ? theirs : own).map(({ face }) => face);
  }

  #look(isOpening: boolean): void {
    const { old, next } = this;
    const move = this.moves.at(-1);
    const buttons = this.counterparts.buttonsAt(move?.at);
    const source = buttons ? buttonName(buttons.own) : sourceOf(move);
    const failure = failureOn(old) ? undefined : failureOn(next);
    const shown = this.screens
      .look(old, next, isOpening)
      .map((one) => (failure ? { ...one, complaint: `${one.complaint} (${causeOf(failure)})` } : one));
    const chat = chatMismatches(old, next, source).map((one) => ({ ...one, line: buttons?.twin.line }));
    // Where a worker was stopped, what it had written by then is a matter of chance.
    if (!this.hasHung) this.mismatches = [...shown, ...chat];
    else this.mismatches = old.hasHung ? [] : [this.#hang(source)];
  }

  #hang(source: string): Mismatch {
    const error = this.next.last.errors.find(({ kind }) => kind === "runaway");
    return {
      topic: `hang/${source}`,
      complaint: `NEW never comes to rest, and OLD does. ${error && causeOf(error)}`,
      old: "rests",
      new: "hangs",
      line: error?.line,
      assertion: 'assert.deepEqual(sheet.errors.filter(({ kind }) => kind === "runaway"), []);',
    };
  }
}
