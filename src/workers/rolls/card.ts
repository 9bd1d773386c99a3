// A check's card, which shows its working.
import { joined, type Macro, macro, type Text, word } from "../../engine/index.ts";
import type { Blow } from "../../rules/fights.ts";
import { sum } from "../../rules/numbers.ts";
import type { CardFields } from "../chat/cards.ts";
import { signed } from "../phrases.ts";
import { bonusOf, type Dice, type Hit, type PendingCheck } from "./check.ts";

/** "+1 (+ 0 + −)". Roll20 may number the faces of a Fate die another way, and then they are left out. */
export function diceText({ total, faces }: Dice): Text {
  const isFate = faces.length > 0 && sum(faces) === total && faces.every((face) => Math.abs(face) <= 1);
  const marks = faces.map((face) => ["\u2212", "0", "+"][face + 1]);
  return isFate ? `${signed(total)} (${marks.join(" ")})` : signed(total);
}

export function harmText({ isHit, isGraze, margin, damage, guard, harm, health }: Blow & { health: number }): Text {
  if (!isHit) return word("blow-misses");
  const result = word(isGraze ? "blow-grazes" : "blow-hits", { margin, damage, guard, harm });
  return joined([result, word(health > 0 ? "health-left" : "health-out", { health })], " ");
}

function againstText({ from, total, damage }: Hit): Text {
  const attack = word("against", { total, damage });
  return from.trim() ? word("against-who", { from, attack }) : attack;
}

/** What stands in the formula for the dice and the modifier, until the check has them. */
interface Unknowns {
  dice: Macro;
  modifier: Macro;
}

function formulaOf(check: PendingCheck, unknown: Unknowns): Macro {
  const [dice, modifier] = [check.dice?.total ?? unknown.dice, check.modifier ?? unknown.modifier];
  const formula = check.isFixed ? macro`${bonusOf(check)}` : macro`${dice} + ${bonusOf(check)} + (${modifier})`;
  return check.initiative?.joinsTurnOrder ? macro`${formula} &{tracker}` : formula;
}

/** The field whose computed value shows the dice. Roll20 may give the turn order a computed value, so its roll has none. */
export const diceFieldOf = ({ initiative }: PendingCheck) => (initiative?.joinsTurnOrder ? "faces" : "roll");

function hintFor({ attack, initiative, isFixed, guard, hit }: PendingCheck): Text {
  if (attack) return word("select-token");
  if (initiative?.joinsTurnOrder && !isFixed) return word("keep-token");
  return guard !== undefined && !hit ? word("ui-defend-hint") : "";
}

/** Roll20 computes only the first ten fields, so the inline rolls come first. */
export function fieldsOf(check: PendingCheck, unknown: Unknowns): CardFields {
  const { attack, hit, modifier } = check;
  return {
    roll: macro`[[${formulaOf(check, unknown)}]]`,
    damage: attack && macro`[[${attack.damage}]]`,
    harm: hit && macro`[[0]]`,
    modifier: modifier === undefined ? macro`[[${unknown.modifier}]]` : modifier !== 0 && signed(modifier),
    key: macro`[[${check.key}]]`,
    ...(!check.isFixed && (diceFieldOf(check) === "faces" ? { faces: macro`[[0]]` } : { dice: 1 })),
    title: check.title,
    ladder: !check.initiative && 1,
    ...Object.fromEntries(check.parts.map(({ line, text }) => [line, text])),
    trait: check.trait,
    reroll: check.extras,
    guard: check.guard,
    orbs: attack?.orbs,
    text: attack?.note,
    replaces: check.revision > 0 && word("replaces-card"),
    against: hit && againstText(hit),
    defend: attack && word("ui-defend"),
    hint: hintFor(check),
  };
}
