import type { Points } from "../../rules/game.ts";
import { sum } from "../../rules/numbers.ts";

/**
 * An orb's colours for the stylesheet: where Fire, Earth and Wind end, in twentieths, as in "a2 b4 c15".
 * Every element that is present keeps at least one twentieth.
 */
export function colourOf(points: Points): string {
  const worth = sum(points);
  if (!worth) return "";
  const shares = points.map((each) => each && Math.max(1, Math.round((20 * each) / worth)));
  const largest = shares.indexOf(Math.max(...shares));
  shares[largest] = (shares[largest] as number) + 20 - sum(shares);
  return ["a", "b", "c"].map((stop, index) => stop + sum(shares.slice(0, index + 1))).join(" ");
}
