// What is typed into each field.
import { attributeOf, elementsIn, textOf } from "../../../roll20/markup/index.ts";
import { lazily } from "../../common/lazily.ts";
import type { Input } from "../../playing/controls.ts";
import type { Subject } from "../../sheet/subject.ts";
import type { Chance } from "./chance.ts";
import type { Focus } from "./focus.ts";

const smallNumbers = Array.from({ length: 21 }, (_, number) => number);
const oddNumbers = ["-3", "1000", "2.5", "-8", "-1", "12345"];
const noNumbers = ["abc", "3 ft", "1d6"];
const [mostPassing, mostPathWords] = [30, 8];
const madeUpWords = ["Sword", "Ada Vane", "1d6"];

export const isWords = (value: string): boolean => Number.isNaN(Number(value));

const comparedNumber = /(?:[<>=]=|[<>]|\bcase)\s*["']?(\d{1,7})\b/g;
const anyNumber = /(?<![\w.])(\d{1,7})\b/g;
const comparedText = /(?:[!=]=|\bcase|\.(?:includes|indexOf|startsWith|endsWith)\()\s*["']([^"'\n]{1,40})["']/g;
const matchedText = /\(\/[.*^(]*([a-z][a-z ]{2,30})[^/\n]{0,80}\/[gi]*(?:\.test\(|\))/gi;
const keyOfTable = /(?<![\w-])([\w-]+)["']?\s*:\s*[[{]/g;
const anyWord = /["']([^"'\n]{1,40})["']|\b(\w+)(?=\s*:)/g;

const found = (code: string, ...patterns: RegExp[]) => [
  ...new Set(patterns.flatMap((pattern) => Array.from(code.matchAll(pattern), (hit) => hit[1] ?? hit[2] ?? ""))),
];

/** A rule changes at a number that its code names, or just beside it. */
const around = (numbers: string[]) => [...new Set(numbers.flatMap((text) => [+text, +text + 1, +text - 1]))];

function limitsOf({ at: { attributes }, type }: Input): [least: number, most: number] {
  const limit = (text: string | undefined, otherwise: number) => (text && !isWords(text) ? Number(text) : otherwise);
  return [limit(attributes.min, 0), limit(attributes.max, type === "range" ? 100 : Infinity)];
}

function isWithin(input: Input, number: number): boolean {
  const [least, most] = limitsOf(input);
  return number >= least && number <= most;
}

/** Returns what hands out the items of a list in turn, some at a time, for ever. */
function cycle(items: string[]): (count: number) => string[] {
  let next = 0;
  return (count) => Array.from({ length: Math.min(count, items.length) }, () => items[next++ % items.length] ?? "");
}

/** The entries for one field. Each call gives the next. */
export interface Entries {
  isTyped: boolean;
  takesWords: boolean;
  /** Whether it offers a word that the way to a change asks for. */
  isAskedFor: boolean;
  plain(): string | undefined;
  /** Blank, negative, fractional or large ones. */
  odd(count: number): string[];
  /** More of a long list's options, or words that a worker may look for. */
  passing(isSuspect: boolean): string[];
  /** One that may lead to the code that differs, given the other numbers that go into it. */
  aimed(others: number[]): string | undefined;
}

/** What the way to a change says of a field, or all of it if it names the field nowhere. */
function pathOf({ name }: Input, path: string[]): string {
  const own = path.filter((text) =>
    text
      .toLowerCase()
      .split(/[^\p{L}\d_-]+/u)
      .includes(name.toLowerCase()),
  );
  const telling = own.filter((text) => /[<>=]=|[<>]\s*\d/.test(text));
  return (telling.length > 0 ? telling : path).join("\n");
}

function choiceEntries({ offered, initial }: Input, path: () => string, chance: Chance): Omit<Entries, "isAskedFor"> {
  const next = cycle(chance.shuffled(offered).sort((a, b) => Number(a === initial) - Number(b === initial)));
  const passing = (isSuspect: boolean) => next(Math.min(Math.floor(offered.length / (isSuspect ? 2 : 5)), mostPassing));
  const named = lazily(() => {
    const literals = [...found(path(), anyNumber), ...found(path(), anyWord)].map((text) => text.toLowerCase());
    return offered.filter((value) => literals.includes(value.toLowerCase()));
  });
  return {
    isTyped: false,
    takesWords: false,
    plain: () => next(1)[0],
    odd: () => [],
    passing,
    aimed: () => chance.pick(named()),
  };
}

/** Returns what makes a field's entries. */
export function entriesOn(subject: Subject, focus: Focus, chance: Chance, textInNumbers: boolean) {
  const code = subject.script();
  const [numbers, nearNumbers] = [around(found(code, comparedNumber)), around(found(focus.code, anyNumber))];
  // A player types a word as it is translated, where the code has its key.
  const translations = new Map(Object.entries(subject.words ?? {}));
  const inAllForms = (keys: string[]) => [...new Set(keys.flatMap((key) => [key, translations.get(key) ?? key]))];
  const [words, nearWords] = [
    inAllForms(found(code, comparedText, matchedText)),
    inAllForms(found(focus.code, anyWord)),
  ];
  const pathWords = inAllForms(found(focus.path.join("\n"), comparedText, matchedText, keyOfTable));
  const lists = subject.elements.filter(({ tagName }) => tagName === "datalist");

  function suggested({ at }: Input): string[] {
    const list = lists.find((element) => attributeOf(element, "id") === at.attributes.list);
    return list ? Array.from(elementsIn(list), (option) => attributeOf(option, "value") ?? textOf(option).trim()) : [];
  }

  function numbersFor(input: Input): () => string {
    const allowed = (pool: number[]) => pool.filter((number) => isWithin(input, number));
    const limits = limitsOf(input).filter(Number.isFinite);
    const pools = [smallNumbers, smallNumbers, nearNumbers, numbers].map(allowed).filter((pool) => pool.length > 0);
    // The first is neither 0 nor 1, which would hide a wrong sum or product.
    const first = [chance.pick(allowed(smallNumbers.slice(2)))];
    return () => String(first.pop() ?? chance.pick(chance.pick(pools) ?? limits));
  }

  return (input: Input): Entries => {
    const { type, name, initial, offered } = input;
    const path = lazily(() => pathOf(input, focus.path));
    const isAskedFor = offered.some((value) => isWords(value) && pathWords.includes(value));
    if (offered.length > 0) return { ...choiceEntries(input, path, chance), isAskedFor };
    // Any other text field may be either, so it rests on a number, and gets words in passing.
    const isNumbers = type === "number" || type === "range" || (initial !== "" && !isWords(initial));
    const isProse = !isNumbers && (type === "textarea" || initial !== "" || /name|note|desc|title/i.test(name));
    const number = numbersFor(input);
    const wordPools = isNumbers ? [] : [nearWords, words, madeUpWords].filter((pool) => pool[0]);
    const nextWords = wordPools.map((pool) => lazily(() => cycle(chance.shuffled(pool))));
    const odd = cycle(isProse ? [""] : ["", ...chance.shuffled([...oddNumbers, ...(textInNumbers ? noNumbers : [])])]);
    const nextSuggested = cycle(isNumbers ? [] : chance.shuffled(suggested(input)));
    const untried = isNumbers || type === "textarea" ? [] : chance.shuffled(pathWords).slice(0, mostPathWords);
    const targets = lazily(() => found(path(), anyNumber).map(Number));
    return {
      isTyped: true,
      takesWords: !isNumbers && type !== "textarea",
      isAskedFor,
      plain: () => (isProse ? `Sword ${number()}` : number()),
      odd: (count) => (type === "range" ? [] : odd(count)),
      passing: (isSuspect) => [
        ...untried.splice(0),
        ...nextSuggested(3),
        ...(chance.pick(nextWords)?.()(isSuspect ? 6 : 1) ?? []),
        ...(isProse && chance.oneIn(3) ? [number()] : []),
      ],
      aimed(others) {
        if (!isNumbers && pathWords.length > 0 && (isProse || chance.oneIn(3))) return chance.pick(pathWords);
        // A rule changes where a field meets a number or another field, or where a sum or a difference does.
        const target = (chance.pick(targets()) ?? Number(number())) + (chance.pick([0, 0, 1, -1]) ?? 0);
        const [other = 0, sum] = [chance.pick(others), others.reduce((a, b) => a + b, 0)];
        const aim = chance.pick([target, target, target, target - other, target - sum, target + other, other]) ?? 0;
        return Number.isInteger(aim) && isWithin(input, input.at.attributes.min ? aim : Math.abs(aim))
          ? String(aim)
          : undefined;
      },
    };
  };
}
