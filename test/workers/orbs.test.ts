import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { inEveryEdition, openSource } from "../support/editions.ts";
import { words } from "../support/game.ts";
import {
  addOrb,
  expectRefusal,
  expectSettled,
  expectValues,
  namesIn,
  pointsOf,
  wield,
  writesDuring,
} from "../support/play.ts";

inEveryEdition((open) => {
  test("a new orb is one point of Fire", async () => {
    const orb = await (await open()).addRow("orbs", { name: " Spark " });
    expect(pointsOf(orb)).toEqual([1, 0, 0, 0]);
    expectValues(orb, {
      type: "pure",
      name_chat: "Spark",
      text_chat: "Pure Fire &#40;1:0:0:0&#41;, level 1&#10;Power +2",
    });
  });

  test("Forge makes an orb from a ratio and a level, and stores all its inputs", async () => {
    const sheet = await open({ attrs: { forge_ratio: "2:2:0:0", forge_level: 3 } });
    await sheet.click("forge_orb");
    expect(sheet.get("notice")).toBe("Forged Dual Fire/Earth (1:1:0:0), level 6.");
    await sheet.set("forge_ratio", "[1, 0, 0, 0]");
    await sheet.set("forge_level", "");
    await sheet.click("forge_orb");
    expect(sheet.rows("orbs").map(pointsOf)).toEqual([
      [6, 6, 0, 0],
      [1, 0, 0, 0],
    ]);
    const stored = Object.keys(sheet.attrs()).map((name) => name.toLowerCase());
    for (const name of ["name", "fire", "water", "selected", "gear"]) {
      expect(stored).toContain(`repeating_orbs_${sheet.rows("orbs")[1].id.toLowerCase()}_${name}`);
    }
    await expectSettled(sheet);
  });

  test("Add an orb stores a row with blank points, so that a typed 5 is 5", async () => {
    const sheet = await open();
    await sheet.click("add_orb");
    await expectSettled(sheet);
    const [orb] = sheet.rows("orbs");
    expectValues(orb, { fire: "", water: "", type: "empty", problem: "" });
    await orb.set("fire", 5);
    expectValues(orb, { worth: 5, type: "pure" });
  });

  test("Copy adds an unsocketed, unselected twin", async () => {
    const sheet = await open();
    const { orb } = await wield(sheet, [4, 6, 0, 0], "Ember");
    await orb.set("selected", true);
    await orb.click("copy");
    expectValues(sheet.rows("orbs")[1], { name: "Ember", fire: 4, earth: 6, gear: "", selected: 0, recipe: "magma" });
    expect(sheet.get("notice")).toBe("Copied Ember.");
    await expectSettled(sheet);
  });

  test("a button in an untouched row stores that row, under an id with a capital", async () => {
    const sheet = await open();
    await (await sheet.addRow("orbs")).click("copy");
    await expectSettled(sheet);
    expect(sheet.rows("orbs").map(pointsOf)).toEqual([
      [1, 0, 0, 0],
      [1, 0, 0, 0],
    ]);
    for (const { id } of sheet.rows("orbs")) expect(id).toMatch(/[A-Z]/);
  });

  test("Merge pours the selected orbs into the topmost, in one write that names the rows to go", async () => {
    const sheet = await open();
    const first = await addOrb(sheet, [1, 0, 0, 0], { name: "First", selected: 1 });
    const aside = await addOrb(sheet, [7, 0, 0, 0], { name: "Aside" });
    expectValues(sheet, { merge_preview: "", merge_state: "", merge_colour: "", orb_selection: "First" });
    const last = await addOrb(sheet, [0, 0, 0, 2], { name: "Last", selected: 1 });
    await sheet.reorder("orbs", [last, aside, first]);
    expectValues(sheet, { orb_selection: "Last, First", merge_colour: "a7 b7 c7" });

    const [write, ...more] = await writesDuring(sheet, () => sheet.click("merge_orbs"));
    expect(more).toEqual([]);
    expect(write.rows_to_remove).toBe(`repeating_orbs_${first.id.toLowerCase()}`);
    expect(namesIn(sheet, "orbs")).toEqual(["Last", "Aside"]);
    expectValues(last, { fire: 1, water: 2, selected: 0, recipe: "steam" });
    expectValues(sheet, { merge_preview: "", notice: "Merged 2 orbs into Steam (1:0:0:2), level 1." });
    await expectSettled(sheet);
  });

  test("the socketed orb keeps its row, name and socket", async () => {
    const sheet = await open();
    const top = await addOrb(sheet, [2, 0, 0, 0]);
    const { orb } = await wield(sheet, [1, 0, 0, 0], "Held");
    await top.set("selected", true);
    await orb.set("selected", true);
    await sheet.click("merge_orbs");
    expect(namesIn(sheet, "orbs")).toEqual(["Held"]);
    expect([orb.get("holder"), sheet.get("power")]).toEqual(["Staff", "3"]);
  });
});

