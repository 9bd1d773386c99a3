// What is typed into each field.
import { attributeOf, elementsIn, textOf } from "../../../roll20/markup/index.ts";
import type { Input } from "../../playing/controls.ts";
import type { Subject } from "../../sheet/subject.ts";
import type { Chance } from "./chance.ts";

const smallNumbers = Array.from({ length: 21 }, (_, number) => number);
const oddNumbers = ["", "-3", "1000", "2.5", "-8", "-1", "99999"];
const noNumbers = ["abc", "3 ft", "1d6"];
const madeUpWords = ["Sword", "Ada Vane", "1d6"];

export const isWords = (value: string): boolean => Number.isNaN(Number(value));

const comparedNumber = /(?:[<>=]=|[<>]|\bcase)\s*["']?(\d{1,7})\b/g;
const anyNumber = /(?<![\w.])(\d{1,7})\b/g;
const comparedWord = /(?:[!=]=|\bcase|\.(?:includes|indexOf|startsWith|endsWith)\()\s*["']([^"'\n]{1,40})["']/g;
const anyWord = /["']([^"'\n]{1,40})["']|\b(\w+)(?=\s*:)/g;

const found = (code: string, pattern: RegExp) => [
  ...new Set(Array.from(code.matchAll(pattern), (hit) => hit[1] ?? hit[2] ?? "")),
];

/** A rule changes at a number that its code names, or just beside it. */
const around = (numbers: string[]) => [...new Set(numbers.flatMap((text) => [+text, +text + 1, +text - 1]))];

/** Hands out the items of a list in turn, for ever. */
function cycle<Item>(items: Item[]): () => Item | undefined {
  let next = 0;
  return () => items[next++ % items.length];
}

/** The entries for one field. Each call gives the next. */
export interface Entries {
  isTyped: boolean;
  plain(): string;
  /** Nothing, for a list or a box. */
  odd(): string | undefined;
  /** Words for a text field that may be a number's. Nothing, for any other. */
  words(): string | undefined;
}

/** Returns what makes a field's entries. `nearChange` is the code around what differs between the sheets. */
export function entriesOn(subject: Subject, nearChange: string, chance: Chance, textInNumbers: boolean) {
  const code = subject.markup.scripts.map(({ source }) => source).join("\n");
  const [numbers, nearNumbers] = [around(found(code, comparedNumber)), around(found(nearChange, anyNumber))];
  const [words, nearWords] = [found(code, comparedWord), found(nearChange, anyWord)];
  const lists = subject.elements.filter(({ tagName }) => tagName === "datalist");

  function suggested({ at }: Input): string[] {
    const list = lists.find((element) => attributeOf(element, "id") === at.attributes.list);
    return list ? Array.from(elementsIn(list), (option) => attributeOf(option, "value") ?? textOf(option).trim()) : [];
  }

  return (input: Input): Entries => {
    const { at, type, name, initial, offered } = input;
    if (offered.length > 0) {
      const choice = cycle([
        ...chance.shuffled(offered.filter((value) => value !== initial)),
        ...offered.filter((value) => value === initial),
      ]);
      return { isTyped: false, plain: () => choice() ?? initial, odd: () => undefined, words: () => undefined };
    }
    const limit = (text: string | undefined, otherwise: number) => (text && !isWords(text) ? Number(text) : otherwise);
    const [least, most] = [limit(at.attributes.min, 0), limit(at.attributes.max, type === "range" ? 100 : Infinity)];
    const isAllowed = (number: number) => number >= least && number <= most;
    const pools = [smallNumbers, smallNumbers, nearNumbers, numbers]
      .map((pool) => pool.filter(isAllowed))
      .filter((pool) => pool.length > 0);
    // The first is neither 0 nor 1, which would hide a wrong sum or product.
    let first = chance.pick(smallNumbers.slice(2).filter(isAllowed));
    function number(): string {
      const chosen =
        first ?? chance.pick(chance.pick(pools) ?? []) ?? chance.pick([least, most].filter(Number.isFinite));
      first = undefined;
      return String(chosen);
    }
    const wordPools = [madeUpWords, suggested(input), nearWords, words].filter((pool) => pool.length > 0);
    const word = () => chance.pick(chance.pick(wordPools) ?? []) ?? "";
    const isNumbers = type === "number" || type === "range" || (initial !== "" && !isWords(initial));
    const isProse = !isNumbers && (type === "textarea" || initial !== "" || /name|note|desc|title/i.test(name));
    const odd = cycle(
      isProse ? [""] : ["", ...chance.shuffled([...oddNumbers.slice(1), ...(textInNumbers ? noNumbers : [])])],
    );
    let serial = 0;
    return {
      isTyped: true,
      plain: isProse ? () => (serial++ % 3 === 0 ? `Sword ${number()}` : serial % 6 === 0 ? number() : word()) : number,
      odd: () => (type === "range" ? undefined : odd()),
      words: () => (isNumbers || isProse ? undefined : word()),
    };
  };
}
