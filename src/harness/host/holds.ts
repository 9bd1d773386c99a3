import type { Call } from "../api.ts";

interface Hold {
  matches(call: Call): boolean;
  /** Empty until a call has matched. */
  steps: (() => void)[];
}

/** Keeps messages between the host and the worker on the wire, so that a test can make them late. */
export class Holds {
  readonly #holds = new Set<Hold>();
  readonly #keepsOrder: boolean;

  /** With `keepsOrder`, whatever follows a held message waits behind it. */
  constructor(keepsOrder: boolean) {
    this.#keepsOrder = keepsOrder;
  }

  /** Returns what ends the hold, and yields the step that sends on what it caught. */
  add(matches: Hold["matches"]): () => () => void {
    const hold: Hold = { matches, steps: [] };
    this.#holds.add(hold);
    return () => {
      if (hold.steps.length === 0) throw new Error("Nothing is held: the worker has made no call that matches.");
      return () => {
        this.#holds.delete(hold);
        for (const step of hold.steps.splice(0)) step();
      };
    };
  }

  pass(call: Call, step: () => void): void {
    const holds = [...this.#holds];
    const ahead = this.#keepsOrder ? holds.find(({ steps }) => steps.length > 0) : undefined;
    const hold = ahead ?? holds.find(({ steps, matches }) => steps.length === 0 && matches(call));
    if (hold) hold.steps.push(step);
    else step();
  }
}
