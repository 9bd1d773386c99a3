import { expect, test } from "vitest";
import { inEveryEdition, openSource } from "../support/editions.ts";
import { clickTimes, expectRefusal, expectValues, wield } from "../support/play.ts";

const ranks = ["poor", "fair", "good", "great", "superb", "spectacular"];
const boxes = (sheet, prefix, top = 6) =>
  ranks
    .slice(0, top)
    .map((rank, k) => Array.from({ length: k + 1 }, (_, box) => sheet.get(`${prefix}_${rank}_${box}`)).join(""))
    .join(" ");

inEveryEdition((open) => {
  test("with 12 XP, four fast clicks on Skills give Good and leave 2 XP", async () => {
    const sheet = await open({ attrs: { xp: 12 } });
    await sheet.click("end_chapter");
    await clickTimes(sheet, "advance_skill", 4);
    expectValues(sheet, { skill_advances: 3, skill_rank: "Good", xp: 2, advancing: 0, free_advances: 0 });
    expect(sheet.get("notice")).toBe("An advance needs 5 XP, and you have 2.");
  });

  test("a box that is changed anyway is put back", async () => {
    const sheet = await open({ attrs: { skill_advances: 1 } });
    await sheet.set("sp_poor_0", 0, { source: "api" });
    await sheet.set("sp_good_2", 1, { source: "api" });
    expect(boxes(sheet, "sp", 3)).toBe("1 00 000");
  });

  test("a starting rank costs nothing, and grants what its advances would", async () => {
    const sheet = await open({ attrs: { xp: 3 } });
    await sheet.set("skill_rank", "Great");
    expectValues(sheet, { skill_advances: 6, skill_budget: 9, xp: 3, creating: 1, creation_warning: "" });
    await sheet.set("trait_rank", "fAIR", { source: "api" });
    expectValues(sheet, { trait_advances: 1, trait_rank: "Fair", creation_warning: "" });
    await sheet.set("extras_rank", "Fair");
    expect(sheet.get("creation_warning")).toBe("A new character has up to 7 advances. These ranks take 8.");
    await sheet.click("end_chapter");
    expectValues(sheet, { creating: 0, creation_warning: "" });
  });

  test("the last of several fast choices of rank stands", async () => {
    const sheet = await open();
    await Promise.all([
      sheet.set("skill_advances", 1),
      sheet.set("skill_rank", "Superb"),
      sheet.set("skill_rank", "Good"),
    ]);
    expectValues(sheet, { skill_advances: 3, skill_rank: "Good" });
  });

  test("a rank is put back after creation, off the track, or over a bad number", async () => {
    const sheet = await open({ attrs: { skill_advances: 4, extras_advances: "lots" } });
    for (const rank of ["Mythic", "Terrible", "Grand", "good"]) {
      await sheet.set("skill_rank", rank, { source: "api" });
      expectValues(sheet, { skill_advances: 4, skill_rank: "Good" });
    }
    await sheet.set("extras_rank", "Good");
    expectValues(sheet, { extras_advances: "lots", extras_rank: "Poor" });
    expect(sheet.get("notice")).toBe("Advances in Extras must be a whole number from 0 to 15.");
    await sheet.set("chapter", 1);
    await sheet.set("skill_rank", "Superb");
    expectValues(sheet, { skill_advances: 4, skill_rank: "Good" });
  });

  test("ending a chapter restores health and extras", async () => {
    const sheet = await open({ attrs: { health: 1 } });
    await wield(sheet, [0, 0, 0, 1]);
    const extra = await sheet.addRow("extras", { name: "Magpie", used: 1 });
    await sheet.click("end_chapter");
    expect([sheet.get("health"), extra.get("used")]).toEqual(["8", "0"]);
  });
});

