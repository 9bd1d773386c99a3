// Runs one character's transactions one at a time. Each step runs inside an event handler or a callback of that
// character, and never from a timer or a promise, where Roll20 has no active character.
import { joined, word } from "../declare/text.ts";
import type { Character, Turn } from "./character.ts";
import { Unread } from "./draft/draft.ts";
import type { Move } from "./moves/move.ts";
import { follow, transact } from "./transact.ts";
import type { Worker } from "./worker.ts";

const PATIENCE_MS = 5000;

const lostClicks = (count: number): Move => ({
  ...follow,
  run: (draft) => ({ notice: joined([word("clicks-dropped", { count }), draft.raw(draft.blueprint.notice)], " ") }),
});

export class Queue {
  private running: { turn: Turn; resume(): void } | undefined;
  private lastHeard = 0;

  constructor(
    private readonly character: Character,
    private readonly worker: Worker,
  ) {}

  /** Takes an event. `hear` adds its move or its edit to the character. */
  take(hear: (character: Character) => void): void {
    const isStalled = this.running && Date.now() - this.lastHeard >= PATIENCE_MS;
    const lost = isStalled ? this.dropOldClicks() : 0;
    hear(this.character);
    if (lost > 0) this.character.add(lostClicks(lost));
    // A write that was sent lands before any later call, since Roll20 takes them in order.
    if (isStalled && this.character.isWriting) this.running?.resume();
    else if (isStalled || !this.running) this.next();
  }

  private dropOldClicks(): number {
    const { character, running } = this;
    const isLost = (turn: Turn) =>
      turn.move.click && (turn === running?.turn ? !character.isWriting : Date.now() - turn.since >= PATIENCE_MS);
    const lost = character.turns.filter(isLost).length;
    // A click that has been written is no longer one to drop, or to take for the first of a double click.
    if (running && character.isWriting) running.turn.move = { ...running.turn.move, click: undefined };
    character.turns = character.turns.filter((turn) => !isLost(turn));
    return lost;
  }

  /** Starts the first move, afresh. Any replies to an earlier start are ignored. */
  private next(): void {
    const { character, worker } = this;
    if (character.turns.length === 0 && character.edits.size > 0) character.add(follow);
    const [turn] = character.turns;
    this.running = undefined;
    character.isOvertaken = character.isWriting = false;
    if (!turn) return;

    const end = () => {
      character.turns = character.turns.filter((each) => each !== turn);
      this.next();
    };
    const resume = () => {
      if (this.running?.resume !== resume) return;
      this.lastHeard = Date.now();
      if (character.isOvertaken && !character.isWriting) return this.next();
      let isDone: boolean | undefined;
      try {
        isDone = steps.next().done;
      } catch (error) {
        if (error instanceof Unread && (!turn.more || error.more.length > 0)) {
          turn.more = [...(turn.more ?? []), ...error.more];
          return this.next();
        }
        // Roll20 spoils a card that is not finished.
        if (turn.move.rollId) worker.roll20.finishRoll(turn.move.rollId, {});
        if (turn.move === follow) character.edits.clear();
        end();
        if (error instanceof Error) error.message += worker.placeOf(error);
        throw error;
      }
      if (isDone) end();
    };
    const goOn = (move: Move) => this.take(() => character.addFirst(move));
    const hearReply = () => {
      if (this.running?.resume === resume) character.isOnItsWay = false;
      resume();
    };
    const steps = transact(turn, character, worker, { resume: hearReply, goOn });
    this.running = { turn, resume };
    worker.roll20.orbwrightExplain?.(worker.describe(turn.move));
    resume();
  }
}
