import type { Bonus, Game } from "./game.ts";
import { accept, type Outcome, refuse } from "./outcome.ts";

export interface Gear {
  sockets: number;
  equipped: boolean;
  /** How many orbs it holds. */
  held: number;
}

export const isOverfull = (gear: Gear): boolean => gear.held > gear.sockets;

/** Whether the orbs in a piece of gear give their bonuses. */
export const isWielded = (gear: Gear): boolean => gear.equipped && !isOverfull(gear);

/** Puts `count` more orbs into a piece of gear: all of them, or none. */
export function socket(gear: Gear, count: number): Outcome<Gear> {
  const filled = { ...gear, held: gear.held + count };
  const free = Math.max(0, gear.sockets - gear.held);
  return isOverfull(filled) ? refuse("socket-no-room", { count, free }) : accept(filled);
}

export interface BestBonus<T> {
  amount: number;
  /** What the orb would give without the cap. */
  uncapped: number;
  source: T | undefined;
}

/** Bonuses don't add up: the best one to a stat or skill counts, the first on a tie, up to its cap. */
export function bestBonus<T extends { bonuses: Bonus[] }>(target: string, wielded: T[], game: Game): BestBonus<T> {
  const cap = game.skills.includes(target) ? game.skillCap : game.statCap;
  let best: BestBonus<T> = { amount: 0, uncapped: 0, source: undefined };
  for (const source of wielded) {
    const uncapped = source.bonuses.find(({ to }) => to === target)?.amount ?? 0;
    if (uncapped > best.uncapped) best = { amount: Math.min(uncapped, cap), uncapped, source };
  }
  return best;
}
