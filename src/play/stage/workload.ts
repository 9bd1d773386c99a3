/** What the player has begun and the worker has yet to finish. */
export class Workload {
  readonly #onChange: () => void;
  #unfinished = 0;
  #edits: Promise<void> | undefined;

  /** `onChange` hears when the first piece of work begins, and when the last ends. */
  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  get isBusy(): boolean {
    return this.#unfinished > 0;
  }

  add(work: Promise<unknown>): void {
    if (this.#unfinished++ === 0) this.#onChange();
    void work.then(() => {
      if (--this.#unfinished === 0) this.#onChange();
    });
  }

  /** Work that totals follow from: an edit, or an opening. */
  addEdit(work: Promise<unknown>): void {
    this.#edits = work.then(() => {
      this.#edits = undefined;
    });
    this.add(this.#edits);
  }

  /** A tap on a button also leaves a field, in the same instant, and must see the totals that follow from that. */
  afterEdits(next: () => void): void {
    if (this.#edits) this.add(this.#edits.then(next));
    else next();
  }
}
