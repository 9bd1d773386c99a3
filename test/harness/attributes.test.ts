import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { basics, hearing, notes, notesOfClick, open } from "./support.ts";

const ids = (rows) => rows.map(({ id }) => id);

describe("reads and writes", () => {
  test("calls answer later, in order, and a read sees the write before it", async () => {
    const body = `note(getAttrs(["a"], note) === undefined); setAttrs({ a: "new" }); getAttrs(["a"], note);`;
    expect(await notesOfClick(body)).toEqual([true, { a: "" }, { a: "new" }]);
  });

  test("a write is copied as it is made", async () => {
    const body = `const values = { a: "sent" }; setAttrs(values, () => getAttrs(["a"], note)); values.a = "later";`;
    expect(await notesOfClick(body)).toEqual([{ a: "sent" }]);
  });

  test("only a silent that is exactly true keeps events back, and the callback still runs", async () => {
    const body = `${hearing("change:a change:b")} setAttrs({ a: 1 }, { silent: true }, () => note("done"));
      setAttrs({ b: 1 }, { silent: "true" });`;
    expect(await notesOfClick(body)).toEqual(["done", "change:b"]);
  });

  test("writing what is stored fires nothing", async () => {
    expect(await notesOfClick(`${hearing("change:a")} setAttrs({ a: "1" });`, { attrs: { a: 1 } })).toEqual([]);
  });

  test("keys come back in the order asked, and a row's field has its fieldset's default", async () => {
    const body = `getAttrs(["c", "repeating_gear_-x_unit_weight", "a"], (values) => note(Object.entries(values).join(" ")));`;
    expect(await notesOfClick(body)).toEqual(["c, repeating_gear_-x_unit_weight,1 a,"]);
  });

  test("values that storage cannot hold become text", async () => {
    const sheet = await open(`on("sheet:opened", () => setAttrs({ a: NaN, b: undefined, c: [1, 2] }));`);
    expect(sheet.attrs()).toEqual({ a: "NaN", b: "", c: "1,2" });
  });

  test("the name and id need no input", async () => {
    const sheet = await open(`on("clicked:go", () => getAttrs(["character_name", "character_id"], note));`);
    await sheet.rename("Ada");
    await sheet.click("go");
    expect(notes(sheet)).toEqual([{ character_name: "Ada", character_id: sheet.id }]);
  });
});

describe("each unknown has both answers", () => {
  const attrs = { a: 1, "repeating_gear_-Ab_item": "rope" };
  const markup = `${basics}<input type="hidden" name="attr_tab" value="main">`;

  test.each([
    ["retypedValueFires", `${hearing("change:a")} setAttrs({ a: 1 })`, [], ["change:a"]],
    ["defaultWriteFires", `${hearing("change:tab")} setAttrs({ tab: "main" })`, [], ["change:tab"]],
    [
      "silentRowsLeak",
      `${hearing("change:b change:repeating_gear")} setAttrs({ b: 1, "repeating_gear_-Ab_item": "" }, { silent: true })`,
      [],
      ["change:repeating_gear"],
    ],
    [
      "callbackBeforeEvents",
      `${hearing("change:b change:c")} setAttrs({ c: 1, b: 1 }, () => note("done"))`,
      ["change:c", "change:b", "done"],
      ["done", "change:c", "change:b"],
    ],
    [
      "staleReadsInEvents",
      `on("change:b", () => getAttrs(["b", "c"], note)); setAttrs({ b: "1", c: "1" })`,
      [{ b: "1", c: "1" }],
      [{ b: "1", c: "" }],
    ],
    ["numbersSurvive", `setAttrs({ b: 0 }, () => getAttrs(["b"], note))`, [{ b: "0" }], [{ b: 0 }]],
    ["absentNamesAreBlank", `getAttrs(["nowhere"], note)`, [{}], [{ nowhere: "" }]],
    ["hiddenDefaultsAreBlank", `getAttrs(["tab"], note)`, [{ tab: "main" }], [{ tab: "" }]],
    ["echoSpelling", `getAttrs(["TAB"], note)`, [{ tab: "main" }], [{ TAB: "main" }]],
    ["lowerCaseSectionIds", `getSectionIDs("repeating_GEAR", note)`, [["-Ab"]], [["-ab"]]],
    ["sectionOrderCallsBack", `setSectionOrder("gear", ["-ab"], () => note("done"))`, [], ["done"]],
    ["otherViewersRunHandlers", `${hearing("change:b")} setAttrs({ b: 1 })`, ["change:b"], ["change:b", "change:b"]],
    [
      "maxFiresBoth",
      `${hearing("change:b change:b_max")} setAttrs({ b_max: 1 })`,
      ["change:b_max"],
      ["change:b_max", "change:b"],
    ],
    ["firstPreviousIsNew", `on("change:tab", (e) => note(e.previousValue)); setAttrs({ tab: "x" })`, ["main"], ["x"]],
    [
      "specificRowEventFirst",
      `${hearing("change:repeating_gear:item change:item")} setAttrs({ "repeating_gear_-Ab_item": "" })`,
      ["change:item", "change:repeating_gear:item"],
      ["change:repeating_gear:item", "change:item"],
    ],
    [
      "removalNamesRow",
      `on("remove:repeating_gear", (e) => note(e.triggerName)); removeRepeatingRow("repeating_gear_-Ab")`,
      ["remove:repeating_gear"],
      ["remove:repeating_gear_-ab"],
    ],
  ])("%s", async (quirk, body, whenFalse, whenTrue) => {
    expect(await notesOfClick(body, { attrs, markup, quirks: { [quirk]: false } })).toEqual(whenFalse);
    expect(await notesOfClick(body, { attrs, markup, quirks: { [quirk]: true } })).toEqual(whenTrue);
  });

  test.each([false, true])("openFiresBlankChanges and renameFires: %s", async (isOn) => {
    const quirks = { openFiresBlankChanges: isOn, renameFires: isOn };
    const sheet = await open(hearing("change:a change:character_name"), { attrs, quirks });
    await sheet.rename("Ada");
    expect(notes(sheet)).toEqual(isOn ? ["change:a", "change:character_name"] : []);
  });
});

