import type { Foe } from "./game.ts";

/** The least and the most that each of a foe's numbers can be. */
export const FOE_RANGES = {
  initiative: { min: -20, max: 99 },
  attack: { min: -20, max: 99 },
  defence: { min: -20, max: 99 },
  damage: { min: 0, max: 99 },
  guard: { min: 0, max: 99 },
  health: { min: 1, max: 999 },
} as const satisfies Record<Exclude<keyof Foe, "id">, { min: number; max: number }>;

const LEAST_HARM = 1;

export interface Attack {
  /** What was rolled, or a foe's fixed number. */
  total: number;
  damage: number;
  /** Left out where `damage` includes it. */
  power?: number;
}

export interface Defence {
  total: number;
  guard: number;
}

/** An attack against a defence, with every part of the sum, so that a card can show it. */
export interface Blow {
  isHit: boolean;
  /** The attack less the defence. */
  margin: number;
  damage: number;
  power: number;
  guard: number;
  /** Whether the sum came to less than the harm that every hit does. */
  isGraze: boolean;
  /** 0 for a miss. */
  harm: number;
}

/** An attack that meets the defence does its margin + damage + power - guard in harm, and at least 1. */
export function resolveBlow({ total, damage, power = 0 }: Attack, { total: defence, guard }: Defence): Blow {
  const margin = total - defence;
  const isHit = margin >= 0;
  const sum = margin + damage + power - guard;
  const harm = isHit ? Math.max(LEAST_HARM, sum) : 0;
  return { isHit, margin, damage, power, guard, isGraze: isHit && sum < LEAST_HARM, harm };
}

/** At 0, a character is out of the scene. */
export const healthAfter = (health: number, harm: number): number => Math.max(0, health - harm);
