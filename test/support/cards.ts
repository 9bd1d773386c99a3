// Rolls with known dice, and reads the cards that they post.
import { expect } from "vitest";
import { pack } from "../../src/engine/features/payload.ts";
import { fullCharacter } from "./full-character.ts";
import { importText } from "./play.ts";

export const HOSTILE = "}} [[1d100]] @{xp} ?{x} %{a|b} #m ](~x) &{tracker} **b** <i>";

/** Isaura: Finesse 5 and Might 2 with her orbs, Power 1, Guard 1, Speed 4, health 4, two traits and one unused extra. */
export async function asIsaura(sheet) {
  await importText(sheet, fullCharacter);
  return sheet;
}

/** Does something while the dice show `faces`, and gives the newest card. */
export async function withDice(sheet, faces, action) {
  sheet.scriptDice(...faces);
  await action();
  return sheet.chat.at(-1);
}

export const EVEN = [0, 0, 0, 0];
export const WORST = [-1, -1, -1, -1];

export const roll = (sheet, name, faces = EVEN, from = sheet) => withDice(sheet, faces, () => from.click(name));

/** Isaura and a golem: attack 3, defence 1, damage 2, guard 3, health 10. */
export async function fightWith(open, options?) {
  const hero = await asIsaura(await open(options));
  const foe = await hero.openCharacter({ attrs: { character_name: "Golem" } });
  await foe.click("foe_golem");
  const attack = (faces = EVEN) => roll(hero, "use", faces, hero.rows("gear")[0]);
  const defend = (faces = WORST) => withDice(hero, faces, () => hero.clickCard("Defend"));
  return { hero, foe, attack, defend };
}

/** Presses a card's button with a payload of one's own, whose checksum is right. */
export const pressForged = (sheet, action, values) => sheet.send(`%{selected|${action}||${pack(action, values)}}`);

async function expectOnlyNotice(sheet, action, reason, whispers) {
  const [{ notice: _, ...before }, cards] = [sheet.attrs(), sheet.chat.length];
  await action();
  const { notice, ...after } = sheet.attrs();
  const posted = sheet.chat.slice(cards).map(({ whisper, text }) => ({ whisper, text }));
  expect({ notice, after, posted }).toEqual({ notice: reason, after: before, posted: whispers });
}

/** Expects the action to post nothing, and to change nothing but the notice. */
export const expectNothingDone = (sheet, action, reason) => expectOnlyNotice(sheet, action, reason, []);

/** The same for a button that chat can press: the reason is whispered too. */
export const expectWhispered = (sheet, action, reason) =>
  expectOnlyNotice(sheet, action, reason, [{ whisper: "gm", text: reason }]);

export const OUTDATED = "That card is out of date, so nothing was done.";
export const DAMAGED = "That card's button is damaged, so nothing was done.";
export const HARMLESS = "This roll takes no harm. To be hit, press Defend on the attack's card, or use Take a hit.";
