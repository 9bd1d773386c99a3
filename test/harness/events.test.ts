import { expect, test } from "vitest";
import { action, basics, hearing, inputs, notes, open } from "./support.ts";

const attrs = { "repeating_gear_-Ab_unit_weight": 2 };
const noting = (events) => `on("${events}", note);`;

test("a change tells who made it, in lower case, with both values", async () => {
  const script = `${noting("change:hp")} on("clicked:go", () => setAttrs({ Hp: "3" }));`;
  const sheet = await open(script, { markup: basics + inputs("HP") });
  await sheet.set("hp", 1);
  await sheet.set("hp", 2, { source: "api" });
  await sheet.click("go");
  const same = { sourceAttribute: "hp", triggerName: "hp" };
  expect(notes(sheet)).toEqual([
    { ...same, sourceType: "player", newValue: "1" },
    { ...same, sourceType: "api", previousValue: "1", newValue: 2 },
    { ...same, sourceType: "sheetworker", previousValue: 2, newValue: "3" },
  ]);
});

test("a falsy value is left out of eventInfo, though the text 0 is not", async () => {
  const sheet = await open(`on("change:a", (info) => note("newValue" in info));`, { attrs: { a: 1 } });
  for (const value of [0, "", "0"]) await sheet.set("a", value, { source: "api" });
  expect(notes(sheet)).toEqual([false, false, true]);
});

test("opening and a valueless change have the three keys that are always there", async () => {
  const sheet = await open(`on("sheet:opened change:a", (info) => note(Object.entries(info).join(" ")));`);
  await sheet.fire("change:A");
  expect(notes(sheet)).toEqual([
    "sourceAttribute, sourceType, triggerName,sheet:opened",
    "sourceAttribute,a sourceType,player triggerName,a",
  ]);
});

test("a row edit fires its field, its section and the bare field, but never its full name", async () => {
  const events = "change:repeating_gear:unit_weight change:repeating_gear change:unit_weight";
  const sheet = await open(noting(`${events} change:repeating_gear_-ab_unit_weight`), { attrs });
  await sheet.rows("gear")[0].set("unit_weight", 3);
  const sourceAttribute = "repeating_gear_-ab_unit_weight";
  expect(notes(sheet)).toMatchObject([
    { sourceAttribute, triggerName: sourceAttribute, previousValue: "2", newValue: "3" },
    { sourceAttribute, triggerName: "repeating_gear_-ab" },
    { sourceAttribute, triggerName: "unit_weight" },
  ]);
});

test("adding a row fires nothing, and a plain name that holds repeating_ is cut as if it were a row's", async () => {
  const sheet = await open(
    hearing("add:repeating_gear change:repeating_gear change:not_repeating_x change:not_repeating"),
  );
  await sheet.addRow("gear");
  await sheet.set("not_repeating_x", 1, { source: "api" });
  expect(new Set(notes(sheet))).toEqual(new Set(["change:not_repeating"]));
});

test("a click carries the button's attributes", async () => {
  const markup = '<button type="action" name="act_End_Turn" value="2"></button>';
  const sheet = await open(noting("clicked:end_turn"), { markup });
  await sheet.click("end_turn");
  const htmlAttributes = { type: "action", name: "act_End_Turn", value: "2", tagName: "button" };
  expect(notes(sheet)).toEqual([{ triggerName: "clicked:end_turn", htmlAttributes }]);
});

test.each([
  [true, "repeating_gear_-Ab_use"],
  [false, "repeating_gear_-ab_use"],
])("a row's click names its row; with clickKeepsRowIdCase %s, as %s", async (clickKeepsRowIdCase, sourceAttribute) => {
  const sheet = await open(noting("clicked:repeating_gear:use"), { attrs, quirks: { clickKeepsRowIdCase } });
  await sheet.rows("gear")[0].click("use");
  expect(notes(sheet)).toMatchObject([{ sourceAttribute, triggerName: "clicked:repeating_gear_-ab_use" }]);
});