test.each([
  [[6, 0, 0, 0], 6, 6, "1:0:0:0", "pure", 3, "Pure Fire", "Power +4"],
  [[3, 0, 3, 0], 6, 3, "1:0:1:0", "dual", 2, "Dual Fire/Wind", "Power +2, Speed +2"],
  [[2, 2, 2, 0], 6, 2, "1:1:1:0", "triple", 1, "Triple Fire/Earth/Wind", "Power +1, Guard +1, Speed +1"],
  [[1, 1, 1, 1], 4, 1, "1:1:1:1", "quad", 1, "Quad", "Power +1, Guard +1, Speed +1, Vigour +1"],
  [[5, 5, 25, 10], 45, 5, "1:1:5:2", "recipe", 2, "Tempest", "Speed +4, Finesse +2"],
  [[4, 6, 0, 0], 10, 2, "2:3:0:0", "recipe", 1, "Magma", "Power +1, Guard +1, Might +1"],
  [[3, 1, 0, 0], 4, 1, "3:1:0:0", "composite", 1, "Composite", "Power +1"],
  [[0, 0, "", 0], 0, 0, "", "empty", 0, "Empty orb", "No bonus"],
  [[2, "x", 0, 0], 2, 0, "", "invalid", 0, "Invalid orb", "No bonus"],
  [[1000, 1, 0, 0], 1000, 0, "", "invalid", 0, "Invalid orb", "No bonus"],
])("the orb %j", async (points, worth, level, ratio, type, tier, title, gives) => {
  const orb = await addOrb(await openSource(), points);
  expectValues(orb, { worth, level, ratio, type, tier, title, gives, name_chat: title });
  expect(orb.get("recipe")).toBe(type === "recipe" ? title.toLowerCase() : "");
  expect(orb.get("hint")).toBe(type === "composite" ? "Glass: add 1 Earth and 1 Wind" : "");
});

test("a bad number is named beside the orb", async () => {
  const orb = await addOrb(await openSource(), ["x", 1, -1, 0]);
  expectValues(orb, {
    problem: "Fire must be a whole number from 0 to 999. Wind must be a whole number from 0 to 999.",
    text_chat: "Invalid orb&#10;No bonus",
    colour: "",
  });
});

test("an orb's colours follow its shares, and show even the smallest", async () => {
  const sheet = await openSource();
  expectValues(await addOrb(sheet, [1, 1, 5, 2]), { colour: "a2 b4 c16" });
  expectValues(await addOrb(sheet, [999, 998, 1, 1]), { colour: "a8 b18 c19", hint: "" });
});

test.each([
  ["1:2:3", "", "A ratio is four whole numbers, not all 0, such as 1:1:5:2, or the name of a recipe or an element."],
  ["tempes", "", "A ratio is four whole numbers, not all 0, such as 1:1:5:2, or the name of a recipe or an element."],
  ["Tempest (1:0:0:2)", "", "The ratio of that name is 1:1:5:2, not 1:0:0:2. Give the name or the ratio."],
  ["Steam, level 2", "3", "The text says level 2, and Level says 3. Clear one of them."],
  ["Steam, level 0", "", "Level must be a whole number from 1 to 999."],
  ["1:2:3:4", "0", "Level must be a whole number from 1 to 999."],
  ["1:2:3:4", "250", "An orb holds at most 999 points of an element."],
])('Forge refuses %s at level "%s"', async (forge_ratio, forge_level, reason) => {
  const sheet = await openSource({ attrs: { forge_ratio, forge_level } });
  await expectRefusal(sheet, () => sheet.click("forge_orb"), reason);
});

