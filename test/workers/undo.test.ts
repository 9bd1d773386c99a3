import { expect, test } from "vitest";
import { inEveryEdition, openSource } from "../support/editions.ts";
import {
  addOrb,
  clickTimes,
  expectRefusal,
  expectSettled,
  expectValues,
  exported,
  importText,
  namesIn,
  wield,
} from "../support/play.ts";

inEveryEdition((open) => {
  let stored: object | undefined;
  async function played() {
    stored ??= await play();
    return open({ attrs: stored, seed: 2 });
  }

  async function play() {
    const sheet = await open({ attrs: { xp: 12, health: 2, advancing: 1, question_goal: 1, forge_ratio: "1:2:0:0" } });
    await addOrb(sheet, [1, 0, 0, 0], { name: "Top", selected: 0 });
    await wield(sheet, [2, 0, 0, 0], "Held");
    await addOrb(sheet, [0, 3, 0, 0], { name: "Low", selected: 1 });
    await sheet.addRow("gear", { name: "Ring" });
    await sheet.addRow("extras", { name: "Magpie", used: 1 });
    for (const name of ["Bold", "Kind", "Odd"]) await sheet.addRow("traits", { name });
    return sheet.attrs();
  }

  test.each([
    ["ending chapter 1", (sheet) => sheet.click("end_chapter")],
    ["the advance in Traits", (sheet) => sheet.click("advance_trait")],
    ["Done advancing", (sheet) => sheet.click("done_advancing")],
    ["forging an orb", (sheet) => sheet.click("forge_orb")],
    ["copying Top", (sheet) => sheet.rows("orbs")[0].click("copy")],
    ["socketing in Ring", (sheet) => sheet.rows("gear")[1].click("socket")],
    ["unsocketing Held", (sheet) => sheet.rows("orbs")[1].click("unsocket")],
    ["deleting Held", (sheet) => sheet.rows("orbs")[1].remove()],
    ["deleting Staff", (sheet) => sheet.rows("gear")[0].remove()],
    ["deleting Kind", (sheet) => sheet.rows("traits")[1].remove()],
    ["the import", (sheet) => importText(sheet, { format: 1, xp: 1, repeating_orbs: [{ wind: 2 }] })],
  ])("Undo takes back %s, across a reload", async (name, step) => {
    const first = await played();
    const before = await exported(first);
    await step(first);
    const after = await exported(first);
    expect(after).not.toEqual(before);
    expect(first.get("undo_label")).toBe(`Undo ${name}`);

    const sheet = await open({ attrs: first.attrs() });
    await sheet.click("undo");
    expectValues(sheet, { notice: `Undid ${name}.`, undo_label: "Undo socketing in Staff", power: 2 });
    expect(await exported(sheet)).toEqual(before);
    for (const section of ["orbs", "gear", "traits"])
      for (const { id } of sheet.rows(section)) expect(id).toMatch(/[A-Z]/);
    await expectSettled(sheet);

    const again = await open({ attrs: sheet.attrs() });
    await again.click("redo");
    expectValues(again, { notice: `Redid ${name}.`, undo_label: `Undo ${name}`, redo_label: "" });
    expect(await exported(again)).toEqual(after);
  });

  test("Undo splits a merge again, even when it is clicked at once", async () => {
    const sheet = await played();
    for (const orb of sheet.rows("orbs")) await orb.set("selected", true);
    const before = await exported(sheet);
    await Promise.all([sheet.click("merge_orbs"), sheet.click("undo")]);
    expect(sheet.get("notice")).toBe("Undid merging 3 orbs.");
    expect(await exported(sheet)).toEqual(before);
  });

  test("rows that were dragged, then deleted fast, come back in their places", async () => {
    const sheet = await played();
    const [bold, kind, odd] = sheet.rows("traits");
    await sheet.addRow("traits", { name: "New" });
    await sheet.reorder("traits", [odd, bold, kind]);
    await Promise.all([odd.remove(), kind.remove()]);
    expectValues(sheet, { trait_count: 2, notice: "Deleted Kind." });
    await clickTimes(sheet, "undo", 2);
    expect(namesIn(sheet, "traits")).toEqual(["Odd", "Bold", "Kind", "New"]);
  });

  test("a restored row can be edited and deleted again", async () => {
    const sheet = await open();
    await (await addOrb(sheet, [1, 0, 0, 0])).remove();
    expect(sheet.get("undo_label")).toBe("Undo deleting Pure Fire");
    await sheet.click("undo");
    await sheet.rows("orbs")[0].set("fire", 3);
    await sheet.rows("orbs")[0].remove();
    await sheet.click("undo");
    expectValues(sheet.rows("orbs")[0], { fire: 3, tier: 2 });
  });

  test("a value edited since is named, a second press goes ahead, and Redo brings the edit back", async () => {
    const sheet = await open({ attrs: { forge_ratio: "1:0:0:0" } });
    await sheet.click("forge_orb");
    await sheet.rows("orbs")[0].set("name", "Mine");
    const edited = await exported(sheet);
    const warning =
      "Edited since forging an orb: Name of Mine. Press Undo again to go ahead; Redo brings the edit back.";
    await expectRefusal(sheet, () => sheet.click("undo"), warning);
    await sheet.click("undo");
    expectValues(sheet, { undo_label: "", redo_label: "Redo forging an orb", notice: "Undid forging an orb." });
    expect(sheet.rows("orbs")).toEqual([]);
    await sheet.click("redo");
    expect(await exported(sheet)).toEqual(edited);
  });

  test("the two presses must come in a row, and Redo asks too", async () => {
    const sheet = await open();
    await sheet.click("end_chapter");
    await sheet.set("chapter", 5);
    await sheet.click("undo");
    await sheet.set("notes", "Second thoughts");
    await sheet.click("undo");
    expect(sheet.get("chapter")).toBe("5");
    await sheet.click("undo");
    await sheet.set("chapter", 2);
    await sheet.click("redo");
    expect(sheet.get("notice")).toMatch(/^Edited since undoing ending chapter 1: Chapters ended\. Press Redo again/);
    await sheet.click("redo");
    expect(sheet.get("chapter")).toBe("5");
    await sheet.click("undo");
    expect(sheet.get("chapter")).toBe("2");
  });

  test.each([0, 9])("the character before an import, with %i XP, can be had back after an edit", async (xp) => {
    const sheet = await played();
    await sheet.set("xp", xp);
    const before = await exported(sheet);
    await importText(sheet, { format: 1, xp: 9, repeating_orbs: [{ wind: 2 }] });
    await sheet.set("xp", 3);
    const edited = await exported(sheet);
    await clickTimes(sheet, "undo", 2);
    expect(await exported(sheet)).toEqual(before);
    await sheet.click("redo");
    expect(await exported(sheet)).toEqual(edited);
  });

  test("ticking Select, or typing the same number another way, is no edit", async () => {
    const sheet = await open({ attrs: { forge_ratio: "1:0:0:0" } });
    await sheet.click("forge_orb");
    await sheet.rows("orbs")[0].set("selected", 1);
    await sheet.rows("orbs")[0].set("fire", "+1");
    await sheet.click("undo");
    expect(sheet.rows("orbs")).toEqual([]);
  });

  test("a new step clears Redo, and typing does not", async () => {
    const sheet = await open();
    for (const _ of [1, 2]) await sheet.click("end_chapter");
    await clickTimes(sheet, "undo", 2);
    await sheet.set("notes", "Hm");
    await sheet.click("redo");
    expectValues(sheet, { chapter: 1, redo_label: "Redo ending chapter 2" });
    await sheet.click("done_advancing");
    await expectRefusal(sheet, () => sheet.click("redo"), "There is nothing to redo.");
  });

  test("a restored row stands beside its old neighbour, wherever that has gone", async () => {
    const sheet = await played();
    const [bold, kind, odd] = sheet.rows("traits");
    await kind.remove();
    await sheet.reorder("traits", [odd, bold]);
    await sheet.click("undo");
    expect(namesIn(sheet, "traits")).toEqual(["Odd", "Bold", "Kind"]);
  });

  test("a step whose row a script has removed, or put back, is still undone", async () => {
    const first = await open();
    const { orb } = await wield(first, [1, 0, 0, 0]);
    const kept = first.attrs();
    const withoutOrb = Object.fromEntries(Object.entries(kept).filter(([name]) => !name.startsWith("repeating_orbs")));
    await orb.remove();
    for (const [attrs, count] of [
      [withoutOrb, 0],
      [{ ...kept, undo_history: first.get("undo_history") }, 1],
    ]) {
      const sheet = await open({ attrs });
      await sheet.click("undo");
      expect([sheet.get("notice").slice(0, 5), sheet.rows("orbs").length]).toEqual(["Undid", count]);
    }
  });

  test("typing, tabs, exports, cards, refusals and untouched rows are no steps", async () => {
    const sheet = await open();
    await sheet.click("end_chapter");
    await sheet.set("concept", "Tinker");
    await sheet.set("tab", "orbs");
    for (const name of ["export", "show_xp", "memory_card_0", "merge_orbs", "import"]) await sheet.click(name);
    await (await sheet.addRow("orbs")).remove();
    await sheet.click("undo");
    expectValues(sheet, { chapter: 0, concept: "Tinker", undo_label: "" });
  });
});