test.each([false, true])("an underscore in a row's button works only if the quirk is %s", async (works) => {
  const markup = `<fieldset class="repeating_gear">${action("use_up")}</fieldset>`;
  const sheet = await open(hearing("clicked:repeating_gear:use_up"), {
    markup,
    quirks: { rowActionUnderscoresWork: works },
  });
  await (await sheet.addRow("gear")).click("use_up");
  expect(notes(sheet)).toHaveLength(works ? 1 : 0);
});

test("a removal carries the row's last values, whoever made it", async () => {
  const script = `${noting("remove:repeating_gear")} on("clicked:go", () => removeRepeatingRow("repeating_gear_-cd"));`;
  const sheet = await open(script, { attrs: { ...attrs, "repeating_gear_-Cd_item": "ax" } });
  await sheet.rows("gear")[0].remove();
  await sheet.click("go");
  expect(notes(sheet)).toMatchObject([
    {
      sourceAttribute: "repeating_gear_-ab",
      sourceType: "player",
      removedInfo: { "repeating_gear_-ab_unit_weight": "2" },
    },
    { sourceAttribute: "repeating_gear_-cd", sourceType: "sheetworker" },
  ]);
  expect(sheet.attrs()).toEqual({});
});

test("reordering fires its own event", async () => {
  const sheet = await open(noting("change:_reporder:gear"), { attrs: { ...attrs, "repeating_gear_-Cd_item": "ax" } });
  await sheet.reorder("gear", ["-cd"]);
  const name = "_reporder_repeating_gear";
  expect(notes(sheet)).toMatchObject([{ sourceAttribute: name, triggerName: name, newValue: "-Cd,-Ab" }]);
});

test("a double click overlaps, so reading then writing counts it once", async () => {
  const sheet = await open(`on("clicked:go", () => getAttrs(["a"], ({ a }) => setAttrs({ a: +a + 1 })));`);
  await Promise.all([sheet.click("go"), sheet.click("go")]);
  expect(sheet.get("a")).toBe("1");
  await sheet.click("go");
  expect(sheet.get("a")).toBe("2");
});

test("a held reply arrives only when it is released, with what was read at the time", async () => {
  const sheet = await open(`on("clicked:go", () => { getSectionIDs("gear", note); getAttrs(["a"], note); });`);
  const held = sheet.holdReply("getAttrs");
  await expect(held.release()).rejects.toThrow("Nothing is held");
  await sheet.click("go");
  await sheet.set("a", "later");
  await sheet.click("go");
  expect(notes(sheet)).toEqual([[], [], { a: "later" }]);
  await held.release();
  expect(notes(sheet)).toEqual([{ a: "" }]);
});

test("a held call, and those behind it, reach the host only when released", async () => {
  const script = `on("change:repeating_gear:item", () => setAttrs({ repeating_gear_unit_weight: 5 }));
    on("remove:repeating_gear", () => getSectionIDs("gear", note));`;
  const sheet = await open(script, { attrs });
  const [row] = sheet.rows("gear");
  const held = sheet.holdCall("setAttrs");
  await row.set("item", "ax");
  await row.remove();
  expect([sheet.attrs(), notes(sheet)]).toEqual([{}, []]);
  await held.release();
  expect([sheet.attrs(), notes(sheet)]).toEqual([{ "repeating_gear_-ab_unit_weight": "5" }, [["-ab"]]]);
});

test("fire raises a mancer event, and can leave a change without its sourceType", async () => {
  const sheet = await open(`on("mancer:cancel change:a", (info) => note([info.triggerName, info.sourceType]));`);
  await sheet.fire("mancer:cancel");
  await sheet.fire("mancer:unheard");
  await sheet.fire("change:a", { sourceType: undefined });
  expect(notes(sheet)).toEqual([
    ["mancer:cancel", null],
    ["a", null],
  ]);
});

test("a listener that comes late hears an event that nobody heard before", async () => {
  const sheet = await open(`on("clicked:go", () => { on("change:a", () => note("heard")); setAttrs({ a: 2 }); });`);
  await sheet.set("a", 1);
  await sheet.click("go");
  await sheet.set("a", 3);
  expect(notes(sheet)).toEqual(["heard", "heard"]);
});
