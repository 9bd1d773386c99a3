const PATIENCE_MS = 5000;

/** A running job's hold on its character. */
export interface Turn {
  /** Wraps a callback for Roll20, so that a late reply is ignored and a throw blocks nothing. */
  reply<T>(callback: (value: T) => void): (value?: T) => void;
  end(): void;
}

type Job = (turn: Turn) => void;

/**
 * Runs one character's jobs one at a time. Each starts inside an event handler or a callback of that character, and
 * never from a timer or a promise, where Roll20 has no active character.
 */
export class Queue {
  private readonly waiting: Job[] = [];
  private running: Turn | undefined;
  private lastHeard = 0;

  add(job: Job): void {
    this.waiting.push(job);
    if (!this.running || Date.now() - this.lastHeard >= PATIENCE_MS) this.next();
  }

  private next(): void {
    const job = this.waiting.shift();
    this.running = undefined;
    if (!job) return;
    const turn: Turn = {
      end: () => {
        if (this.running === turn) this.next();
      },
      reply:
        <T>(callback: (value: T) => void) =>
        (value?: T) => {
          if (this.running !== turn) return;
          this.lastHeard = Date.now();
          try {
            callback(value as T);
          } catch (error) {
            turn.end();
            throw error;
          }
        },
    };
    this.running = turn;
    turn.reply(job)(turn);
  }
}
