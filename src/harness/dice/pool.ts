import { type Comparison, type Modifiers, meets } from "../../roll20/dice/syntax.ts";
import { faceRange, type Roller } from "./roller.ts";

/** A die, or a member of a group. */
export interface Counted {
  value: number;
  /** Dropped or rerolled, and so no part of the total. */
  dropped: boolean;
}

export interface Die extends Counted {
  crit: boolean;
  fumble: boolean;
}

export const kept = <Item extends Counted>(items: Item[]): Item[] => items.filter((item) => !item.dropped);

/** Applies keep and drop, in the order written. */
export function select(items: Counted[], { selections }: Modifiers): void {
  for (const { keep, highest, count } of selections) {
    const ranked = kept(items).sort((a, b) => (highest ? b.value - a.value : a.value - b.value));
    for (const item of keep ? ranked.slice(count) : ranked.slice(0, count)) item.dropped = true;
  }
}

/** The sum, or the count of successes or matches if the modifiers ask for one. */
export function tally(values: number[], { success, failure, matches }: Modifiers): number {
  if (matches) {
    const counts = new Map<number, number>();
    for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
    return [...counts].filter(([face, n]) => n >= matches.least && (!matches.on || meets(face, matches.on))).length;
  }
  const score = (value: number) => (success ? Number(meets(value, success)) - Number(meets(value, failure)) : value);
  return values.reduce((sum, value) => sum + score(value), 0);
}

/** Rolls one term's dice, with their rerolls and explosions. */
export function rollPool(count: number, sides: number | "F", modifiers: Modifiers, roll: Roller): Die[] {
  // Sheets write "0d0" and "1d0" to make a constant count as a roll.
  if (sides === 0)
    return Array.from({ length: count }, () => ({ value: 0, dropped: false, crit: false, fumble: false }));
  const [low, high] = faceRange(sides);
  const { rerolls, explosions, crits, fumbles, sort } = modifiers;
  const hits = (face: number, range: Comparison | undefined, usual: number) =>
    range ? meets(face, range) : face === usual;
  const hitsAny = (face: number, ranges: Modifiers["crits"], usual: number) =>
    ranges.length > 0 ? ranges.some((range) => hits(face, range, usual)) : face === usual;
  const explosionOf = (face: number) => explosions.find(({ on }) => hits(face, on, high))?.kind;
  const dice: Die[] = [];
  const add = (face: number, dropped: boolean, value = face): Die => {
    const die = { value, dropped, crit: hitsAny(face, crits, high), fumble: hitsAny(face, fumbles, low) };
    dice.push(die);
    return die;
  };
  const settledFace = (): number => {
    for (let first = true; ; first = false) {
      const face = roll(sides);
      if (!rerolls.some(({ once, on }) => (first || !once) && hits(face, on, low))) return face;
      add(face, true);
    }
  };

  for (let index = 0; index < count; index++) {
    let face = settledFace();
    let die = add(face, false);
    for (let kind = explosionOf(face); kind; kind = explosionOf(face)) {
      face = settledFace();
      if (kind === "!!") die.value += face;
      else die = add(face, false, kind === "!p" ? face - 1 : face);
    }
  }
  select(dice, modifiers);
  return sort ? dice.sort((a, b) => (sort === "ascending" ? a.value - b.value : b.value - a.value)) : dice;
}
