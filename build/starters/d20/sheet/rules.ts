// The game's tables and sums. Nothing here knows of Roll20.
export const ABILITIES = ["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"] as const;
export type Ability = (typeof ABILITIES)[number];

export const SKILLS = {
  athletics: "strength",
  balance: "dexterity",
  stealth: "dexterity",
  thievery: "dexterity",
  endurance: "constitution",
  lore: "intelligence",
  tinkering: "intelligence",
  healing: "wisdom",
  lookout: "wisdom",
  wayfinding: "wisdom",
  bluff: "charisma",
  parley: "charisma",
} satisfies Record<string, Ability>;

export const CALLINGS = ["warden", "scout", "seer", "mage"] as const;
export type Calling = (typeof CALLINGS)[number];

export const HIT_DIE: Record<Calling, number> = { warden: 10, scout: 8, seer: 8, mage: 6 };
export const CASTS_WITH: Partial<Record<Calling, Ability>> = { seer: "wisdom", mage: "intelligence" };

export const TOP_LEVEL = 20;
/** The circles of magic that spend a slot. A spell of circle 0 is a charm, and is free. */
export const CIRCLES = [1, 2, 3, 4, 5];

export const modifierFor = (score: number): number => Math.floor(score / 2) - 5;
export const trainingAt = (level: number): number => 1 + Math.ceil(level / 4);

/** The experience that a level takes. */
export const xpFor = (level: number): number => 500 * level * (level - 1);

/** The whole hit die at first level, and a little over half of it at each later one. */
export function hitPointsAt(level: number, calling: Calling, constitution: number): number {
  const die = HIT_DIE[calling];
  return Math.max(level, die + (level - 1) * (die / 2 + 1) + level * constitution);
}

/** A circle opens every second level with two slots, and gains one every second level after, up to four. */
export function slotsAt(level: number, calling: Calling, circle: number): number {
  const since = level - (2 * circle - 1);
  return CASTS_WITH[calling] && since >= 0 ? Math.min(4, 2 + Math.floor(since / 2)) : 0;
}

export const HEAVIEST = 9999;
export const GOLD_PER_POUND = 50;
export const capacityFor = (strength: number): number => 5 * strength;
