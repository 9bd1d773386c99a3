// Rows that come, go and move while the engine is busy, or while another player acts.
import { expect, test } from "vitest";
import { accept, macro, rollThen, undo } from "../../src/engine/index.ts";
import { callsDuring, expectSettled, expectValues, namesIn } from "../support/play.ts";
import { htmlOf, play } from "./support.ts";

const sum = (list) => list.reduce((a, b) => a + b, 0);

function pack(s) {
  s.use(undo());
  const gear = s.section("gear");
  const [name, weight] = [gear.text("name"), gear.whole("weight")];
  s.derived("load", { all: gear.all(weight) }, (v) => sum(v.all));
  const seen = s.whole("seen");
  s.action("count", { reads: { count: gear.count }, changes: { seen } }, (v) => ({ seen: v.count }));
  gear.roll("soak", { changes: { weight } }, (v) =>
    rollThen(macro`&{template:default} {{die=[[1d6]]}}`, ({ die }) => ({ weight: v.weight + die.result })),
  );
  gear.action("load", { changes: { weight } }, (v) => ({ weight: v.weight + 1 }));
  gear.action("drop", { changes: { gone: gear.removed } }, () => ({ gone: true }));
  s.action("sort", { changes: { rows: gear.all({ name }, { ordered: true }) } }, (v) => ({
    rows: v.rows.toSorted((a, b) => a.name.localeCompare(b.name)),
  }));
}

test("a row that one player deleted and another brought back can be edited at once", async () => {
  const ada = await play(pack, { timerWait: 0 });
  const bo = await ada.join();
  await (await ada.addRow("gear", { weight: 2 })).remove();
  await bo.click("undo");
  await ada.rows("gear")[0].set("weight", 5);
  expect([ada.get("load"), bo.rows("gear").length]).toEqual(["5", 1]);
  await expectSettled(ada);
});

test("a row that is deleted while its roll waits stays gone", async () => {
  const sheet = await play(pack, { timerWait: 0 });
  const row = await sheet.addRow("gear", { weight: 2 });
  const roll = sheet.holdReply("startRoll");
  await row.click("row-gear-soak-roll");
  await row.remove();
  await sheet.tick(4000);
  await roll.release();
  expect([sheet.rows("gear"), sheet.get("load")]).toEqual([[], "0"]);
  expect(sheet.get("notice")).toBe("That row has been deleted, so nothing was done.");
});

test("a click that waits in a row which an earlier one removes does not bring it back", async () => {
  const sheet = await play(pack);
  const [first, second] = [await sheet.addRow("gear", { weight: 1 }), await sheet.addRow("gear", { weight: 2 })];
  await Promise.all([first.click("drop"), second.click("drop"), first.click("load")]);
  expect([sheet.rows("gear"), sheet.get("notice")]).toEqual([[], "That row has been deleted, so nothing was done."]);
});

test.each([
  ["a player", (row) => row.remove()],
  ["an action", (row) => row.click("drop")],
])("Undo keeps a Mod script's field in a row that %s removed", async (_, remove) => {
  const sheet = await play(pack);
  const row = await sheet.addRow("gear", { weight: 2 });
  await sheet.set(`repeating_gear_${row.id}_curse`, "mod's", { source: "api" });
  await remove(row);
  await sheet.click("undo");
  expectValues(sheet.rows("gear")[0], { weight: 2, curse: "mod's" });
});

test("a roll in a row that was never edited keeps its changes", async () => {
  const sheet = await play(pack, { dice: [4] });
  await sheet.click("gear-soak-roll");
  expect([sheet.rows("gear").map((row) => row.get("weight")), sheet.get("load")]).toEqual([["4"], "4"]);
});

test("a roll that is pressed before its row's call is stored asks to be pressed again, and makes no row", async () => {
  const sheet = await play(pack, { html: htmlOf(pack), timerWait: 0 });
  const write = sheet.holdCall("setAttrs");
  await (await sheet.addRow("gear", { weight: 2 })).click("soak");
  await write.release();
  expect([sheet.rows("gear").length, sheet.chat.at(-1).text]).toEqual([1, expect.stringContaining("again")]);
});

test("a roll's call is stored whole, by the character's id, outside rows and in each", async () => {
  const sheet = await play(pack);
  const row = await sheet.addRow("gear", { weight: 2 });
  const id = /^%\{(-\w+)\|gear-soak-roll\}$/.exec(sheet.get("gear-soak-roll-call"))[1];
  expect(row.get("soak-roll-row-call")).toBe(`%{${id}|repeating_gear_${row.id.toLowerCase()}_row-gear-soak-roll}`);

  const copy = await sheet.openCharacter({ attrs: sheet.attrs() });
  expect(Object.values(copy.attrs()).filter((value) => `${value}`.includes(id))).toEqual([]);
});

