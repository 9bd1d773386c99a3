import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { mockRoll20 } from "../../src/harness/index.ts";
import { asIsaura, EVEN, HARMLESS, pressForged, roll, withDice } from "../support/cards.ts";
import { html, inEveryEdition, openSource } from "../support/editions.ts";
import { expectValues, writesDuring } from "../support/play.ts";

const OFFERS = "Trait +1 Raised on a barge Never backs down Reroll Grandmother's tongs";
const released = JSON.parse(readFileSync("test/workers/fixtures/format-1-stored.json", "utf8"));

inEveryEdition((open) => {
  test("a skill's card shows its working, and the roll is kept in one write that is no step", async () => {
    const sheet = await asIsaura(await open());
    await sheet.set("modifier", "-2");
    expect(await writesDuring(sheet, () => roll(sheet, "finesse", [1, 1, 0, -1]))).toHaveLength(1);
    expect(sheet.chat).toHaveLength(1);
    expect(sheet.chat[0]).toMatchObject({
      text: `Isaura Vell Finesse 4 Superb Dice +1 (+ + 0 −) Skill Finesse +3 Gear +2 from Gale's Eye Modifier -2 ${OFFERS}`,
      whisper: null,
    });
    expect(sheet.chat[0].rolls[0]).toMatchObject({ key: "roll", total: 4, dice: [1, 1, 0, -1] });
    expectValues(sheet, {
      last_roll: 4,
      last_roll_text: "Last roll: Finesse 4, Superb",
      undo_label: "Undo the import",
    });
  });

  test("gear rolls its skill, and shows its damage with power, and its orbs while it is equipped", async () => {
    const sheet = await asIsaura(await open());
    const [glaive] = sheet.rows("gear");
    expect((await roll(sheet, "use", [0, 0, 0, 1], glaive)).text).toBe(
      "Isaura Vell Ashwood glaive 6 Legendary Dice +1 (0 0 0 +) Skill Finesse +3 Gear +2 from Gale's Eye " +
        `Damage 3 Orbs Gale's Eye Defend Select your token, then press. ${OFFERS}`,
    );
    await glaive.set("equipped", false);
    expect((await roll(sheet, "use", EVEN, glaive)).text).toContain(
      "3 Great Dice 0 (0 0 0 0) Skill Finesse +3 Damage 3 This gear is not equipped. Defend",
    );
  });

  test("an unarmed strike rolls Might, and its damage is power", async () => {
    const sheet = await asIsaura(await open());
    expect((await roll(sheet, "strike")).text).toContain(
      "Unarmed strike 2 Good Dice 0 (0 0 0 0) Skill Might +1 Gear +1 from Hearthstone Damage 1 Defend",
    );
  });

  test("every roll works on a new character and in untouched rows, and shows a 0", async () => {
    const sheet = await open({ attrs: { character_name: "A" } });
    expect((await roll(sheet, "defend")).text).toBe(
      `A Defend 0 Poor Dice 0 (0 0 0 0) Skill Finesse 0 Guard 0 ${HARMLESS}`,
    );
    expect((await roll(sheet, "use", EVEN, await sheet.addRow("gear"))).text).toBe(
      "A Unnamed gear 0 Poor Dice 0 (0 0 0 0) Skill Might 0 Damage 0 This gear is not equipped. " +
        "Defend Select your token, then press.",
    );
  });

  test("initiative adds speed and the modifier, needs no token, and has a button for the turn order", async () => {
    const alone = await asIsaura(await open({ tokenSelected: false }));
    await alone.set("modifier", "2");
    expect((await roll(alone, "initiative")).text).toBe(
      `Isaura Vell Initiative 8 Dice 0 (0 0 0 0) Skill Wits +2 Speed +4 from Gale's Eye Modifier +2 ${OFFERS}`,
    );
    const sheet = await asIsaura(await open());
    await roll(sheet, "initiative_tracker", [1, 0, 0, 0]);
    expect(sheet.turnOrder).toEqual([{ name: "Isaura Vell", total: 7 }]);
  });

  test("a roll whispers, or asks, and asks for its modifier once", async () => {
    const sheet = await open({ attrs: { whisper: "always", modifier: "ask" }, answers: { Modifier: "-3" } });
    const card = await roll(sheet, "might", [1, 0, 0, 0]);
    expect([card.whisper, sheet.get("last_roll"), sheet.queries.length]).toEqual(["gm", "-2", 1]);
    expect(card.text).toContain("-2 Terrible Dice +1 (+ 0 0 0) Skill Might 0 Modifier -3");
    await sheet.set("whisper", "ask");
    expect((await roll(sheet, "might")).whisper).toBe(null);
    sheet.answer("Who sees it", "Only the GM");
    expect((await roll(sheet, "might")).whisper).toBe("gm");
  });

  test.each([
    ["modifier", "Modifier"],
    ["whisper", "Who sees it"],
  ])("cancelling the question for the %s changes nothing, and blocks nothing", async (name, prompt) => {
    const sheet = await open({ attrs: { [name]: "ask" }, answers: { [prompt]: null } });
    const before = sheet.attrs();
    await sheet.click("might");
    expect([sheet.attrs(), sheet.chat]).toEqual([before, []]);
    await sheet.click("end_chapter");
    expectValues(sheet, { chapter: 1, notice: "Chapter 1 ended: 0 XP and a free advance." });
  });

  test("macros call the rolls by name", async () => {
    const sheet = await asIsaura(await open({ dice: Array(20).fill(0) }));
    for (const name of ["might", "repeating_gear_$1_use", "strike", "defend", "initiative"]) {
      await sheet.send(`%{Isaura Vell|${name}}`);
    }
    expect(sheet.chat.map(({ rolls }) => rolls[0].total)).toEqual([2, 1, 2, 5, 6]);
  });

  test("each roll has a call that whispers, and what changes such a roll is whispered too", async () => {
    const sheet = await asIsaura(await open({ dice: Array(40).fill(0) }));
    await sheet.set("whisper", "ask");
    for (const name of [
      "foe_attack",
      "repeating_gear_$1_use",
      "strike",
      "defend",
      "initiative",
      "initiative_tracker",
      "might",
    ]) {
      await sheet.send(`%{Isaura Vell|${name}-gm}`);
    }
    await sheet.clickCard("Raised on a barge");
    expect(sheet.chat.map(({ whisper, rolls }) => `${whisper} ${rolls[0].total}`).join()).toBe(
      "gm 0,gm 1,gm 2,gm 5,gm 6,gm 6,gm 2,gm 3",
    );
    expect(sheet.queries).toEqual([]);
    expect((await roll(sheet, "might", [])).whisper).toBe(null);
  });

  test("a character that was just renamed rolls under its new name", async () => {
    const sheet = await asIsaura(await open());
    await sheet.rename("Vell");
    expect((await roll(sheet, "might")).text).toMatch(/^Vell Might 2 /);
    expect((await roll(sheet, "use", EVEN, sheet.rows("gear")[0])).text).toMatch(/^Vell Ashwood glaive 5 /);
  });

  test("the chat menu whispers a button for each roll", async () => {
    const sheet = await asIsaura(await open());
    const card = await roll(sheet, "menu", []);
    const labels = ["Might", "Finesse", "Wits", "Lore", "Presence", "Craft", "Ashwood glaive", "Smith's apron"];
    labels.push("Unarmed strike", "Defend", "Initiative", "Join turn order");
    expect(card).toMatchObject({ whisper: "Isaura Vell", text: `Isaura Vell Chat menu ${labels.join(" ")}` });
    const totals = [];
    for (const label of labels) {
      totals.push((await withDice(sheet, EVEN, () => sheet.clickCard(label, { card }))).rolls[0].total);
    }
    expect(totals).toEqual([2, 5, 2, 0, 1, 1, 5, 1, 2, 5, 6, 6]);
  });
});

