import { editDistance, nearest } from "../src/harness/nearest.ts";

const LONGEST_LIST = 12;

/** The remedy for a name that isn't known: the nearest one, or all of a short list in which none is near. */
export function suggest(name: string, known: string[]): string {
  const closest = nearest(name, known);
  if (closest === undefined) return "There are none to choose from.";
  const isNear = editDistance(name.toLowerCase(), closest.toLowerCase()) <= Math.max(2, name.length / 3);
  return isNear || known.length > LONGEST_LIST ? `Did you mean "${closest}"?` : `Choose from: ${known.join(", ")}.`;
}