test("a burst of new rows costs in proportion", async () => {
  async function readsFor(count) {
    const sheet = await play(pack);
    const burst = () => Promise.all(Array.from({ length: count }, () => sheet.addRow("gear", { weight: 1 })));
    const calls = await callsDuring(sheet, burst);
    expect(sheet.get("load")).toBe(`${count}`);
    return sum(calls.filter(({ name }) => name === "getAttrs").map(({ args }) => args[0].length));
  }
  const few = await readsFor(30);
  expect(few).toBeLessThan(30 * 10);
  expect(await readsFor(1000)).toBeLessThan((few * 1000) / 30);
});

test("a count leaves out a row that was removed a moment ago", async () => {
  const sheet = await play(pack);
  const rows = [];
  for (const weight of [1, 2, 3]) rows.push(await sheet.addRow("gear", { weight }));
  await Promise.all([sheet.click("count"), rows[0].remove()]);
  expect(sheet.get("seen")).toBe("2");
  await Promise.all([rows[1].click("drop"), sheet.click("count")]);
  expect(sheet.get("seen")).toBe("1");
});

test("an action can sort rows, and Undo puts them back", async () => {
  const sheet = await play(pack);
  for (const name of "cab") await sheet.addRow("gear", { name });
  await sheet.click("sort");
  expect(namesIn(sheet, "gear")).toEqual([..."abc"]);
  await sheet.click("undo");
  expect(namesIn(sheet, "gear")).toEqual([..."cab"]);
});

test("sorting puts a row that was never edited last", async () => {
  const sheet = await play(pack, { html: htmlOf(pack) });
  await sheet.addRow("gear", { name: "a" });
  await sheet.reorder("gear", [await sheet.addRow("gear")]);
  await sheet.click("sort");
  expect(namesIn(sheet, "gear")).toEqual(["a", ""]);
});

test("a row's edit and its deletion can act, and a deletion sees the last values and the links to the row", async () => {
  const sheet = await play((s) => {
    const [bags, items] = [s.section("Bags-2"), s.section("items")];
    const [name, worn, lost] = [bags.text("name"), bags.flag("worn"), items.flag("lost")];
    const [bag, log] = [items.link("bag", bags), s.text("name")];
    bags.onRowEdit({ changes: { worn } }, (_, __, { field }) => ({ worn: field !== "worn" }));
    bags.onRemove({ reads: { name }, changes: { log, inside: bag.from(lost) } }, (v) =>
      accept({ log: v.name, inside: v.inside.map(() => true) }, { notice: `${v.inside.length} lost` }),
    );
  });
  const bag = await sheet.addRow("Bags-2", { undeclared: "x" });
  expect(bag.get("worn")).toBe("1");
  await bag.set("name", "Sack");
  const [inside, outside] = [await sheet.addRow("items", { bag: bag.id }), await sheet.addRow("items", { lost: 0 })];
  await bag.remove();
  expectValues(sheet, { name: "Sack", notice: "1 lost" });
  expect([inside.get("lost"), inside.get("bag"), outside.get("lost")]).toEqual(["1", "", "0"]);
});

test("a field under the key id is that field", async () => {
  const sheet = await play((s) => {
    const stock = s.section("stock");
    s.derived("codes", { rows: stock.all({ id: stock.text("sku") }) }, (v) => v.rows.map(({ id }) => id).join());
  });
  await sheet.addRow("stock", { sku: "A1" });
  expect(sheet.get("codes")).toBe("A1");
});

test("a press in a row that was never edited stores that row only if it changes it", async () => {
  const declare = (s) => {
    const notes = s.section("notes");
    const text = notes.text("text", { initial: "Hi" });
    notes.action("doodle", { changes: { text } }, () => rollThen(macro`[[1d4]]`, () => ({ text: "Cat" })));
    notes.action("show", { reads: { text }, changes: {} }, (v) =>
      rollThen(macro`${v.text} [[1d4]]`, () => accept({}, { notice: v.text })),
    );
  };
  const sheet = await play(declare, { html: htmlOf(declare) });
  await (await sheet.addRow("notes")).click("show");
  expect(sheet.get("notice")).toBe("Hi");
  await (await sheet.addRow("notes")).click("doodle");
  await sheet.reopen();
  expect(sheet.rows("notes").map((row) => row.get("text"))).toEqual(["Cat"]);
});
