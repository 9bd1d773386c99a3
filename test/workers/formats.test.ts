import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { inEveryEdition, openBuilt, openSource } from "../support/editions.ts";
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
    expect(sheet.get("notice")).toMatch(/^Imported Isaura Vell. Rows: 9. The text lacked: /);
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

test.each(["end_chapter", "merge_orbs", "import", "delete"])(
  "what the first release stored after %s is undone, and redone",
  async (step) => {
    const html = readFileSync("test/fixtures/release-1/sheet.html", "utf8");
    const old = await openBuilt({ html, attrs: JSON.parse(fixture("stored")) });
    for (const orb of old.rows("orbs").slice(1)) await orb.set("selected", 1);
    await old.set("transfer", '{"format": 1, "xp": 1, "repeating_gear": [{"name": "Rope"}]}');
    const before = old.attrs();
    await (step === "delete" ? old.rows("gear")[0].remove() : old.click(step));

    const sheet = await openBuilt({ attrs: old.attrs(), seed: 2 });
    const after = await exported(sheet);
    await sheet.click("undo");
    expect(await exported(sheet)).toEqual(await exported(await openBuilt({ attrs: before })));
    await sheet.click("redo");
    expect(await exported(sheet)).toEqual(after);
  },
);

test("gear keeps a skill that the game drops, even the default one, and is flagged", async () => {
  const first = await openSource({ attrs: { might: 2 } });
  await first.addRow("gear", { name: "Axe" });
  await first.addRow("gear", { name: "Book", skill: "lore" });
  await first.addRow("gear", { name: "Bow", skill: "finesse" });
  await addOrb(first, [1, 0, 0, 0]);
  const changed = {
    ...game,
    skills: ["finesse", "wits"],
    strikeSkill: "wits",
    recipes: [],
    tracks: game.tracks.slice(1),
  };
  const sheet = await openSource({ attrs: first.attrs(), data: { data: changed } });
  const flagged = sheet.rows("gear").map((gear) => [gear.get("skill"), gear.get("problem") !== ""]);
  expect(flagged).toEqual([
    ["might", true],
    ["lore", true],
    ["finesse", false],
  ]);
  expectValues(sheet, { might: 2, skill_spent: 0, skill_note: "", skill_warning: "" });
  await expectSettled(sheet);
});
