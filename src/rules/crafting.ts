import { ELEMENTS, type Points } from "./game.ts";
import { parseWhole } from "./numbers.ts";
import { addPoints, MAX_POINTS, raiseRatio, readOrb } from "./orbs.ts";
import { accept, type Outcome, refuse } from "./outcome.ts";

/** Reads four whole numbers between colons, commas, slashes or spaces, with or without brackets. */
export function parseRatio(text: string): Points | undefined {
  const bare = text.trim().replace(/^[([{](.*)[)\]}]$/, "$1");
  const parts = bare.trim().split(/\s*[:,/]\s*|\s+/);
  const ratio = parts.map((part) => parseWhole(part) ?? -1);
  return ratio.length === ELEMENTS.length && Math.min(...ratio) >= 0 ? ratio : undefined;
}

const withinLimit = (points: Points): Outcome<Points> =>
  Math.max(...points) > MAX_POINTS ? refuse("too-many-points", { max: MAX_POINTS }) : accept(points);

export function forge(ratioText: string, level: number): Outcome<Points> {
  const ratio = parseRatio(ratioText);
  if (!ratio?.some(Boolean)) return refuse("bad-ratio");
  // A typed number may be too large to multiply exactly.
  const parts = withinLimit(ratio);
  return parts.ok ? withinLimit(raiseRatio(ratio, level)) : parts;
}

export interface Ingredient {
  points: Points;
  /** The id of the gear that holds it. */
  holder: string | undefined;
}

export interface Merger<T> {
  /** The orb that keeps its row, name and socket. */
  keeper: T;
  points: Points;
  /** The highest level that goes in, which the result may fall below. */
  highest: number;
}

/** Merges orbs, given from the top down. */
export function merge<T extends Ingredient>(orbs: T[]): Outcome<Merger<T>> {
  if (orbs.length < 2) return refuse("merge-too-few");
  const readings = orbs.map(({ points }) => readOrb(points));
  if (readings.some(({ type }) => type === "invalid")) return refuse("merge-invalid", { max: MAX_POINTS });
  const socketed = orbs.filter(({ holder }) => holder);
  if (socketed.length > 1) return refuse("merge-socketed");

  const total = withinLimit(addPoints(orbs.map(({ points }) => points)));
  if (!total.ok) return total;
  const highest = Math.max(...readings.map(({ level }) => level));
  return accept({ keeper: (socketed[0] ?? orbs[0]) as T, points: total.value, highest });
}
