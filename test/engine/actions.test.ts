import { expect, test } from "vitest";
import { accept, refuse, undo, word } from "../../src/engine/index.ts";
import {
  callsDuring,
  clickTimes,
  expectRefusal,
  expectSettled,
  expectValues,
  namesIn,
  writesDuring,
} from "../support/play.ts";
import { blueprintOf, play } from "./support.ts";

function resting(s) {
  s.use(undo());
  const [hp, dice] = [s.whole("hp"), s.whole("hit_dice", { min: 0, max: 5 })];
  const full = s.derived("full", { level: s.whole("level", { initial: 1 }) }, (v) => 8 * v.level);
  s.action("long_rest", { reads: { full }, changes: { hp, dice } }, (v) =>
    v.dice < 1 ? refuse("No hit dice left") : { hp: v.full, dice: v.dice - 1 },
  );
  s.action("train", { changes: { dice } }, (v) => accept({ dice: v.dice + 1 }, { notice: "Trained", step: false }));
  s.action("revive", { changes: { hp: hp.typed } }, () => ({ hp: "1" }));
}

test("fast clicks never overlap, and each is one silent write and one step", async () => {
  const sheet = await play(resting, { attrs: { hit_dice: 2, level: 2 } });
  const calls = await callsDuring(sheet, () => clickTimes(sheet, "long_rest", 3));
  expect(calls.map(({ name, args }) => args[1]?.silent ?? name)).toEqual(Array(3).fill(["getAttrs", true]).flat());
  expectValues(sheet, { hp: 16, hit_dice: 0, notice: "No hit dice left", undo_label: "Undo Long rest" });
  await clickTimes(sheet, "undo", 2);
  expectValues(sheet, { hp: 0, hit_dice: 2, undo_label: "" });
});

test("a click sees what follows from an edit made just before it", async () => {
  const sheet = await play(resting, { attrs: { hit_dice: 2 } });
  await Promise.all([sheet.click("train"), sheet.click("long_rest"), sheet.set("level", 3)]);
  expect(sheet.get("hp")).toBe("24");
});

test.each([
  [{ hit_dice: 1, hp: "lots" }, "long_rest", "Hp must be a whole number."],
  [{ hit_dice: 9 }, "long_rest", "Hit dice must be a whole number from 0 to 5."],
  [{ hit_dice: 5 }, "train", "Hit dice must be a whole number from 0 to 5."],
])("with %j, %s neither overwrites a bad number nor makes one", async (attrs, button, reason) => {
  const sheet = await play(resting, { attrs });
  await expectRefusal(sheet, () => sheet.click(button), reason);
});

test("a value that means the same stays as typed, and changing the typed text overwrites anything", async () => {
  const sheet = await play(resting, { attrs: { hit_dice: 1, hp: "+8" } });
  await sheet.click("long_rest");
  expect(sheet.get("hp")).toBe("+8");
  await sheet.set("hp", "lots");
  await sheet.click("revive");
  expectValues(sheet, { hp: 1, hp_problem: "" });
});

test("an action can report, and be no step", async () => {
  const sheet = await play(resting);
  expect(await writesDuring(sheet, () => sheet.click("train"))).toEqual([{ hit_dice: "1", notice: "Trained" }]);
});

test.each([
  [() => JSON.parse("{"), "JSON"],
  [() => ({ n: 1.5 }), 'In the action "go": The whole "n" cannot hold "1.5".'],
  [() => ({ n: Number.NaN }), 'The whole "n" cannot hold "NaN".'],
  [() => ({ n: "2" }), 'The whole "n" cannot hold "2".'],
  [() => ({ pick: "c" }), 'The choice "pick" cannot hold "c".'],
  [() => ({ n: 1, seen: 2 }), '"seen" is not among the changes that were declared.'],
  [() => ({ rows: [{ id: "nobody" }] }), '"nobody" is no row of "gear" here'],
  [() => ({ rows: 3 }), 'The rows of "gear" must be a list.'],
  [() => ({ names: ["one too many"] }), 'To add or remove rows of "gear", use all({...}).'],
  [() => "Done", 'Expected new values for n, pick, rows, names, but got "Done".'],
  [() => undefined, 'The action "go" must return new values'],
  [async () => ({ n: 1 }), "cannot be async"],
  [() => ({ n: 13 }), 'The derived field "luck" got undefined'],
])("a mistake in a function writes nothing, and blocks nothing: %#", async (fn, message) => {
  function body(s) {
    const [n, gear] = [s.whole("n"), s.section("gear")];
    const name = gear.text("name");
    s.derived("luck", { n }, (v) => (v.n === 13 ? undefined : 1));
    const changes = { n, pick: s.choice("pick", ["a", "b"]), rows: gear.all({ name }), names: gear.all(name) };
    s.action("go", { reads: { seen: s.whole("seen") }, changes }, fn);
    s.action("next", { changes: { n } }, () => ({ n: 7 }));
  }
  const sheet = await play(body, { strict: false });
  expect(await writesDuring(sheet, () => Promise.all([sheet.click("go"), sheet.click("next")]))).toEqual([{ n: "7" }]);
  expect(sheet.errors.map((error) => error.message)).toEqual([expect.stringContaining(message)]);
});

