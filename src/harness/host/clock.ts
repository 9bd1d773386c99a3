export interface Clock {
  readonly now: number;
  /** Returns what cancels the timer. An action waits for it only if it is `awaited`. */
  after(delay: number, run: () => void, awaited: boolean): () => void;
  /** Runs the next timer, provided that an awaited one falls due by `deadline`. Returns whether it did. */
  runNext(deadline: number): boolean;
}

/** A clock that moves only to reach a timer. */
export class VirtualClock implements Clock {
  now: number;
  readonly #timers: { due: number; run(): void; awaited: boolean }[] = [];

  constructor(now: number) {
    this.now = now;
  }

  after(delay: number, run: () => void, awaited: boolean): () => void {
    const timer = { due: this.now + delay, run, awaited };
    this.#timers.splice(this.#timers.findLastIndex(({ due }) => due <= timer.due) + 1, 0, timer);
    return () => {
      const place = this.#timers.indexOf(timer);
      if (place >= 0) this.#timers.splice(place, 1);
    };
  }

  runNext(deadline: number): boolean {
    const isWorthIt = this.#timers.some(({ due, awaited }) => due <= (awaited ? deadline : this.now));
    const timer = isWorthIt ? this.#timers.shift() : undefined;
    if (!timer) return false;
    this.now = timer.due;
    timer.run();
    return true;
  }
}

export const realClock: Clock = {
  get now() {
    return Date.now();
  },
  after(delay, run) {
    const timer = setTimeout(run, delay);
    return () => clearTimeout(timer);
  },
  runNext: () => false,
};