test.each([
  ["tempest", 2, [2, 2, 10, 4]],
  [" IRON ", "", [1, 4, 0, 1]],
  ["Water", 3, [0, 0, 0, 3]],
  ["Tempest (1, 1, 5, 2)", "", [1, 1, 5, 2]],
])("Forge makes %j at level %j by its name", async (forge_ratio, forge_level, points) => {
  const sheet = await openSource({ attrs: { forge_ratio, forge_level } });
  await sheet.click("forge_orb");
  expect(sheet.rows("orbs").map(pointsOf)).toEqual([points]);
});

test("the book shows what the selected orbs lack for each recipe that they can become", async () => {
  const sheet = await openSource();
  const orb = await addOrb(sheet, [3, 1, 0, 0], { selected: 1 });
  expectValues(sheet, {
    recipe_glass_lack: "Add 1 Earth and 1 Wind",
    recipe_magma_lack: "Add 1 Fire and 5 Earth",
    recipe_steam_lack: "",
  });
  const other = await addOrb(sheet, [0, 1, 1, 0], { selected: 1 });
  expectValues(sheet, { recipe_glass_lack: "The selected orbs make this", recipe_magma_lack: "" });
  await other.set("fire", "x");
  expectValues(sheet, { recipe_glass_lack: "" });
  await other.remove();
  await orb.set("selected", false);
  expectValues(sheet, { recipe_glass_lack: "" });
});

test("a merge into a nameless orb keeps the first name of the others", async () => {
  const sheet = await openSource();
  for (const name of [" ", "", "Second", "Third"]) await addOrb(sheet, [1, 0, 0, 0], { name, selected: 1 });
  const [{ id }] = sheet.rows("orbs");
  await sheet.click("merge_orbs");
  expect(sheet.rows("orbs").map((orb) => [orb.id, orb.get("name")])).toEqual([[id, "Second"]]);
});

test("the preview follows edits, and warns when the level would fall", async () => {
  const sheet = await openSource();
  await addOrb(sheet, [10, 10, 0, 0], { selected: 1 });
  const other = await addOrb(sheet, [0, 0, 0, 0], { selected: 1 });
  expectValues(sheet, {
    merge_state: "ready",
    merge_preview: "Makes Dual Fire/Earth (1:1:0:0), level 10: Power +4, Guard +4.",
  });
  await other.set("fire", 1);
  expectValues(sheet, {
    merge_state: "falls",
    merge_preview: "Makes Composite (11:10:0:0), level 1: Power +1. Warning: the level falls from 10 to 1.",
  });
});

test("Merge refuses, and the preview says why", async () => {
  const sheet = await openSource();
  async function expectNoMerge(reason) {
    expectValues(sheet, { merge_preview: reason, merge_state: "refused" });
    await expectRefusal(sheet, () => sheet.click("merge_orbs"), reason);
  }
  const { orb: first } = await wield(sheet, [999, 0, 0, 0]);
  const { orb: second } = await wield(sheet, [1, 0, 0, 0]);
  await first.set("selected", true);
  await expectRefusal(sheet, () => sheet.click("merge_orbs"), "Select two or more orbs to merge.");
  await second.set("selected", true);
  await expectNoMerge("At most one of the merged orbs can be socketed.");
  await second.click("unsocket");
  await expectNoMerge("An orb holds at most 999 points of an element.");
  await second.set("fire", "one");
  await expectNoMerge("A selected orb's points are not whole numbers from 0 to 999.");
});

test.each(["en", "de"])("in %s, Forge takes an orb as the sheet writes it", async (language) => {
  const table = JSON.parse(readFileSync(`sheet/lang/${language}.json`, "utf8"));
  const sheet = await openSource({ data: { words: { ...words, ...table } } });
  async function forged(text) {
    await sheet.set("forge_ratio", text);
    await sheet.click("forge_orb");
    return sheet.rows("orbs").at(-1);
  }
  for (const ratio of ["1:0:0:0", "0:1:0:1", "1:1:1:0", "1:1:1:1", "1:1:5:2", "3:1:0:0"]) {
    const title = (await forged(ratio)).get("title");
    const summary = `${title} (${ratio}), ${table["ui-level"]} 12`;
    const texts = [
      `${title} ${ratio}`,
      ` ${title.toUpperCase()}\u00a0(${ratio})`,
      ...(ratio === "3:1:0:0" ? [] : [title]),
    ];
    for (const text of [...texts, summary]) {
      const count = sheet.rows("orbs").length;
      expectValues(await forged(text), { ratio, level: text === summary ? 12 : 1 });
      expect([text, sheet.rows("orbs").length]).toEqual([text, count + 1]);
    }
  }
});
