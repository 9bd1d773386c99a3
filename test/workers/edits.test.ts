import { expect, test } from "vitest";
import { inEveryEdition, openSource } from "../support/editions.ts";
import { game } from "../support/game.ts";
import { addOrb, callsDuring, clickTimes, namesIn, wield } from "../support/play.ts";

test("the echo of a worker's write is not answered, but a click is, whatever its source", async () => {
  const sheet = await openSource();
  const echo = { sourceType: "sheetworker" };
  expect(await callsDuring(sheet, () => sheet.fire("change:xp", echo))).toEqual([]);
  await sheet.fire("clicked:end_chapter", echo);
  expect(sheet.get("chapter")).toBe("1");
});

test("gear keeps a default skill that the game has since dropped, and a chosen one stays as chosen", async () => {
  const first = await openSource();
  const [dropped, next, chosen] = game.skills;
  await first.addRow("gear", { name: "Club" });
  await first.addRow("gear", { name: "Book", skill: chosen });
  const sheet = await openSource({ attrs: first.attrs(), data: { game: { ...game, skills: game.skills.slice(1) } } });
  await sheet.addRow("gear", { name: "Knife" });
  await sheet.reopen();
  expect(sheet.rows("gear").map((row) => row.get("skill"))).toEqual([dropped, chosen, next]);
});

inEveryEdition((open) => {
  test("an edit to a field that nothing follows from makes no call", async () => {
    const sheet = await open();
    expect(await callsDuring(sheet, () => sheet.set("notes", "Owes a favour."))).toEqual([]);
  });

  test("deleting a trait reads no orb", async () => {
    const sheet = await open();
    await wield(sheet, [1, 0, 0, 0]);
    const trait = await sheet.addRow("traits", { name: "Bold" });
    const calls = await callsDuring(sheet, async () => {
      await trait.remove();
      await sheet.click("undo");
    });
    const read = calls.filter(({ name }) => name.startsWith("get")).flatMap(({ args }) => args[0]);
    expect(read.filter((name) => name.startsWith("repeating_orbs"))).toEqual([]);
    expect(namesIn(sheet, "traits")).toEqual(["Bold"]);
  });

  test("rows deleted fast from the top down come back in their places", async () => {
    const sheet = await open();
    for (const name of "ABCD") await addOrb(sheet, [1, 0, 0, 0], { name });
    await Promise.all(
      sheet
        .rows("orbs")
        .slice(0, 3)
        .map((row) => row.remove()),
    );
    await clickTimes(sheet, "undo", 3);
    expect(namesIn(sheet, "orbs")).toEqual([..."ABCD"]);
  });

  test("a step over several rows is dropped whole if one of them was edited since", async () => {
    const sheet = await open();
    for (const name of "AB") await addOrb(sheet, [1, 0, 0, 0], { name, selected: 1 });
    await sheet.click("merge_orbs");
    await sheet.rows("orbs")[0].set("fire", 7);
    await sheet.click("undo");
    expect(sheet.get("notice")).toMatch(/^Can't undo merging/);
    expect(sheet.rows("orbs").map((row) => row.get("fire"))).toEqual(["7"]);
  });
});
