// A check is a roll with all its parts. The last one is stored, so that a trait or an extra can still change it.
import { joined, type Macro, macro, type Text, word } from "../../engine/index.ts";
import { type Blow, resolveBlow } from "../../rules/fights.ts";
import { sum } from "../../rules/numbers.ts";
import { parsed, signed } from "../phrases.ts";
import type { CardFields } from "./chat.ts";

/** An attack that a defence answers. */
export interface Hit {
  total: number;
  /** With power included. */
  damage: number;
  from: string;
}

export interface Check {
  title: Text;
  /** What is added to the dice, and the line that names each part. */
  parts: { amount: number; field: "skill" | "gear" | "speed" | "fixed"; text: Text }[];
  /** A foe's checks have no dice. */
  isFixed?: boolean;
  isInitiative?: boolean;
  attack?: { damage: number; orbs?: Text; note?: Text };
  guard?: number;
  hit?: Hit;
}

export interface MadeCheck extends Check {
  key: number;
  /** How many times it has been changed. */
  revision: number;
  dice: number;
  faces: number[];
  modifier: number;
  trait?: Text;
  extras: Text[];
}

export function readCheck(record: string): MadeCheck | undefined {
  const check = parsed(record) as MadeCheck | undefined;
  const isSound = check && [check.parts, check.faces, check.extras].every(Array.isArray);
  return isSound && Number.isFinite(check.key + check.revision + check.dice + check.modifier) ? check : undefined;
}

/** Everything but the dice and the modifier. */
export const bonusOf = ({ parts, trait }: Check & { trait?: Text }): number =>
  sum(parts.map(({ amount }) => amount)) + (trait ? 1 : 0);

export const totalOf = (check: MadeCheck): number => check.dice + bonusOf(check) + check.modifier;

export const blowOf = (check: MadeCheck): Blow | undefined =>
  check.hit && resolveBlow(check.hit, { total: totalOf(check), guard: check.guard ?? 0 });

/** "+1 (+ 0 + −)". Roll20 may number the faces of a Fate die another way, and then they are left out. */
export function diceText({ dice, faces }: MadeCheck): Text {
  const isFate = faces.length > 0 && sum(faces) === dice && faces.every((face) => Math.abs(face) <= 1);
  const marks = faces.map((face) => ["\u2212", "0", "+"][face + 1]);
  return isFate ? `${signed(dice)} (${marks.join(" ")})` : signed(dice);
}

export function harmText({ isHit, isGraze, margin, damage, guard, harm }: Blow, health: number): Text {
  if (!isHit) return word("blow-misses");
  const result = word(isGraze ? "blow-grazes" : "blow-hits", { margin, damage, guard, harm });
  return joined([result, word(health > 0 ? "health-left" : "health-out", { health })], " ");
}

function againstText({ from, total, damage }: Hit): Text {
  const attack = word("against", { total, damage });
  return from.trim() ? word("against-who", { from, attack }) : attack;
}

interface Formula {
  /** What stands for the dice and the modifier in the formula. */
  dice: Macro;
  modifier: Macro | number;
  ending?: Macro | undefined;
}

/** The fields of a check's card. Roll20 computes only the first ten, so the inline rolls come first. */
export function fieldsOf(check: Omit<MadeCheck, "dice" | "faces" | "modifier">, given: Formula): CardFields {
  const { dice, modifier, ending = macro`` } = given;
  const { attack, hit, guard, isFixed } = check;
  const formula = isFixed ? macro`${bonusOf(check)}` : macro`${dice} + ${bonusOf(check)} + (${modifier})`;
  const isAsked = typeof modifier !== "number";
  return {
    roll: macro`[[${formula}${ending}]]`,
    damage: attack && macro`[[${attack.damage}]]`,
    harm: hit && macro`[[0]]`,
    modifier: isAsked ? macro`[[${modifier}]]` : modifier !== 0 && signed(modifier),
    key: macro`[[${check.key}]]`,
    title: check.title,
    ladder: !check.isInitiative && 1,
    dice: !isFixed && 1,
    ...Object.fromEntries(check.parts.map(({ field, text }) => [field, text])),
    trait: check.trait,
    reroll: check.extras,
    guard,
    orbs: attack?.orbs,
    text: attack?.note,
    replaces: check.revision > 0 && word("replaces-card"),
    against: hit && againstText(hit),
    defend: attack && word("ui-defend"),
    hint: attack && word("select-token"),
  };
}