function packing(s) {
  s.use(undo());
  const [bags, items] = [s.section("bags"), s.section("items", { label: "Loot" })];
  const [label, name, weight] = [bags.text("label"), items.text("name"), items.whole("weight", { initial: 1 })];
  const bag = items.link("bag", bags);
  items.derived("where", { label: bag.to(label) }, (v) => v.label ?? "loose");
  bags.derived("load", { weights: bag.from(weight) }, (v) => v.weights.reduce((a, b) => a + b, 0));
  s.derived("list", { names: items.all(name), count: bags.count }, (v) => `${v.names} in ${v.count}`);
  bags.action("fill", { changes: { held: bag.from({ name }) } }, (v) => ({ held: [...v.held, { name: "Stone" }] }));
  items.action("split", { reads: { id: items.id }, changes: { more: items.added({ name }) } }, (v) => ({
    more: [{ copyOf: v.id, name: "Half" }],
  }));
  items.action("eat", { changes: { gone: items.removed } }, () => ({ gone: true }));
  s.action("tidy", { changes: { rows: items.all({ weight }) } }, (v) => ({
    rows: v.rows.filter((row) => row.weight < 5),
  }));
}

test("actions add, copy and remove rows, and totals follow in display order", async () => {
  const sheet = await play(packing);
  const anvil = await sheet.addRow("items", { name: "Anvil", weight: 9 });
  const pie = await sheet.addRow("items", { name: "Pie" });
  await anvil.click("split");
  await sheet.reorder("items", [pie]);
  expect([sheet.get("list"), sheet.rows("items")[2].get("weight")]).toEqual(["Pie,Anvil,Half in 0", "9"]);
  await sheet.click("tidy");
  await pie.click("eat");
  expect([sheet.get("list"), sheet.rows("items")]).toEqual([" in 0", []]);
  await clickTimes(sheet, "undo", 2);
  expect(namesIn(sheet, "items")).toEqual(["Pie", "Anvil", "Half"]);
  await expectSettled(sheet);
});

test("a link is followed both ways, cleared with its row, and restored with it", async () => {
  const sheet = await play(packing);
  const sack = await sheet.addRow("bags");
  await clickTimes(sack, "fill", 2);
  await sack.set("label", "Sack");
  const [stone] = sheet.rows("items");
  await stone.set("weight", 4);
  expect([sack.get("load"), stone.get("where"), sheet.get("list")]).toEqual(["5", "Sack", "Stone,Stone in 1"]);
  await sack.remove();
  expect([stone.get("bag"), stone.get("where"), sheet.get("notice")]).toEqual(["", "loose", "Deleted a row of Bags."]);
  await sheet.click("undo");
  expect([sheet.rows("bags")[0].get("load"), stone.get("where")]).toEqual(["5", "Sack"]);
  await stone.remove();
  expect(sheet.get("undo_label")).toBe("Undo deleting Stone");
});

test("a link that a script wrote is followed in any letter case, and reads as blank if its row is gone", async () => {
  const attrs = {
    "repeating_bags_-Ab_label": "Sack",
    "repeating_items_-C_bag": " -AB",
    "repeating_items_-D_bag": "-X",
  };
  const sheet = await play(packing, { attrs });
  expect([sheet.rows("items")[0].get("where"), sheet.rows("bags")[0].get("load")]).toEqual(["Sack", "1"]);
  expect(sheet.rows("items")[1].get("where")).toBeUndefined();
});

