export const ELEMENTS = ["fire", "earth", "wind", "water"] as const;
export type Element = (typeof ELEMENTS)[number];

/** Points of Fire, Earth, Wind and Water, in that order. */
export type Points = readonly number[];

export interface Rank {
  id: string;
  value: number;
}

export interface Track {
  id: string;
  /** Starts the name of each of the track's boxes. */
  prefix: string;
  top: number;
  /** The attribute that holds `base + perLevel * level`. */
  grant: string;
  base: number;
  perLevel: number;
}

/** An amount added to a stat or a skill. */
export interface Bonus {
  to: string;
  amount: number;
}

export interface Recipe {
  id: string;
  ratio: Points;
  /** For each tier. */
  gives: Bonus[];
}

/** An opponent with fixed numbers, who never rolls. */
export interface Foe {
  id: string;
  initiative: number;
  attack: number;
  defence: number;
  /** With its power included. */
  damage: number;
  guard: number;
  health: number;
}

/** Every value that a GM can change, as checked by the build. Lists keep the order of `game.json`. */
export interface Game {
  dice: string;
  /** Lowest first, with consecutive values that include 0. */
  ladder: Rank[];
  tracks: Track[];
  skills: string[];
  stats: string[];
  /** The stat that each element feeds, in the order of `ELEMENTS`. */
  feeds: string[];
  questions: string[];
  achievements: string[];
  recipes: Recipe[];
  foes: Foe[];
  advancePrice: number;
  startingAdvances: number;
  startingSkill: number;
  baseHealth: number;
  statCap: number;
  skillCap: number;
  wieldLimit: number;
  defendSkill: string;
  initiativeSkill: string;
  /** The skill of an unarmed attack. */
  strikeSkill: string;
  memorySizes: number[];
  memoryStart: number;
}
