import type { Query } from "../../../harness/chat/types.ts";
import { createRoller, seededRandom } from "../../../harness/dice/roller.ts";

const numbers = ["2", "-1", "5", "0", "3", "-3", "11"];

function randomFor(luck: number, text: string): () => number {
  let hash = luck;
  for (let place = 0; place < text.length; place++) hash = (Math.imul(hash, 31) + text.charCodeAt(place)) | 0;
  return seededRandom(hash);
}

/** Dice and answers that depend on what is asked, and not on the order of asking, so that both sheets get the same. */
export class Luck {
  /** This move's dice, as they were rolled. */
  dice: { key: string; field: string; sides: number | "F"; face: number }[] = [];
  answers: Record<string, string> = {};
  #luck = 0;
  readonly #streams = new Map<string, () => number>();

  begin(luck = 0): void {
    this.#luck = luck;
    this.#streams.clear();
    this.dice = [];
    this.answers = {};
  }

  readonly roll = (sides: number | "F", field = ""): number => {
    const key = `${field.toLowerCase()} d${sides}`;
    const random = this.#streams.get(key) ?? randomFor(this.#luck, key);
    this.#streams.set(key, random);
    // Crits and fumbles have branches of their own, so a die of many sides shows its ends more often than is fair.
    const loaded = () =>
      sides === "F" || sides < 10 ? random() : Math.min(Math.max(random() * 1.2 - 0.1, 0), 0.999999);
    const face = createRoller(loaded)(sides);
    this.dice.push({ key, field, sides, face });
    return face;
  };

  readonly ask = ({ prompt, initial, options }: Query): string => {
    const random = randomFor(this.#luck, prompt);
    const pick = <Item>(items: Item[]) => items[Math.floor(random() * items.length)];
    const option = pick(options);
    const typed = Number.isNaN(Number(initial)) ? initial : pick([initial, initial, initial, ...numbers]);
    this.answers[prompt] = option?.label ?? typed ?? initial;
    return option?.value ?? typed ?? initial;
  };
}