test("the record of rows still to go is cleared by the next write, and costs no later call", async () => {
  const sheet = await play(packing);
  const pie = await sheet.addRow("items", { name: "Pie" });
  await pie.click("eat");
  expect(sheet.get("rows_to_remove")).toBe(`repeating_items_${pie.id.toLowerCase()}`);
  const calls = await callsDuring(sheet, () => sheet.addRow("bags", { label: "Sack" }));
  expect([calls.filter(({ name }) => name === "removeRepeatingRow"), sheet.get("rows_to_remove")]).toEqual([[], ""]);
});

test("an edit can act on what was typed, and is no step", async () => {
  const sheet = await play((s) => {
    s.use(undo());
    const [hp, harm] = [s.whole("hp", { initial: 10 }), s.text("harm")];
    s.onEdit(harm, { changes: { hp, harm } }, (v, typed) =>
      +typed ? { hp: v.hp - typed, harm: "" } : refuse("A number"),
    );
  });
  await sheet.set("harm", 3);
  await sheet.fire("change:harm");
  expectValues(sheet, { hp: 7, harm: "" });
  await sheet.set("harm", "x");
  expectValues(sheet, { hp: 7, harm: "x", notice: "A number" });
  expect(sheet.get("undo_history")).toBeUndefined();
});

test("opening can act, and compare typing with a word", async () => {
  const body = (s) =>
    s.onOpen({ reads: { hello: s.said(word("hello")) }, changes: { text: s.text("text") } }, (v) =>
      v.text === v.hello ? refuse("Again") : accept({ text: v.hello }, { notice: "Set" }),
    );
  const sheet = await play(body, { words: { hello: "Hallo" } });
  expectValues(sheet, { text: "Hallo", notice: "Set" });
  await sheet.reopen();
  expect(sheet.get("notice")).toBe("Again");
});

test("a dropped page acts once, as a step, and can be dropped again", async () => {
  function body(s) {
    s.use(undo());
    const items = s.section("items");
    s.onDrop({ changes: { rows: items.added({ name: items.text("name") }) } }, (_, { name, content, data }) =>
      data.Category === "Items" ? { rows: [{ name: `${name} ${content} ${data.Weight}` }] } : refuse("Not an item"),
    );
  }
  const accepting = Object.entries({ content: "Content", data: "data", name: "Name" });
  const html = `<div class="compendium-drop-target">${accepting.map(([name, key]) => `<input type="hidden" name="attr_drop_${name}" accept="${key}">`).join("")}
    <button type="action" name="act_undo"></button><fieldset class="repeating_items"></fieldset></div>`;
  const sheet = await play(body, { html });
  const rope = { name: "Rope", content: "long", data: { Category: "Items", Weight: 10 } };
  for (const page of [rope, rope, { name: "Imp", data: { Category: "Monsters" } }]) await sheet.drop(page);
  expectValues(sheet, { notice: "Not an item", drop_name: "", drop_data: "" });
  expect(namesIn(sheet, "items")).toEqual(["Rope long 10", "Rope long 10"]);
  await sheet.click("undo");
  expect(namesIn(sheet, "items")).toHaveLength(1);
  const filled = blueprintOf(body).fields.filter(({ accepts }) => accepts);
  expect(filled.map(({ accepts, role, internal }) => [accepts, role, internal])).toEqual(
    accepting.map(([, key]) => [key, "state", true]),
  );
});

test("the event that Roll20 raises for a maximum, when only its value changed, is no edit of it", async () => {
  const body = (s) => {
    s.whole("hp");
    s.onEdit(s.whole("hp_max"), { changes: { seen: s.text("seen") } }, (_, typed) => ({ seen: typed }));
  };
  const sheet = await play(body);
  await sheet.set("hp_max", 9);
  await sheet.fire("change:hp_max", { sourceAttribute: "hp", newValue: "3" });
  expect(sheet.get("seen")).toBe("9");
});

test("an opening that has nothing to say leaves the notice", async () => {
  const sheet = await play((s) => s.onOpen({ changes: {} }, () => ({})), { attrs: { notice: "Still true" } });
  expect(sheet.get("notice")).toBe("Still true");
});

test("an edit that nothing follows from is still put back over a write that crossed it", async () => {
  const body = (s) => s.action("sign", { changes: { notes: s.text("notes") } }, () => ({ notes: "Signed" }));
  const sheet = await play(body, { timerWait: 0 });
  const write = sheet.holdCall("setAttrs");
  await sheet.click("sign");
  await sheet.set("notes", "Typed");
  await write.release();
  expect(sheet.get("notes")).toBe("Typed");
});
