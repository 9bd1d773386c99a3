import { expect, test } from "vitest";
import {
  asIsaura,
  DAMAGED,
  EVEN,
  expectNothingDone,
  expectWhispered,
  OUTDATED,
  pressForged,
  roll,
  withDice,
} from "../support/cards.ts";
import { inEveryEdition } from "../support/editions.ts";
import { clickTimes, expectValues } from "../support/play.ts";

const [BARGE, TONGS] = ["Raised on a barge", "Grandmother's tongs"];
const BEST = [1, 1, 1, 1];

inEveryEdition((open) => {
  async function afterRoll(name = "wits", options = {}) {
    const sheet = await asIsaura(await open(options));
    const card = await roll(sheet, name, [-1, 0, 0, 0]);
    const [[trait, otherTrait], [spent, extra]] = [sheet.rows("traits"), sheet.rows("extras")];
    return { sheet, card, trait, otherTrait, spent, extra };
  }

  test("a trait adds 1 in one click, once a roll, on a card that names it", async () => {
    const { sheet, trait, otherTrait } = await afterRoll();
    await trait.click("invoke");
    expect(sheet.chat.at(-1).text).toBe(
      `Isaura Vell Wits 2 Good Dice -1 (− 0 0 0) Skill Wits +2 Trait +1 ${BARGE} This replaces the last card. Reroll ${TONGS}`,
    );
    expectValues(sheet, { last_roll: 2, last_roll_state: "invoked", notice: `${BARGE} makes it 2.` });
    await expectNothingDone(sheet, () => otherTrait.click("invoke"), "A trait has already added to this roll.");
    await roll(sheet, "wits");
    await otherTrait.click("invoke");
    expectValues(sheet, { last_roll: 3 });
  });

  test("an extra rolls the dice again, keeps the trait and the modifier, and is used up", async () => {
    const { sheet, trait, spent, extra } = await afterRoll("wits", { answers: { Modifier: "3" } });
    await sheet.set("modifier", "ask");
    await roll(sheet, "wits");
    await trait.click("invoke");
    expect((await roll(sheet, "reroll", [1, 1, 0, 0], extra)).text).toBe(
      `Isaura Vell Wits 8 Perfect Dice +2 (+ + 0 0) Skill Wits +2 Modifier +3 Trait +1 ${BARGE} Rerolled with ${TONGS} This replaces the last card.`,
    );
    expect([sheet.get("last_roll"), extra.get("used"), sheet.queries.length]).toEqual(["8", "1", 1]);
    await expectNothingDone(sheet, () => extra.click("reroll"), `${TONGS} is used up until the chapter ends.`);
    await expectNothingDone(
      sheet,
      () => spent.click("reroll"),
      "A clockwork magpie is used up until the chapter ends.",
    );
  });

  test("Undo gives an extra back, and Redo spends it again", async () => {
    const { sheet, extra } = await afterRoll();
    await extra.click("reroll");
    await sheet.click("undo");
    expect([extra.get("used"), sheet.get("notice")]).toEqual(["0", `Undid the reroll with ${TONGS}.`]);
    await sheet.click("redo");
    expectValues(extra, { used: 1 });
  });

  test("the card's buttons do the same, and those of a replaced card do nothing", async () => {
    const { sheet, card, extra } = await afterRoll();
    await sheet.clickCard(BARGE);
    expectValues(sheet, { last_roll: 2 });
    await expectWhispered(sheet, () => sheet.clickCard(TONGS, { card }), OUTDATED);
    await withDice(sheet, BEST, () => sheet.clickCard(TONGS));
    expect([sheet.get("last_roll"), extra.get("used")]).toEqual(["7", "1"]);
  });

  test("a card's button acts on its own character, whoever's token is selected", async () => {
    const { sheet } = await afterRoll();
    const other = await sheet.openCharacter();
    const before = other.attrs();
    await other.clickCard(BARGE);
    expect([sheet.get("last_roll"), other.attrs()]).toEqual(["2", before]);
  });

  test("a card is out of date after another roll, or once its row is deleted", async () => {
    const { sheet, card, trait } = await afterRoll();
    await roll(sheet, "lore");
    await expectWhispered(sheet, () => sheet.clickCard(BARGE, { card }), OUTDATED);
    await trait.remove();
    await expectWhispered(sheet, () => sheet.clickCard(BARGE), OUTDATED);
  });

  test("there is nothing to change before a roll, after a chapter's end, or in a damaged record", async () => {
    const { sheet, trait, extra } = await afterRoll();
    const record = sheet.get("last_roll_record");
    await sheet.click("end_chapter");
    for (const damaged of ["", "null", record.slice(0, -9), record.replace(/"parts":\[/, '"parts":[null,')]) {
      await sheet.set("last_roll_record", damaged, { source: "api" });
      expectValues(sheet, { last_roll_state: "" });
      await expectNothingDone(sheet, () => trait.click("invoke"), "Roll something first.");
    }
    await roll(sheet, "wits");
    await sheet.click("end_chapter");
    await expectNothingDone(sheet, () => extra.click("reroll"), "Roll something first.");
  });

  test("a double click changes the roll once", async () => {
    const { sheet, trait, extra } = await afterRoll();
    await clickTimes(trait, "invoke", 2);
    await withDice(sheet, BEST, () => clickTimes(extra, "reroll", 2));
    expect(sheet.chat.map(({ rolls }) => rolls[0].total)).toEqual([1, 2, 7]);
  });

  test("a second click that slips in while a question is open posts a card that says it does not count", async () => {
    const { sheet, extra } = await afterRoll();
    await sheet.set("whisper", "ask");
    const waiting = sheet.holdReply("startRoll");
    await roll(sheet, "reroll", EVEN, extra);
    await roll(sheet, "reroll", BEST, extra);
    await waiting.release();
    expect(sheet.chat.map(({ text }) => text.includes("This roll does not count."))).toEqual([false, false, true]);
    expectValues(sheet, { last_roll: 6 });
  });

  test("a reroll that is cancelled at its question keeps the extra", async () => {
    const { sheet, extra } = await afterRoll("wits", { answers: { "Who sees it": null } });
    await sheet.set("whisper", "ask");
    await expectNothingDone(sheet, () => extra.click("reroll"), "");
  });

  test("changing an initiative moves the turn order, if that roll joined it", async () => {
    const { sheet, trait, extra } = await afterRoll("initiative_tracker");
    await trait.click("invoke");
    expect(sheet.turnOrder.at(-1).total).toBe(6);
    await roll(sheet, "reroll", BEST, extra);
    expect(sheet.turnOrder.at(-1).total).toBe(11);
    await roll(sheet, "initiative");
    await trait.click("invoke");
    expect([sheet.turnOrder.at(-1).total, sheet.get("last_roll")]).toEqual([11, "7"]);
  });

  test("a damaged or forged payload changes nothing", async () => {
    const { sheet, card, trait, spent } = await afterRoll();
    const key = card.rolls.find((each) => each.key === "key").total;
    for (const action of ["card-invoke", "card-reroll"]) {
      for (const text of ["", "||", "||x", "||1-abc"]) {
        await expectWhispered(sheet, () => sheet.send(`%{selected|${action}${text}}`), DAMAGED);
      }
      for (const values of [[], [key], [key, 0, "nobody"], [key, 1, trait.id.toLowerCase()], [`${key}`, 0, 0]]) {
        await expectWhispered(sheet, () => pressForged(sheet, action, values), OUTDATED);
      }
    }
    const again = () => pressForged(sheet, "card-reroll", [key, 0, spent.id.toLowerCase()]);
    await expectWhispered(sheet, again, "A clockwork magpie is used up until the chapter ends.");
  });
});