describe("rows", () => {
  test("an untouched row is on the screen but not stored, and is gone on reopening", async () => {
    const sheet = await open(`on("clicked:go", () => getSectionIDs("gear", note));`);
    const row = await sheet.addRow("gear");
    await sheet.click("go");
    expect([notes(sheet), ids(sheet.rows("gear")), row.get("unit_weight")]).toEqual([[[]], [row.id], "1"]);
    await sheet.reopen();
    expect(sheet.rows("gear")).toEqual([]);
  });

  test("a write under an id in any case reaches the same row, and keeps its spelling", async () => {
    const sheet = await open(`on("clicked:repeating_gear:use", ({ triggerName }) =>
      setAttrs({ [triggerName.slice(8, -3) + "item"]: "made" }));`);
    const row = await sheet.addRow("gear");
    await row.click("use");
    await sheet.set(`repeating_gear_${row.id.toUpperCase()}_unit_weight`, 2);
    expect(sheet.attrs()).toEqual({
      [`repeating_gear_${row.id}_item`]: "made",
      [`repeating_gear_${row.id}_unit_weight`]: "2",
    });
  });

  test("a name with no id means the row that raised the event, in its callbacks too", async () => {
    const sheet = await open(`on("change:repeating_gear:unit_weight", () =>
      getAttrs(["repeating_gear_unit_weight"], (values) =>
        setAttrs({ repeating_gear_item: values.repeating_gear_unit_weight + " kg", repeating_gear_not_shown: "x" })));`);
    const rows = [await sheet.addRow("gear", { unit_weight: 2 }), await sheet.addRow("gear", { unit_weight: 3 })];
    expect(rows.map((row) => [row.get("item"), row.get("not_shown")])).toEqual([
      ["2 kg", "x"],
      ["3 kg", "x"],
    ]);
  });

  test("the display follows the stored order in any case, skipping ghosts; getSectionIDs does not", async () => {
    const attrs = Object.fromEntries(["-A", "-B", "-C"].map((id) => [`repeating_gear_${id}_item`, id]));
    const sheet = await open(`on("sheet:opened", () => getSectionIDs("gear", note));`, {
      attrs: { ...attrs, _reporder_repeating_gear: "-c,-Gone,-B" },
    });
    expect(ids(sheet.rows("gear"))).toEqual(["-C", "-B", "-A"]);
    expect(notes(sheet)).toEqual([["-a", "-b", "-c"]]);
  });

  test("a worker can make, order and remove rows", async () => {
    const sheet = await open(`on("sheet:opened", () => {
      setAttrs({ "repeating_gear_-A_item": 1, "repeating_gear_-B_item": 2, "repeating_gear_-C_item": 3 });
      setSectionOrder("gear", ["-c", "-b", "-a"]);
      removeRepeatingRow("repeating_gear_-b");
    });`);
    expect(ids(sheet.rows("gear"))).toEqual(["-C", "-A"]);
  });

  test("a section with an underscore in its name loses its rows", async () => {
    const markup = '<fieldset class="repeating_my_gear"><input name="attr_item"></fieldset>';
    const sheet = await open("", { markup });
    await sheet.addRow("my_gear", { item: "rope" });
    await sheet.reopen();
    expect(sheet.rows("my_gear")).toEqual([]);
  });

  test("a write can cross a deletion, and brings the row back under the id that it used", async () => {
    const sheet = await open(`on("change:repeating_gear:item", ({ sourceAttribute }) =>
      getAttrs([sourceAttribute], (values) => setAttrs({ repeating_gear_unit_weight: values[sourceAttribute].length })));`);
    const row = await sheet.addRow("gear", { item: "ax" });
    await Promise.all([row.set("item", "rope"), row.remove()]);
    expect(sheet.attrs()).toEqual({ [`repeating_gear_${row.id.toLowerCase()}_unit_weight`]: "4" });
  });

  test("attrs() opens the same character again, and its new rows get new ids", async () => {
    const step = fc.tuple(fc.constantFrom("add", "add", "remove", "raise"), fc.nat(), fc.string());
    const shown = (sheet) => sheet.rows("gear").map((row) => [row.id, row.get("item")]);
    const property = fc.asyncProperty(fc.array(step, { maxLength: 12 }), async (steps) => {
      const sheet = await open("");
      for (const [verb, place, item] of steps) {
        const row = sheet.rows("gear")[place % sheet.rows("gear").length];
        if (verb === "add" || !row) await sheet.addRow("gear", { item });
        else await (verb === "remove" ? row.remove() : sheet.reorder("gear", [row]));
      }
      const again = await open("", { attrs: sheet.attrs() });
      expect(shown(again)).toEqual(shown(sheet));
      expect(ids(sheet.rows("gear"))).not.toContain((await again.addRow("gear")).id);
    });
    await fc.assert(property, { seed: 1, numRuns: 30 });
  });
});

