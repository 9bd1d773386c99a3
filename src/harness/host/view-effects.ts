import type { Call } from "../api.ts";

export interface PointerWatch {
  selector: string;
  event: string;
  handler: number;
}

/** What a worker does to the screen alone: classes, list options and mouse listeners. None of it is stored. */
export class ViewEffects {
  readonly watches = new Map<number, PointerWatch>();
  readonly #views = new WeakMap<object, (call: Call) => void>();
  readonly #waiting = new WeakMap<object, Call[]>();

  watch(watch: PointerWatch): void {
    this.watches.set(watch.handler, watch);
  }

  add(characters: Iterable<object>, call: Call): void {
    for (const character of characters) {
      const view = this.#views.get(character);
      if (view) view(call);
      else if (!this.#waiting.get(character)?.push(call)) this.#waiting.set(character, [call]);
    }
  }

  /** A view that is made late catches up on what it missed. */
  show(character: object, view: (call: Call) => void): void {
    this.#views.set(character, view);
    for (const call of this.#waiting.get(character)?.splice(0) ?? []) view(call);
  }
}
