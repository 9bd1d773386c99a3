import { expect, test } from "vitest";
import { inEveryEdition, openSource } from "../support/editions.ts";
import { clickTimes, expectValues, exported, importText } from "../support/play.ts";

inEveryEdition((open) => {
  test("the ledger lists each chapter's XP and advances, is exported, and follows Undo", async () => {
    const sheet = await open({ attrs: { xp: 10, question_goal: 1 } });
    await sheet.click("end_chapter");
    await clickTimes(sheet, "advance_skill", 2);
    await sheet.click("advance_trait");
    await sheet.click("end_chapter");
    const ledger_text =
      "Chapter 2: 0 XP.\nChapter 1: 1 XP. Bought Skills +2, Traits +1. Spent 10 XP. Skills reached Fair. Traits reached Fair.";
    expectValues(sheet, { ledger_text });

    const copy = await open();
    await importText(copy, await exported(sheet));
    expectValues(copy, { ledger_text });
    await clickTimes(sheet, "undo", 2);
    expectValues(sheet, { ledger_text: "Chapter 1: 1 XP. Bought Skills +2. Spent 5 XP. Skills reached Fair." });
  });

  test("starting advances are counted as they are chosen, until the first chapter ends", async () => {
    const sheet = await open();
    expectValues(sheet, { creation_count: "0 of 7" });
    await sheet.set("skill_rank", "Good");
    await sheet.set("trait_rank", "Fair");
    expectValues(sheet, { creation_count: "4 of 7", creation_warning: "" });
    await sheet.click("end_chapter");
    expectValues(sheet, { creation_count: "" });
  });
});

test("a chapter's card tells the table what was earned", async () => {
  const attrs = { character_name: "Ada", question_ally: 1, achievement_peace: 1, whisper: "always" };
  const sheet = await openSource({ attrs: { ...attrs, achievement_gift: 1, achievement_gift_paid: 1 } });
  await sheet.click("end_chapter");
  expect(sheet.chat.map(({ text, whisper }) => [text.replace(/\s/g, " "), whisper])).toEqual([
    [
      "Ada Chapter 1 ends Earned 2 XP and a free advance. +1 XP: Did you stand by an ally? +1 XP: End a fight with words",
      null,
    ],
  ]);
});

test("a character joins at a later chapter through the corrections", async () => {
  const sheet = await openSource();
  const corrections = { chapter: 4, free_advances: 2, advancing: 1, achievement_peace: 1, achievement_peace_paid: 1 };
  for (const [name, value] of Object.entries(corrections)) await sheet.set(name, value);
  await clickTimes(sheet, "advance_extras", 2);
  await sheet.click("end_chapter");
  expectValues(sheet, {
    xp: 0,
    ledger_text: "Chapter 5: 0 XP.\nAfter chapter 4: Bought Extras +2. Extras reached Fair.",
  });
});

test("a damaged ledger counts as far as it can be read", async () => {
  for (const ledger of ["{", "7", '[null, {"chapter": "x"}]']) {
    const sheet = await openSource({ attrs: { ledger } });
    await sheet.click("end_chapter");
    expectValues(sheet, { ledger_text: "Chapter 1: 0 XP." });
  }
  const sheet = await openSource({
    attrs: { ledger: '[{"chapter": 1, "xp": {}, "bought": {"skill": {"toString": 1}}}]' },
  });
  expectValues(sheet, { ledger_text: "After chapter 1: Bought Skills +0." });
});

test("with 3 XP, a click after the free advance names the price", async () => {
  const sheet = await openSource({ attrs: { xp: 3 } });
  await sheet.click("end_chapter");
  await clickTimes(sheet, "advance_skill", 2);
  expectValues(sheet, { skill_advances: 1, notice: "An advance needs 5 XP, and you have 3." });
});

test("a chapter has one line, however the count of chapters is corrected", async () => {
  const ledger = '[{"chapter": 1, "xp": 1}, {"chapter": 2, "xp": 2}, {"chapter": 1, "bought": {"skill": 1}}]';
  const sheet = await openSource({ attrs: { ledger, question_goal: 1, xp: 10, skill_advances: 1 } });
  expectValues(sheet, { ledger_text: "Chapter 2: 2 XP.\nChapter 1: 1 XP. Bought Skills +1." });
  await sheet.click("end_chapter");
  await clickTimes(sheet, "advance_skill", 2);
  expectValues(sheet, {
    ledger_text: "Chapter 2: 2 XP.\nChapter 1: 2 XP. Bought Skills +3. Spent 5 XP. Skills reached Good.",
  });
});
