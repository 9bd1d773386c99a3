// Which attacks a Defend button still answers, and how often.
import { expect, test } from "vitest";
import { EVEN, expectWhispered, fightWith, OUTDATED, pressForged, roll, WORST, withDice } from "../support/cards.ts";
import { inEveryEdition, openSource } from "../support/editions.ts";
import { expectValues } from "../support/play.ts";

const ANSWERED = "This character has already defended against that attack. Undo that to defend again.";

inEveryEdition((open) => {
  const fight = (options?) => fightWith(open, options);

  test("nobody defends against their own attack", async () => {
    const { hero, foe, attack } = await fight();
    const reason = "Nobody defends against their own attack. Select the defender's token, then press.";
    await attack();
    await expectWhispered(hero, () => hero.clickCard("Defend"), reason);
    await foe.click("foe_attack");
    await expectWhispered(foe, () => foe.clickCard("Defend"), reason);
  });

  test("a defence that is undone and then changed still answers its attack, once", async () => {
    const { hero, foe, defend } = await fight();
    await foe.click("foe_attack");
    const card = hero.chat.at(-1);
    await defend(EVEN);
    await hero.click("undo");
    await roll(hero, "reroll", WORST, hero.rows("extras")[1]);
    expectValues(hero, { health: 1 });
    await expectWhispered(hero, () => hero.clickCard("Defend", { card }), ANSWERED);
    await hero.click("undo");
    await withDice(hero, WORST, () => hero.clickCard("Defend", { card }));
    expectValues(hero, { health: 1 });
  });

  test("an attack is out of date once its attacker has ended a chapter, and the next is not", async () => {
    const { hero, foe, attack } = await fight();
    await attack();
    await hero.click("end_chapter");
    await expectWhispered(foe, () => foe.clickCard("Defend"), OUTDATED);
    await attack();
    await foe.clickCard("Defend");
    expectValues(foe, { health: 6 });
  });

  test("an attack is out of date once its defender has ended a chapter, and the next is not", async () => {
    const { hero, foe, defend } = await fight();
    await foe.click("foe_attack");
    await hero.click("end_chapter");
    await expectWhispered(hero, () => hero.clickCard("Defend"), OUTDATED);
    await foe.click("foe_attack");
    await defend();
    expectValues(hero, { health: 3 });
  });

  test("the attack of a character that has been deleted is out of date", async () => {
    const { foe } = await fight();
    const press = () => pressForged(foe, "card-defend", [7, 0, 5, 3, "-NoSuchCharacter0000", "Ghost"]);
    await expectWhispered(foe, press, OUTDATED);
  });
});

test.each(["Golem", "Isaura [[1d6]]", "selected", ""])(
  "an attacker named %j is asked by its id, and where Roll20 takes none, its attack stands",
  async (character_name) => {
    for (const idsWorkInReferences of [true, false]) {
      const foe = await openSource({ attrs: { character_name: "Golem" }, quirks: { idsWorkInReferences } });
      const hero = await foe.openCharacter({ attrs: { character_name } });
      await foe.click("foe_golem");
      const card = await roll(hero, "strike", [1, 0, 0, 0]);
      await hero.click("end_chapter");
      await foe.clickCard("Defend", { card });
      await roll(hero, "strike", [1, 0, 0, 0]);
      await foe.clickCard("Defend");
      expectValues(foe, { health: idsWorkInReferences ? 9 : 8 });
    }
  },
);

test("the attack of a deleted character is out of date, though another has its name", async () => {
  const foe = await openSource({ attrs: { character_name: "Golem" } });
  const press = () => pressForged(foe, "card-defend", [7, 0, 5, 3, "-NoSuchCharacter0000", "Golem"]);
  await expectWhispered(foe, press, OUTDATED);
});

test("a defender asks by name, as published sheets do, and by id only after a rename", async () => {
  const { hero, foe, attack } = await fightWith(openSource);
  const asked = () => foe.calls.filter(({ name, args }) => name === "startRoll" && args[0].startsWith("!"));
  await attack();
  await foe.clickCard("Defend");
  expect(asked().map(({ args }) => args[0])).toEqual([expect.stringContaining("@{Isaura Vell|rolls_changed}")]);
  await attack();
  await hero.rename("Vell");
  await foe.clickCard("Defend");
  expectValues(foe, { health: 2 });
});

test("an attack stands until its attacker has made or changed twenty more", async () => {
  const { hero, foe, attack } = await fightWith(openSource);
  const [first, second] = [await attack(), await attack()];
  for (let count = 0; count < 19; count++) {
    await roll(hero, "lore");
    await hero.rows("traits")[0].click("invoke");
  }
  await expectWhispered(foe, () => foe.clickCard("Defend", { card: first }), OUTDATED);
  await foe.clickCard("Defend", { card: second });
  expectValues(foe, { health: 6 });
});

test("a chapter's end by a clock that ran ahead, or an attacker that reads as blank, stops no attack", async () => {
  const { hero, foe, defend } = await fightWith(openSource);
  await hero.set("ow-chapter-ended", Date.UTC(2100, 0), { source: "api" });
  await foe.click("foe_attack");
  for (const blank of ["", "0"]) {
    await foe.set("rolls_changed", blank, { source: "api" });
    await defend();
    expectValues(hero, { health: 1 });
    await hero.click("undo");
  }
});
