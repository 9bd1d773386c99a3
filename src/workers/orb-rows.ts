// Reads orb and gear rows as the rules see them, and words what an orb is.
import { ELEMENTS, type Game, type Points } from "../rules/game.ts";
import type { Gear } from "../rules/gear.ts";
import { bonusesOf, type OrbReading, readOrb, writeRatio } from "../rules/orbs.ts";
import { labelOf, message, type Text } from "../rules/outcome.ts";
import type { Character, Row } from "./character.ts";
import type { Sheet } from "./sheet.ts";
import { signed } from "./words.ts";

/** A bad number reads as NaN, which makes the orb invalid. */
export const pointsOf = (row: Row, { table }: Sheet): Points =>
  table.orbs.points.map((field) => (row.isValid(field) ? row.get(field) : Number.NaN));

export function putPoints(row: Row, points: Points, { table }: Sheet): void {
  table.orbs.points.forEach((field, index) => {
    row.put(field, points[index] as number);
  });
}

export interface OrbRow {
  row: Row;
  points: Points;
  /** The id of the gear that holds it. A link to gear that doesn't exist holds nothing. */
  holder: string | undefined;
}

export function orbRows(character: Character, sheet: Sheet): OrbRow[] {
  const { orbs, gear } = sheet.table;
  const holders = new Set(character.rows(gear).map(({ id }) => id));
  return character.rows(orbs).map((row) => {
    const link = row.get(orbs.gear).toLowerCase();
    return { row, points: pointsOf(row, sheet), holder: holders.has(link) ? link : undefined };
  });
}

export const selectedOrbs = (character: Character, sheet: Sheet): OrbRow[] =>
  orbRows(character, sheet).filter(({ row }) => row.get(sheet.table.orbs.selected));

export const gearOf = (row: Row, held: number, { table }: Sheet): Gear => ({
  sockets: row.get(table.gear.sockets),
  equipped: row.get(table.gear.equipped),
  held,
});

export const elementsIn = (points: Points): Text[] =>
  ELEMENTS.filter((_, index) => points[index]).map((id) => labelOf("element", id));

/** "Tempest", or "Dual Fire/Wind". */
export function titleOf({ type, recipe, ratio }: OrbReading): Text {
  const elements = elementsIn(ratio).reduce((most, last) => (most ? message("blend", { most, last }) : last), "");
  return recipe ? labelOf("recipe", recipe) : message(`orb-${type}`, { elements });
}

/** "Tempest 1:1:5:2, level 5". */
export const summaryOf = (orb: OrbReading): Text =>
  orb.level
    ? message("orb-summary", { title: titleOf(orb), ratio: writeRatio(orb.ratio), level: orb.level })
    : titleOf(orb);

export const bonusText = (to: string, amount: number, game: Game): Text =>
  message("bonus", { to: labelOf(game.skills.includes(to) ? "skill" : "stat", to), amount: signed(amount) });

export function givesText(orb: OrbReading, game: Game): Text {
  const bonuses = bonusesOf(orb, game).map(({ to, amount }) => bonusText(to, amount, game));
  return bonuses.length ? bonuses : message("gives-nothing");
}

/** What the player called the orb, or else what it is. */
export const orbName = (row: Row, sheet: Sheet): Text =>
  row.get(sheet.table.orbs.rowName).trim() || titleOf(readOrb(pointsOf(row, sheet), sheet.game.recipes));

/** What the player called a row, or else what kind of row it is. */
export const rowName = (row: Row): Text => row.get(row.section.rowName).trim() || labelOf("unnamed", row.section.name);