test("advances decide the level, the overflow, the rank and the boxes", async () => {
  const sheet = await openSource();
  const table = [
    [1, 1, 0, "Fair"],
    [2, 1, 1, "Fair"],
    [3, 2, 0, "Good"],
    [5, 2, 2, "Good"],
    [6, 3, 0, "Great"],
    [7, 3, 1, "Great"],
    [8, 3, 2, "Great"],
    [10, 4, 0, "Superb"],
    [11, 4, 1, "Superb"],
    [15, 5, 0, "Spectacular"],
    [20, 5, 5, "Spectacular"],
    [21, 6, 0, "Legendary"],
    [0, 0, 0, "Poor"],
  ];
  for (const [advances, level, overflow, rank] of table) {
    await sheet.set("skill_advances", advances);
    expectValues(sheet, { skill_level: level, skill_overflow: overflow, skill_rank: rank, skill_rank_label: rank });
    expect(sheet.get("skill_budget")).toBe(`${6 + level}`);
    expect(boxes(sheet, "sp").replaceAll(" ", "")).toBe("1".repeat(advances).padEnd(21, "0"));
  }
});

test("each track has its own boxes, grant and progress", async () => {
  const sheet = await openSource({ attrs: { skill_advances: 7, trait_advances: 4, extras_advances: 15 } });
  expect(boxes(sheet, "tp", 5)).toBe("1 11 100 0000 00000");
  expect(boxes(sheet, "ep", 5)).toBe("1 11 111 1111 11111");
  expectValues(sheet, {
    trait_slots: 4,
    extras_slots: 6,
    skill_progress: "Skills: Great, 1 of 4 toward Superb",
    extras_progress: "Extras: Spectacular, the top rank",
  });
});

test("ending a chapter pays for questions each time, and for achievements once", async () => {
  const sheet = await openSource({ attrs: { question_goal: 1, question_ally: 1, achievement_peace: 1 } });
  await sheet.click("end_chapter");
  expectValues(sheet, { xp: 3, chapter: 1, free_advances: 1, advancing: 1, question_goal: 0, question_ally: 0 });
  expectValues(sheet, { achievement_peace: 1, achievement_peace_paid: 1, achievement_giant_paid: 0 });
  expect(sheet.get("notice")).toBe("Chapter 1 ended: 3 XP and a free advance.");
  await sheet.set("achievement_peace", false);
  await sheet.set("achievement_peace", true);
  await sheet.click("end_chapter");
  expectValues(sheet, { xp: 3, chapter: 2, free_advances: 2 });
  await sheet.set("achievement_peace_paid", false);
  await sheet.click("end_chapter");
  expect(sheet.get("xp")).toBe("4");
});

test("buttons show their price and whether they would refuse", async () => {
  const sheet = await openSource({ attrs: { xp: 5, trait_advances: 15 } });
  expectValues(sheet, { advance_offers: "", advance_price: "5 XP" });
  await sheet.click("end_chapter");
  expectValues(sheet, { advance_offers: "0 2", advance_price: "Free" });
  await expectRefusal(sheet, () => sheet.click("advance_trait"), "The Traits track is full.");
  await sheet.click("advance_extras");
  expectValues(sheet, { advance_offers: "0 2", advance_price: "5 XP", xp: 5 });
  expect(sheet.get("notice")).toBe("Extras reached Fair! Extra slots: +1, now 2.");
  await sheet.click("advance_extras");
  expectValues(sheet, { advance_offers: "", notice: "Extras: 1 of 2 toward Good." });
});

test("Done advancing keeps XP and free advances for later", async () => {
  const sheet = await openSource({ attrs: { xp: 9 } });
  await sheet.click("end_chapter");
  await sheet.click("done_advancing");
  expectValues(sheet, { advancing: 0, xp: 9, free_advances: 1, notice: "Done. XP and free advances are kept." });
  await expectRefusal(sheet, () => sheet.click("done_advancing"), "End a chapter before buying advances.");
});

test("too little XP, or too much, is refused", async () => {
  const sheet = await openSource({ attrs: { advancing: 1, xp: 4, chapter: 9999 } });
  await expectRefusal(sheet, () => sheet.click("advance_skill"), "An advance needs 5 XP, and you have 4.");
  await expectRefusal(sheet, () => sheet.click("end_chapter"), "XP, chapters and free advances stop at 9999.");
});

test("the track's panel opens and closes", async () => {
  const sheet = await openSource();
  await sheet.click("show_xp");
  expect(sheet.get("show_xp")).toBe("1");
  await sheet.click("show_xp");
  expect(sheet.get("show_xp")).toBe("0");
});
