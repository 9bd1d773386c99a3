import { expect, test } from "vitest";
import { inEveryEdition, openSource } from "../support/editions.ts";
import { game } from "../support/game.ts";
import { addOrb, callsDuring, clickTimes, namesIn, wield } from "../support/play.ts";

test("a click is answered whatever its source", async () => {
  const sheet = await openSource();
  await sheet.fire("clicked:end_chapter", { sourceType: "sheetworker" });
  expect(sheet.get("chapter")).toBe("1");
});

test("a write by another worker script is followed", async () => {
  const sheet = await openSource();
  const orb = await addOrb(sheet, [1, 0, 0, 0]);
  sheet.globals.on("change:concept", () => sheet.globals.setAttrs({ might: 3, [`repeating_orbs_${orb.id}_fire`]: 6 }));
  await sheet.set("concept", "Strong");
  expect([sheet.get("might_total"), orb.get("tier")]).toEqual(["3", "3"]);
});

test("a silent write to a row that leaks its events is not answered", async () => {
  const sheet = await openSource({ attrs: { forge_ratio: "1:2:0:0" }, quirks: { silentRowsLeak: true } });
  const calls = await callsDuring(sheet, () => sheet.click("forge_orb"));
  expect(calls.map(({ name }) => name)).toEqual(["getAttrs", "setAttrs"]);
});

test("gear keeps a default skill that the game has since dropped, and a chosen one stays as chosen", async () => {
  const first = await openSource();
  const [dropped, next, chosen] = game.skills;
  await first.addRow("gear", { name: "Club" });
  await first.addRow("gear", { name: "Book", skill: chosen });
  const sheet = await openSource({
    attrs: first.attrs(),
    data: { data: { ...game, skills: game.skills.slice(1), strikeSkill: next } },
  });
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

  test("a notice goes with the next edit, tab or silent click, but not with a reopening", async () => {
    const sheet = await open();
    for (const next of [
      () => sheet.set("notes", "New"),
      () => sheet.set("tab", "orbs"),
      () => sheet.click("show_xp"),
    ]) {
      await sheet.click("end_chapter");
      await sheet.reopen();
      expect(sheet.get("notice")).toMatch(/^Chapter/);
      await next();
      expect(sheet.get("notice")).toBe("");
    }
  });

  test("an export is marked as old once the character changes, and is kept", async () => {
    const sheet = await open();
    const changes = [
      () => sheet.set("notes", "New"),
      () => sheet.click("end_chapter"),
      () => addOrb(sheet, [2, 0, 0, 0]),
    ];
    for (const change of [...changes, () => sheet.rows("orbs")[0].remove()]) {
      await sheet.click("export");
      const text = sheet.get("transfer");
      await sheet.set("tab", sheet.get("tab") === "gear" ? "orbs" : "gear");
      expect(sheet.get("transfer_age")).toBe("current");
      await change();
      expect([sheet.get("transfer_age"), sheet.get("transfer")]).toEqual(["old", text]);
    }
    await sheet.set("transfer", "Something pasted");
    expect(sheet.get("transfer_age")).toBe("");
  });
});
