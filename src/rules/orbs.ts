import { type Bonus, ELEMENTS, type Game, type Points, type Recipe } from "./game.ts";
import { gcd, sum } from "./numbers.ts";
import { requireList, requirePoints, requireWhole } from "./require.ts";
import { levelOf } from "./triangular.ts";

export const MAX_POINTS = 999;

const BLENDS = ["pure", "dual", "triple", "quad"] as const;

export type OrbType = (typeof BLENDS)[number] | "recipe" | "composite" | "empty" | "invalid";

/** What some points make. */
export interface OrbReading {
  worth: number;
  /** How many times the ratio is raised. */
  level: number;
  ratio: Points;
  type: OrbType;
  /** The id of the recipe with this ratio. */
  recipe: string | undefined;
  tier: number;
}

export type Book = readonly Pick<Recipe, "id" | "ratio">[];

const isPoints = (points: Points): boolean =>
  points.length === ELEMENTS.length &&
  points.every((each) => Number.isInteger(each) && each >= 0 && each <= MAX_POINTS);

export const writeRatio = (ratio: Points): string => ratio.join(":");

/** What four amounts of Fire, Earth, Wind and Water make. Anything but whole numbers from 0 to 999 is `invalid`. */
export function readOrb(points: Points, recipes: Book = []): OrbReading {
  const nothing = { worth: 0, level: 0, ratio: [0, 0, 0, 0], recipe: undefined, tier: 0 };
  if (!isPoints(points)) return { ...nothing, type: "invalid" };
  const level = points.reduce(gcd);
  if (level === 0) return { ...nothing, type: "empty" };

  const ratio = points.map((each) => each / level);
  const recipe = recipes.find((each) => each.ratio.every((part, index) => part === ratio[index]))?.id;
  const blend = Math.max(...ratio) === 1 ? BLENDS[sum(ratio) - 1] : undefined;
  const type = recipe ? "recipe" : (blend ?? "composite");
  return { worth: sum(points), level, ratio, type, recipe, tier: levelOf(level).level };
}

/** The points of a ratio raised to a level. */
export function raiseRatio(ratio: Points, level: number): Points {
  requirePoints("ratio", ratio);
  requireWhole("level", level);
  return ratio.map((part) => part * level);
}

/** The points of several orbs poured into one. */
export function addPoints(orbs: readonly Points[]): Points {
  requireList("orbs", orbs);
  for (const [index, points] of orbs.entries()) requirePoints(`orbs[${index}]`, points);
  return ELEMENTS.map((_, index) => sum(orbs.map((points) => points[index] as number)));
}

/** What an orb gives when it sits in equipped gear, before any cap. */
export function bonusesOf({ type, ratio, recipe, tier }: OrbReading, game: Game): Bonus[] {
  const inBook = game.recipes.find(({ id }) => id === recipe);
  if (inBook) return inBook.gives.map(({ to, amount }) => ({ to, amount: amount * tier }));

  const largest = ratio.indexOf(Math.max(...ratio));
  const stats = game.feeds.filter((_, index) => (type === "composite" ? index === largest : ratio[index]));
  // A GM may have two elements feed one stat.
  return [...new Set(stats)].map((to) => ({ to, amount: type === "pure" ? tier + 1 : tier }));
}

/**
 * The fewest points to add to make a recipe: none, if they already do. Undefined if no orb could hold the result, as
 * when the points have an element that the recipe lacks.
 */
export function lackFor(points: Points, { ratio }: Pick<Recipe, "ratio">): Points | undefined {
  const levels = points.map((each, index) => each && Math.ceil(each / (ratio[index] as number)));
  const level = Math.max(1, ...levels);
  const goal = ratio.map((part) => part * level);
  return isPoints(points) && isPoints(goal) ? goal.map((each, index) => each - (points[index] as number)) : undefined;
}

/** The recipe that needs the fewest points added, the earlier on a tie, and those points. */
export function nearestRecipe(points: Points, recipes: Book): { id: string; add: Points } | undefined {
  let nearest: { id: string; add: Points } | undefined;
  for (const recipe of recipes) {
    const add = lackFor(points, recipe);
    if (add && (!nearest || sum(add) < sum(nearest.add))) nearest = { id: recipe.id, add };
  }
  return nearest;
}
