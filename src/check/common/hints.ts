import { didYouMean, nearest } from "../../harness/nearest.ts";

/** Each search measures every known name, so a sheet with thousands of unknown ones gets advice on the first only. */
const mostSearches = 200;

const slipsIn = (name: string) => Math.min(2, Math.floor(name.length / 2));

/** Looks for the known name that is a slip of the finger away from an unknown one. */
export class Hints {
  readonly #known: string[];
  readonly #found = new Map<string, string | undefined>();

  constructor(known: Iterable<string>) {
    this.#known = [...known];
  }

  nearest(name: string): string | undefined {
    if (!this.#found.has(name) && this.#found.size < mostSearches) {
      this.#found.set(name, nearest(name, this.#known, slipsIn(name)));
    }
    return this.#found.get(name);
  }

  /** A sentence with a space in front, or nothing. */
  advice(name: string): string {
    const best = this.nearest(name);
    return best === undefined ? "" : didYouMean(name, [best]);
  }
}
