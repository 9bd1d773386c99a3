// The package's Orb class. The sheet has no use for it, and reads points with readOrb.
import type { Points } from "./game.ts";
import { addPoints, type Book, MAX_POINTS, type OrbReading, raiseRatio, readOrb } from "./orbs.ts";
import { complaint, requireList, requirePoints, requireWhole } from "./require.ts";

/** What `readOrb` returns, or what `new Orb` makes. Only the second has `points`. */
export interface Orb extends OrbReading {
  readonly points?: Points;
}

type OrbOptions = { recipes?: Book } & (
  | { points?: Points; ratio?: never; level?: never; orbs?: never }
  | { points?: never; ratio: Points; level?: number; orbs?: never }
  | { points?: never; ratio?: never; level?: never; orbs: Orb | readonly Orb[] }
);

interface OrbConstructor {
  new (options?: OrbOptions): Readonly<Required<Orb>>;
}

const SOURCES = ["points", "ratio", "orbs"] as const;
const OPTIONS: readonly string[] = [...SOURCES, "level", "recipes"];

const isObject = (value: unknown): boolean => typeof value === "object" && value !== null && !Array.isArray(value);

function requireOptions(options: OrbOptions): void {
  if (!isObject(options)) throw new TypeError(complaint("options", "an object, such as { points }", options));
  const unknown = Object.keys(options).find((key) => !OPTIONS.includes(key));
  if (unknown) throw new TypeError(`There is no option "${unknown}". Choose from: ${OPTIONS.join(", ")}.`);
  const given = SOURCES.filter((key) => options[key] !== undefined);
  if (given.length > 1) throw new TypeError(`Give one of points, ratio and orbs, but got ${given.join(" and ")}.`);
  if (options.level !== undefined && options.ratio === undefined) throw new TypeError("level needs a ratio to raise.");
}

function requireBook(recipes: Book): void {
  requireList("recipes", recipes);
  for (const [index, recipe] of recipes.entries()) {
    const name = `recipes[${index}]`;
    if (typeof recipe?.id !== "string" || !recipe.id)
      throw new TypeError(complaint(`${name}.id`, "a name", recipe?.id));
    requirePoints(`${name}.ratio`, recipe.ratio, MAX_POINTS);
    // No orb has any other ratio, so the recipe would never be found.
    if (readOrb(recipe.ratio).level !== 1) {
      throw new RangeError(complaint(`${name}.ratio`, "in lowest terms", recipe.ratio));
    }
  }
}

function withinLimit(cause: string, points: Points): Points {
  if (Math.max(...points) <= MAX_POINTS) return points;
  throw new RangeError(
    `${cause} would make ${points.join(", ")}, but an orb holds at most ${MAX_POINTS} of an element.`,
  );
}

function raised(ratio: Points, level = 1): Points {
  requirePoints("ratio", ratio, MAX_POINTS);
  // Only the empty orb has level 0.
  requireWhole("level", level, ratio.some(Boolean) ? 1 : 0);
  return withinLimit("ratio and level", raiseRatio(ratio, level));
}

/** One orb stands for a list of one. */
function listOf(orbs: Orb | readonly Orb[]): readonly Orb[] {
  if (Array.isArray(orbs)) return orbs;
  if (isObject(orbs) && "ratio" in orbs) return [orbs];
  throw new TypeError(complaint("orbs", "an orb or a list of orbs", orbs));
}

function merged(orbs: readonly Orb[]): Points {
  if (orbs.length === 0) throw new RangeError(complaint("orbs", "one orb or more", orbs));
  const parts = Array.from(orbs, (orb, index) => {
    const name = `orbs[${index}]`;
    if (!isObject(orb)) throw new TypeError(complaint(name, "an orb", orb));
    if (orb.type === "invalid") throw new RangeError(`${name} is an invalid orb.`);
    requirePoints(`${name}.ratio`, orb.ratio, MAX_POINTS);
    requireWhole(`${name}.level`, orb.level, 0, MAX_POINTS);
    return raiseRatio(orb.ratio, orb.level);
  });
  return withinLimit("orbs", addPoints(parts));
}

function pointsFrom({ points = [1, 0, 0, 0], ratio, level, orbs }: OrbOptions): Points {
  if (orbs !== undefined) return merged(listOf(orbs));
  if (ratio !== undefined) return raised(ratio, level);
  requirePoints("points", points, MAX_POINTS);
  return [...points];
}

/** The book that each orb was read by, so that a clone or a merger is read by the same one. */
const books = new WeakMap<Orb, Book>();

/** An orb that never changes, made from points, from a ratio and a level, or from other orbs. */
export const Orb = class Orb {
  constructor(options: OrbOptions = {}) {
    requireOptions(options);
    const points = Object.freeze(pointsFrom(options));
    const inherited = listOf(options.orbs ?? []).map((orb) => books.get(orb));
    const { recipes = inherited.find((book) => book?.length) ?? [] } = options;
    requireBook(recipes);
    const reading = readOrb(points, recipes);
    Object.freeze(reading.ratio);
    books.set(Object.freeze(Object.assign(this, { points }, reading)), recipes);
  }
} as OrbConstructor;
