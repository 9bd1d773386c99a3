import type { Query } from "../../../harness/chat/types.ts";
import { createRoller, seededRandom } from "../../../harness/dice/roller.ts";

type Sides = number | "F";

/** `place` is that of the chosen option. */
interface Answer {
  prompt: string;
  label: string;
  value: string;
  place?: number;
}

const [plainNumbers, oddNumbers] = [
  ["2", "5", "0", "3", "11"],
  ["-1", "-3"],
];

function randomFor(luck: number, text: string): () => number {
  let hash = luck;
  for (let place = 0; place < text.length; place++) hash = (Math.imul(hash, 31) + text.charCodeAt(place)) | 0;
  return seededRandom(hash);
}

/** One move's dice and answers on one sheet. They depend on what is asked, and not on the order of asking. */
export class Luck {
  /** As they were rolled. */
  readonly dice: { field: string; sides: Sides; face: number }[] = [];
  readonly answers: Answer[] = [];
  /** For each kind of die, the fields that rolled it, in order. */
  readonly #streams = new Map<Sides, Map<string, () => number>>();

  /** NEW follows OLD's luck: a field or a prompt that OLD lacks stands for OLD's in the same place. */
  constructor(
    readonly seed = 0,
    readonly lead?: Luck,
  ) {}

  get hasOddAnswer(): boolean {
    return this.answers.some(({ value, place }) => place === undefined && oddNumbers.includes(value));
  }

  roll(sides: Sides, written = ""): number {
    const field = written.toLowerCase();
    const random = this.#streamOf(field, sides);
    // Crits and fumbles have branches of their own, so a die of many sides shows its ends more often than is fair.
    const loaded = () =>
      sides === "F" || sides < 10 ? random() : Math.min(Math.max(random() * 1.2 - 0.1, 0), 0.999999);
    const face = createRoller(loaded)(sides);
    this.dice.push({ field, sides, face });
    return face;
  }

  ask(query: Query): string {
    const answer = {
      ...(this.lead ? this.#follow(query, this.lead.answers) : this.#choose(query)),
      prompt: query.prompt,
    };
    this.answers.push(answer);
    return answer.value;
  }

  #streamOf(field: string, sides: Sides): () => number {
    const own = this.#streams.get(sides) ?? new Map<string, () => number>();
    const known = own.get(field);
    if (known) return known;
    const theirs = this.lead ? [...(this.lead.#streams.get(sides)?.keys() ?? [])] : [];
    const random = randomFor(this.seed, `${theirs.includes(field) ? field : (theirs[own.size] ?? field)} d${sides}`);
    this.#streams.set(sides, own.set(field, random));
    return random;
  }

  #choose({ prompt, initial, options }: Query): Omit<Answer, "prompt"> {
    const random = randomFor(this.seed, prompt);
    const place = Math.floor(random() * options.length);
    const option = options[place];
    if (option) return { ...option, place };
    const numbers = this.seed % 5 === 1 ? oddNumbers : plainNumbers;
    const isKept = Number.isNaN(Number(initial)) || random() < 0.3;
    const value = isKept ? initial : (numbers[Math.floor(random() * numbers.length)] ?? initial);
    return { label: value, value };
  }

  #follow({ prompt, initial, options }: Query, given: Answer[]): Omit<Answer, "prompt"> {
    const inPlace = given[this.answers.length];
    const {
      label,
      value = initial,
      place = 0,
    } = [inPlace, ...given].find((one) => one?.prompt === prompt) ?? inPlace ?? {};
    const option = [options[place], ...options].find((one) => one?.label === label) ?? options[place] ?? options[0];
    return option ?? { label: value, value };
  }
}
