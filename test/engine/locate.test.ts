import { expect, test } from "vitest";
import { createLocator } from "../../src/engine/run/locate.ts";

const thrownAt = (...frames) => Object.assign(new Error("Oops"), { stack: ["Error: Oops", ...frames].join("\n") });

// The bundle's first line is line 11 of what Roll20 runs.
const placeOf = createLocator(
  [
    [2, 40, "sheet.ts:7"],
    [2, 60],
    [3, 0, "gear.ts:1"],
  ],
  thrownAt("  at sheet.html:10:1"),
);

test.each([
  ["Chrome's", ["  at f (eval at run (worker.js:1:2), <anonymous>:12:41)"], " (sheet.ts:7)"],
  ["Firefox's", ["f@worker.js line 1 > eval:12:60"], " (sheet.ts:7)"],
  ["a later", ["  at a (x:12:61)", "  at b (x:11:99)", "  at c (x:13:1)"], " (gear.ts:1)"],
  ["no", ["  at a (x:12:40)"], ""],
])("an error gets its place from %s frame of the author's", (_, frames, place) => {
  expect(placeOf(thrownAt(...frames))).toBe(place);
});

test("what is no error, and a script with no author's code, have no place", () => {
  expect(placeOf("Oops")).toBe("");
  expect(createLocator([], undefined)(thrownAt("  at a (x:12:41)"))).toBe("");
});
