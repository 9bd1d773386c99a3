import { expect, test } from "vitest";
import { joined, word } from "../../src/engine/index.ts";
import { callsDuring, expectValues, writesDuring } from "../support/play.ts";
import { blueprintOf, play } from "./support.ts";

const echo = (declare, options) => play((s) => s.derived("seen", { a: declare(s) }, (v) => `${v.a}`), options);

test.each([
  ["whole", " 3 ", 3, true],
  ["whole", "+03", 3, true],
  ["whole", "3,0", 3, true],
  ["whole", "\u22122", -2, true],
  ["whole", "", 0, true],
  ["whole", "1.5", 0, false],
  ["whole", "1e1", 0, false],
  ["whole", "3x", 0, false],
  ["whole", "1,000", 0, false],
  ["whole", "2001", 2000, false],
  ["whole", "-6", -5, false],
  ["decimal", "8,5", 8.5, true],
  ["decimal", ".25", 0.25, true],
  ["decimal", "0,125", 0.125, true],
  ["decimal", "1.125", 1.125, true],
  ["decimal", "2.", 2, true],
  ["decimal", "1,125", 0, false],
  ["decimal", "1.2.3", 0, false],
  ["decimal", ".", 0, false],
])("a %s typed as %j counts as %d, and stays as typed", async (kind, typed, value, isValid) => {
  const sheet = await echo((s) => s[kind]("a", { min: -5, max: 2000, initial: 1 }));
  await sheet.set("a", typed);
  expectValues(sheet, { a: typed, seen: value });
  const problem = `Enter a ${kind === "whole" ? "whole " : ""}number from -5 to 2000.`;
  expect(sheet.get("a_problem")).toBe(isValid ? undefined : problem);
});

test.each([
  [{}, "Enter a number."],
  [{ min: 0 }, "Enter a number of 0 or more."],
  [{ max: 5 }, "Enter a number of 5 or less."],
  [{ options: [6, 4, 8].map((value) => ({ value, label: value })) }, "Enter a number from 4 to 8."],
])("a bad number in the range %j says %s", async (range, problem) => {
  const sheet = await echo((s) => s.decimal("a", range), { attrs: { a: "x" } });
  expect(sheet.get("a_problem")).toBe(problem);
  expect(blueprintOf((s) => s.decimal("a", range)).fields.find(({ name }) => name === "a").initial).toBe(
    range.options ? 6 : 0,
  );
});

test("a blank counts as the limit nearest to 0, which is also where a number starts", async () => {
  const sheet = await echo((s) => s.whole("a", { min: 2 }), { attrs: { a: 5 } });
  await sheet.set("a", "");
  expect([sheet.get("seen"), sheet.get("a_problem")]).toEqual(["2", undefined]);
});

test.each([
  ...["1", "on", "x"].map((typed) => [typed, true]),
  ...["", "0", "0 ", "FALSE", "no", "off"].map((typed) => [typed, false]),
])("a flag that holds %j is %s", async (typed, value) => {
  const sheet = await echo((s) => s.flag("a", { initial: !value }));
  await sheet.set("a", typed);
  expect(sheet.get("seen")).toBe(`${value}`);
});

test("a choice is read in any case, and anything else counts as its initial id", async () => {
  const sheet = await echo((s) => s.choice("a", ["Low", "Mid", "High"], { initial: "Mid" }));
  await sheet.set("a", " hIGH");
  expect(sheet.get("seen")).toBe("High");
  await sheet.set("a", "gone");
  expectValues(sheet, { a: "gone", seen: "Mid" });
});

