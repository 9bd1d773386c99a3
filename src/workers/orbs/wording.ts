// Puts an orb into words.
import { type Text, word } from "../../engine/index.ts";
import { ELEMENTS, type Game, type Points } from "../../rules/game.ts";
import { bonusesOf, type OrbReading, readOrb, writeRatio } from "../../rules/orbs.ts";
import { labelOf } from "../../rules/outcome.ts";
import { allOf, signed } from "../phrases.ts";

/** An orb's row as it is read. A bad number is undefined. */
export interface TypedOrb {
  name: string;
  points: (number | undefined)[];
}

/** A bad number makes the orb invalid. */
export const pointsOf = ({ points }: Pick<TypedOrb, "points">): Points => points.map((each) => each ?? Number.NaN);

export const readingOf = (orb: Pick<TypedOrb, "points">, game: Game): OrbReading =>
  readOrb(pointsOf(orb), game.recipes);

export const elementsIn = (points: Points): Text[] =>
  ELEMENTS.filter((_, index) => points[index]).map((id) => labelOf("element", id));

/** "1 Earth and 2 Wind". */
export const pointsText = (points: Points): Text =>
  allOf(
    elementsIn(points).map((element, index) => word("points", { count: points.filter(Boolean)[index] ?? 0, element })),
  );

/** "Tempest", or "Dual Fire/Wind". */
export function titleOf({ type, recipe, ratio }: OrbReading): Text {
  const elements = elementsIn(ratio).reduce((most, last) => (most ? word("blend", { most, last }) : last), "");
  return recipe ? labelOf("recipe", recipe) : word(`orb-${type}`, { elements });
}

/** "Tempest (1:1:5:2), level 5". */
export const summaryOf = (orb: OrbReading): Text =>
  orb.level
    ? word("orb-summary", { title: titleOf(orb), ratio: writeRatio(orb.ratio), level: orb.level })
    : titleOf(orb);

export const bonusText = (to: string, amount: number, game: Game): Text =>
  word("bonus", { to: labelOf(game.skills.includes(to) ? "skill" : "stat", to), amount: signed(amount) });

export function givesText(orb: OrbReading, game: Game): Text {
  const bonuses = bonusesOf(orb, game).map(({ to, amount }) => bonusText(to, amount, game));
  return bonuses.length ? bonuses : word("gives-nothing");
}

/** What the player called the orb, or else what it is. */
export const orbName = (orb: TypedOrb, game: Game): Text => orb.name.trim() || titleOf(readingOf(orb, game));