test("a worker's write of the row order shows on reopening, and setSectionOrder at once", async () => {
  const attrs = { "repeating_gear_-A_item": "a", "repeating_gear_-B_item": "b" };
  const script = `on("change:a", () => setAttrs({ _reporder_repeating_gear: "-b,-a" }, { silent: true }));
    on("change:b", () => setSectionOrder("gear", ["-b", "-a"]));`;
  const orderAfter = async (then, quirks) => {
    const sheet = await open(script, { attrs, quirks });
    await sheet.set("a", 1);
    await then(sheet);
    return sheet
      .rows("gear")
      .map((row) => row.get("item"))
      .join("");
  };
  expect(await orderAfter(() => {})).toBe("ab");
  expect(await orderAfter(() => {}, { orderWritesMoveRows: true })).toBe("ba");
  expect(await orderAfter((sheet) => sheet.reopen())).toBe("ba");
  expect(await orderAfter((sheet) => sheet.set("b", 1))).toBe("ba");
});

test("the character's pictures can be read, but only a Mod script changes them", async () => {
  const script = `on("change:a", () => setAttrs({ character_avatar: "mine" }, () =>
    getAttrs(["character_avatar", "character_token"], note)));`;
  const sheet = await open(script);
  await sheet.set("character_avatar", "https://example.com/a.png", { source: "api" });
  await sheet.set("a", 1);
  expect(notes(sheet)).toEqual([{ character_avatar: "https://example.com/a.png", character_token: "" }]);
  await expect(sheet.set("character_token", "x")).rejects.toThrow("A player cannot edit");
});

test("rows keep the order of their adding, whichever is written first", async () => {
  const sheet = await open("");
  const [first, second] = [await sheet.addRow("gear"), await sheet.addRow("gear")];
  await second.set("item", "second");
  await first.set("item", "first");
  await sheet.reopen();
  for (const shown of [sheet, await open("", { attrs: sheet.attrs() })]) {
    expect(shown.rows("gear").map((row) => row.get("item"))).toEqual(["first", "second"]);
  }
});