test.each([
  [0.1 + 0.2, "0.3"],
  [1e-7, "0.0000001"],
  [1e21, "1000000000000000000000"],
  [-0, "0"],
  [1 / 0, "0"],
  [Number.NaN, "0"],
  [true, "1"],
  [word("hello", { who: ["a", word("hello", { who: "{who}" })] }), "Hello a, Hello {who} {other} {other}"],
  [joined(["a", "", 2], "/"), "a/2"],
])("the derived value %j is stored as %s", async (value, stored) => {
  const body = (s) => s.derived("b", { a: s.flag("a") }, (v) => (v.a ? value : 7));
  const sheet = await play(body, { attrs: { a: 1 }, words: { hello: "Hello {who} {other}" } });
  expect(sheet.get("b")).toBe(stored);
});

test("a derived value reaches others in its own type, even as a blank that Roll20 gives for its default", async () => {
  const sheet = await play((s) => {
    const { n, yes } = s.derivedGroup({ n: "n", yes: "yes" }, { a: s.whole("a") }, (v) => ({ n: v.a + 5, yes: !v.a }));
    s.derived("seen", { n, yes, b: s.text("b") }, (v) => JSON.stringify(v));
  });
  for (const name of ["n", "yes"])
    sheet.globals.on("change:b", () => sheet.globals.setAttrs({ [name]: "" }, { silent: true }));
  await sheet.set("b", "x");
  await sheet.set("b", "y");
  expect(sheet.get("seen")).toBe('{"n":5,"yes":true,"b":"y"}');
});

test("an edit to a derived value is put back", async () => {
  const sheet = await echo((s) => s.whole("a"), { attrs: { a: 4 } });
  await sheet.set("seen", "forged");
  expect(sheet.get("seen")).toBe("4");
});

test("an edit reads only what follows from it, and stops where nothing changes", async () => {
  let runs = 0;
  const sheet = await play((s) => {
    const half = s.derived("half", { a: s.whole("a") }, (v) => v.a >> 1);
    s.derived("last", { half }, (v) => [runs++, v.half][1]);
    s.derived("other", { b: s.whole("b") }, (v) => v.b);
  });
  runs = 0;
  const [read, ...more] = await callsDuring(sheet, () => sheet.set("a", 1));
  expect([read.args[0].toSorted(), more, runs]).toEqual([
    ["a", "a_problem", "half", "last", "notice", "rows_to_remove", "sheet_format"],
    [],
    0,
  ]);
  expect(await writesDuring(sheet, () => sheet.set("a", 2))).toEqual([{ half: "1", last: "1" }]);
});

test("the first open stores the format, token bars and what asks to be stored", async () => {
  const sheet = await play((s) => {
    s.derived("hp_max", { hp: s.whole("hp", { initial: 3 }) }, () => 8);
    s.text("motto", { initial: "Hi", stored: true });
    s.whole("speed_max");
  });
  expect(sheet.attrs()).toEqual({ sheet_format: "1", hp: "3", hp_max: "8", motto: "Hi" });
});

test("names may have capitals", async () => {
  const sheet = await play((s) => {
    const gear = s.section("gear");
    gear.derived("Twice", { n: gear.whole("Count"), by: s.whole("STR", { initial: 2 }) }, (v) => v.n * v.by);
  });
  const row = await sheet.addRow("gear", { count: 2 });
  await sheet.set("str", 5);
  expect(row.get("twice")).toBe("10");
});

test("a function can say a word that it works out, and Roll20 may be alone in knowing it", async () => {
  const declare = (s) => {
    const [book, item] = [s.text("book"), s.text("item")];
    s.onEdit(book, { reads: { say: s.say }, changes: { item } }, (v, typed) => ({ item: v.say(word(`${typed}'s`)) }));
  };
  const sheet = await play(declare, { translation: { "crow's": "Veil" }, script: { translated: true } });
  await sheet.set("book", "crow");
  expect(sheet.get("item")).toBe("Veil");
});

test("a name may end in repeating, which the engine's own names then steer clear of", async () => {
  const sheet = await play((s) => s.whole("bow-repeating"));
  await sheet.set("bow-repeating", "x");
  expect(sheet.get("bow-repeating-problem")).toBe("Enter a whole number.");
});
