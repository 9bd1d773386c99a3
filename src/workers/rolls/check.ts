// A check is a roll with all its parts. The last one is stored, so that a trait or an extra can still change it.
import { type Text, word } from "../../engine/index.ts";
import { type Blow, healthAfter, resolveBlow } from "../../rules/fights.ts";
import { sum } from "../../rules/numbers.ts";
import { labelOf } from "../../rules/outcome.ts";
import { parsed, signed } from "../phrases.ts";

/** Something that is added to the dice, and the card's line that names it. */
interface Part {
  amount: number;
  line: "skill" | "gear" | "speed" | "fixed";
  text: Text;
}

/** An attack that a defence answers. */
export interface Hit {
  total: number;
  /** With power included. */
  damage: number;
  /** The attacker's name. */
  from: string;
  /** The defender's health before it. */
  health: number;
  /** The attack's own key, if it came from a card. */
  key?: number;
}

export interface Check {
  title: Text;
  parts: Part[];
  /** A foe's checks have no dice. */
  isFixed?: boolean;
  initiative?: { joinsTurnOrder: boolean };
  attack?: { damage: number; orbs?: Text; note?: Text };
  guard?: number;
  hit?: Hit;
  /** The trait that added 1, and the extras that rerolled it. */
  trait?: Text;
  extras?: Text[];
}

/** A number that somebody typed. While it is bad, `valid` is missing, and `rule` says what it must be. */
export interface Figure {
  amount: number;
  valid: number | undefined;
  rule: string;
}

/** A check that is refused if a number that it rests on is bad. */
export interface NewCheck extends Check {
  restsOn: Figure[];
}

/** A check on its way to chat. Without `dice` they are rolled, and without `modifier` the player is asked. */
export interface PendingCheck extends Check {
  key: number;
  /** How many times it has been changed. */
  revision: number;
  dice?: Dice | undefined;
  modifier?: number | undefined;
  /** Whether it goes to the GM alone, whatever the sheet's setting. */
  isWhispered?: boolean;
}

export interface Dice {
  total: number;
  faces: number[];
}

export interface MadeCheck extends PendingCheck {
  dice: Dice;
  modifier: number;
}

export const fixedCheck = (title: Text, total: Figure, ...others: Figure[]): NewCheck => ({
  title,
  isFixed: true,
  parts: [{ line: "fixed", amount: total.amount, text: "" }],
  restsOn: [total, ...others],
});

export interface SkillValues {
  rank: Figure;
  bonus: number;
  /** Which orb gives the bonus. */
  source: string;
}

export function skillCheck(title: Text, id: string, { rank, ...gear }: SkillValues, more: Part[] = []): NewCheck {
  const text = word("bonus", { to: labelOf("skill", id), amount: signed(rank.amount) });
  const skill: Part = { line: "skill", amount: rank.amount, text };
  return { title, parts: [skill, ...bonusParts("gear", gear), ...more], restsOn: [rank] };
}

export const bonusParts = (line: Part["line"], { bonus, source }: Omit<SkillValues, "rank">): Part[] =>
  bonus ? [{ line, amount: bonus, text: source }] : [];

/** Everything but the dice and the modifier. */
export const bonusOf = ({ parts, trait }: Check): number => sum(parts.map(({ amount }) => amount)) + (trait ? 1 : 0);

export const totalOf = (check: MadeCheck): number => check.dice.total + bonusOf(check) + check.modifier;

/** What the attack that a defence answers comes to, and the health that it leaves. */
export function blowOf(check: MadeCheck): (Blow & { health: number }) | undefined {
  if (!check.hit) return undefined;
  const blow = resolveBlow(check.hit, { total: totalOf(check), guard: check.guard ?? 0 });
  return { ...blow, health: healthAfter(check.hit.health, blow.harm) };
}

/** The record carries its own length, which nearly any change by a script spoils. Such a record counts as none. */
export function writeCheck(check: MadeCheck): string {
  const json = JSON.stringify(check);
  return `${json.length} ${json}`;
}

export function readCheck(record: string): MadeCheck | undefined {
  const [, length, json = ""] = /^(\d+) (\{"title":.*)$/s.exec(record) ?? [];
  return json.length === Number(length) ? (parsed(json) as MadeCheck | undefined) : undefined;
}
