import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { inEveryEdition, openSource } from "../support/editions.ts";
import { game } from "../support/game.ts";
import { addOrb, expectRefusal, expectSettled, expectValues, exported, importText, namesIn } from "../support/play.ts";

// Every release must open these. Never edit or regenerate them.
const fixture = (name) => readFileSync(new URL(`fixtures/format-1-${name}.json`, import.meta.url), "utf8");

function expectTheFixture(sheet) {
  expectValues(sheet, {
    character_name: "Isaura Vell",
    notes: "Owes the ferry a favour.\nNever say }} aloud.",
    xp: 2,
    chapter: 3,
  });
  expectValues(sheet, { skill_rank: "Great", finesse_total: 5, speed: 4, health: 4, achievement_peace_paid: 1 });
  expect(sheet.get("memory_best_0")).toBe("9 (moves 8, peeks 1)");
  expect(namesIn(sheet, "orbs")).toEqual(["Hearthstone", "Gale's Eye", "Spare"]);
  expect(sheet.rows("orbs").map((orb) => orb.get("holder"))).toEqual(["Smith's apron", "Ashwood glaive", ""]);
}

inEveryEdition((open) => {
  test("a character stored in format 1 opens whole, with its undo history and its game", async () => {
    const sheet = await open({ attrs: JSON.parse(fixture("stored")) });
    expectTheFixture(sheet);
    expect(sheet.get("memory_state_0")).toBe("up");
    await sheet.click("undo");
    expect(namesIn(sheet, "traits")).toEqual(["Raised on a barge", "Quick temper", "Never backs down"]);
  });

  test("an export of format 1 opens whole", async () => {
    const sheet = await open();
    await importText(sheet, fixture("export"));
    expectTheFixture(sheet);
    expect(sheet.get("notice")).toBe("Imported.");
  });

  test.each(["2", "two"])('a character of format "%s" gets a notice and no writes', async (sheet_format) => {
    const attrs = { sheet_format, skill_advances: "6", "repeating_orbs_-A_fire": "2" };
    const sheet = await open({ attrs });
    const notice = `This character is in the newer format ${sheet_format}. Update the sheet; nothing was changed.`;
    await expectRefusal(sheet, () => sheet.click("end_chapter"), notice);
    await sheet.rows("orbs")[0].set("fire", 3);
    expect(sheet.attrs()).toMatchObject({ ...attrs, "repeating_orbs_-A_fire": "3" });
    expect(Object.keys(sheet.attrs()).filter((name) => !(name in attrs) && name !== "character_name")).toEqual([
      "notice",
    ]);
  });
});

const migrations = [
  {
    retired: [{ name: "experience" }, { name: "flame", section: "orbs" }],
    migrate(saved) {
      saved.xp = saved.experience;
      delete saved.experience;
      for (const orb of saved.repeating_orbs) orb.fire = orb.flame;
    },
  },
  { migrate: (saved) => Object.assign(saved, { xp: saved.xp * 2 }) },
];

test.each([undefined, "1"])("migrations run in order, once, on opening a character of format %s", async (format) => {
  const attrs = {
    ...(format && { sheet_format: format }),
    experience: 7,
    "repeating_orbs_-A_flame": 3,
    undo_history: JSON.parse(fixture("stored")).undo_history,
  };
  const sheet = await openSource({ attrs, migrations });
  expectValues(sheet, { sheet_format: 3, xp: 14, experience: 7, undo_label: "" });
  expectValues(sheet.rows("orbs")[0], { fire: 3, tier: 2 });
  expect(sheet.calls.filter(({ name }) => name === "setAttrs")).toHaveLength(1);
  await expectSettled(sheet);
});

test("only the migrations after a character's format run", async () => {
  const sheet = await openSource({ attrs: { sheet_format: 2, xp: 5, experience: 7 }, migrations });
  expectValues(sheet, { sheet_format: 3, xp: 10 });
});

test("an action on a character that was never opened migrates it first", async () => {
  const sheet = await openSource({ attrs: { sheet_format: 3, xp: 5, question_goal: 1 }, migrations });
  await sheet.set("sheet_format", 2, { source: "api" });
  await sheet.click("end_chapter");
  expectValues(sheet, { sheet_format: 3, xp: 11 });
});

test("an older export goes through the same migrations", async () => {
  const sheet = await openSource({ attrs: { sheet_format: 3 }, migrations });
  await importText(sheet, { format: 1, experience: 4 });
  expectValues(sheet, { xp: 8, notice: "Imported." });
  expect((await exported(sheet)).format).toBe(3);
});

test("gear keeps a skill that the game drops, even the default one, and is flagged", async () => {
  const first = await openSource({ attrs: { might: 2 } });
  await first.addRow("gear", { name: "Axe" });
  await first.addRow("gear", { name: "Book", skill: "lore" });
  await first.addRow("gear", { name: "Bow", skill: "finesse" });
  await addOrb(first, [1, 0, 0, 0]);
  const changed = { ...game, skills: ["finesse", "wits"], recipes: [], tracks: game.tracks.slice(1) };
  const sheet = await openSource({ attrs: first.attrs(), data: { game: changed } });
  const flagged = sheet.rows("gear").map((gear) => [gear.get("skill"), gear.get("problem") !== ""]);
  expect(flagged).toEqual([
    ["might", true],
    ["lore", true],
    ["finesse", false],
  ]);
  expectValues(sheet, { might: 2, skill_spent: 0, skill_note: "", skill_warning: "" });
  await expectSettled(sheet);
});
