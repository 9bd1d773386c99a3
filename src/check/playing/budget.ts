/**
 * An allowance of work, counted in steps, calls and trips to the worker and not in time, so that a seed plays the same
 * on every machine. A unit is roughly a millisecond.
 */
export class Budget {
  spent = 0;
  #total: number;

  constructor(total: number) {
    this.#total = total;
  }

  get spentShare(): number {
    return this.spent / this.#total;
  }

  /** Makes sure that this much is left. */
  renew(work: number): void {
    this.#total = Math.max(this.#total, this.spent + work);
  }

  /** Whether less than this share of the whole is spent. */
  allows(share = 1): boolean {
    return this.spentShare < share;
  }
}
