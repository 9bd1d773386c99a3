import { seededRandom } from "../../../harness/dice/roller.ts";

/** Choices that are the same for the same seed. */
export class Chance {
  readonly #random: () => number;

  constructor(seed: number) {
    this.#random = seededRandom(seed);
  }

  /** A whole number from 0 to just under this one. */
  below(limit: number): number {
    return Math.floor(this.#random() * limit);
  }

  oneIn(odds: number): boolean {
    return this.below(odds) === 0;
  }

  pick<Item>(items: Item[]): Item | undefined {
    return items[this.below(items.length)];
  }

  /** In a random order, in which a heavier item tends to come earlier. */
  shuffled<Item>(items: Item[], weightOf: (item: Item) => number = () => 1): Item[] {
    return items
      .map((item) => ({ item, turn: -Math.log(1 - this.#random()) / weightOf(item) }))
      .sort((a, b) => a.turn - b.turn)
      .map(({ item }) => item);
  }
}
