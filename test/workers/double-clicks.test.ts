// The buttons that nobody means twice at once.
import { expect, test } from "vitest";
import { EVEN, fightWith, roll } from "../support/cards.ts";
import { inEveryEdition, openSource } from "../support/editions.ts";
import { clickTimes, expectValues } from "../support/play.ts";

inEveryEdition((open) => {
  test("End chapter, Take a hit and Award take overlapping clicks as one, and Advance counts each", async () => {
    const { hero, foe } = await fightWith(open);
    const [chapter, advances] = ["chapter", "skill_advances"].map((name) => Number(hero.get(name)));
    await hero.set("xp", 20);
    await foe.set("hit_attack", 1);
    await clickTimes(hero, "end_chapter", 2);
    await clickTimes(foe, "take_hit", 3);
    await clickTimes(hero.rows("orbs")[0], "award", 2);
    await clickTimes(hero, "advance_skill", 2);
    expectValues(hero, { chapter: chapter + 1, skill_advances: advances + 2 });
    expect([foe.get("health"), hero.chat.length]).toEqual(["9", 3]);
  });

  test("a double click on a card gets one answer, and no refusal", async () => {
    const { hero, foe, attack } = await fightWith(open);
    await hero.rows("orbs")[0].click("award");
    await attack();
    const presses = { Take: hero, "Raised on a barge": hero, "Grandmother's tongs": hero, Defend: foe };
    for (const [label, sheet] of Object.entries(presses)) {
      const count = hero.chat.length;
      await Promise.all([sheet.clickCard(label), sheet.clickCard(label)]);
      expect([label, hero.chat.slice(count).map(({ whisper }) => whisper)]).toEqual([label, [null]]);
    }
  });
});

test("a second click within 400 ms is dropped, a later one counts, and each character has its own guard", async () => {
  const sheet = await openSource({ timerWait: 0 });
  const other = await sheet.openCharacter();
  const chapters = [];
  for (const wait of [0, 350, 100]) {
    await sheet.tick(wait);
    await sheet.click("end_chapter");
    chapters.push(sheet.get("chapter"));
  }
  await other.click("end_chapter");
  expect([...chapters, other.get("chapter")]).toEqual(["1", "1", "2", "1"]);
});

test("a click that lands on the next card's extra, trait or Defend does nothing", async () => {
  const sheet = await openSource({ timerWait: 0 });
  await sheet.addRow("traits", { name: "Bold" });
  const extras = [await sheet.addRow("extras", { name: "Coin" }), await sheet.addRow("extras", { name: "Charm" })];
  await roll(sheet, "strike", EVEN);
  for (const label of ["Coin", "Charm", "Bold", "Defend"]) await sheet.clickCard(label);
  expect([sheet.chat.length, ...extras.map((row) => row.get("used"))]).toEqual([2, "1", "0"]);
  await sheet.tick(400);
  await sheet.clickCard("Charm");
  expect(extras.map((row) => row.get("used"))).toEqual(["1", "1"]);
});