test("no press of Undo or Redo drops a step, however large", async () => {
  const sheet = await openSource();
  await (await sheet.addRow("traits", { name: "Small" })).remove();
  await sheet.click("undo");
  await sheet.rows("traits")[0].set("text", "x".repeat(100_000));
  await clickTimes(sheet, "redo", 2);
  await sheet.click("undo");
  expect(sheet.rows("traits")[0].get("text")).toHaveLength(100_000);
});

test("ten steps are kept", async () => {
  const sheet = await openSource();
  for (let count = 0; count < 12; count++) await sheet.click("end_chapter");
  await clickTimes(sheet, "undo", 12);
  expect(sheet.get("chapter")).toBe("2");
});

test("the oldest steps go beyond 64 KB, but never the newest", async () => {
  const sheet = await openSource();
  const deleteTrait = async (text) => (await sheet.addRow("traits", { text })).remove();
  const steps = () => JSON.parse(sheet.get("undo_history")).length;
  for (let round = 0; round < 3; round++) await deleteTrait("●".repeat(9000));
  expect(steps()).toBe(2);
  await deleteTrait("x".repeat(100_000));
  expect(steps()).toBe(1);
  await sheet.click("undo");
  expect(sheet.rows("traits")[0].get("text")).toHaveLength(100_000);
});

const badIds = ["", "a_b", "a b", "-a,"].map((id) => `[{"list": "orbs", "id": "${id}", "old": {}}]`);
const damaged = [
  ...badIds,
  '[{"list": 3, "id": "-a", "old": {}}]',
  "[null]",
  '[{"list": "orbs"}]',
  '[{"old": 1, "new": {}}]',
  '[{"list": "orbs", "id": 7, "old": {}}]',
];
test.each([
  "{",
  "7",
  '[null, {"name": {"key": "step-done"}}, {"edits": []}]',
  '[{"name": {"key": "x", "vars": {"a": null}}, "edits": []}]',
  ...damaged.map((edits) => `[{"name": {"key": "step-done"}, "edits": ${edits}}]`),
])("the damaged history %s is no history", async (undo_history) => {
  const sheet = await openSource({ attrs: { undo_history } });
  await expectRefusal(sheet, () => sheet.click("undo"), "There is nothing to undo.");
});