test("a result beyond the ladder takes the name of its end", async () => {
  const sheet = await openSource({ attrs: { character_name: "A" } });
  for (const [lore, faces, result] of [
    [0, [-1, -1, -1, -1], "-4 Terrible"],
    [0, [-1, 0, 0, 0], "-1 Terrible"],
    [0, EVEN, "0 Poor"],
    [7, EVEN, "7 Mythic"],
    [8, EVEN, "8 Perfect"],
    [8, [1, 1, 1, 1], "12 Perfect"],
  ]) {
    await sheet.set("lore", lore);
    expect((await roll(sheet, "lore", faces)).text.split(" Dice ")[0]).toBe(`A Lore ${result}`);
    expect(sheet.get("last_roll")).toBe(result.split(" ")[0]);
  }
});

/** The built script, on a character whose sheet nobody opens. */
function unopened(attrs) {
  const mock = mockRoll20({ html, attrs });
  onTestFinished(() => mock.close());
  const script = /<script type="text\/worker">(.*?)<\/script>/s.exec(html)[1];
  new Function("self", script)(mock.globals);
  return mock;
}

test("a character that was never opened rolls, and answers a card", async () => {
  const sheet = unopened({ character_name: "B", might: 2 });
  expect((await withDice(sheet, EVEN, () => sheet.send("%{B|strike}"))).text).toMatch(/^B Unarmed strike 2 Good /);
  await withDice(sheet, EVEN, () => pressForged(sheet, "card-defend", [7, 0, 2, 0, "", "A"]));
  expectValues(sheet, { health: 4 });
});

test("gear that the first release stored rolls at the second press, if its sheet was not opened since", async () => {
  const sheet = unopened(released);
  const use = () => sheet.send("%{Isaura Vell|repeating_gear_$0_use}");
  await use();
  expect(sheet.chat).toMatchObject([{ text: expect.stringContaining("Press the button again"), rolls: [] }]);
  expect((await withDice(sheet, EVEN, use)).text).toMatch(/^Isaura Vell Ashwood glaive 5 .* Damage 3 /);
});
