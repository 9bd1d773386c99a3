import { expect, test } from "vitest";
import { createLocator } from "../../src/engine/run/locate.ts";

const thrownAt = (...frames) => Object.assign(new Error("Oops"), { stack: ["Error: Oops", ...frames].join("\n") });

// The bundle's first line is line 11 of what Roll20 runs.
const locate = createLocator(
  [
    [2, 40, "sheet.ts:7"],
    [2, 60],
    [3, 0, "gear.ts:1"],
  ],
  thrownAt("  at sheet.html:10:1"),
);

test.each([
  ["Chrome's", ["  at f (eval at run (worker.js:1:2), <anonymous>:12:41)"], "Oops (sheet.ts:7)"],
  ["Firefox's", ["f@worker.js line 1 > eval:12:60"], "Oops (sheet.ts:7)"],
  ["a later", ["  at a (x:12:61)", "  at b (x:11:99)", "  at c (x:13:1)"], "Oops (gear.ts:1)"],
  ["no", ["  at a (x:12:40)"], "Oops"],
])("an error gets its place from %s frame of the author's", (_, frames, message) => {
  expect(locate(thrownAt(...frames)).message).toBe(message);
});

test("what is no error, and a script with no author's code, are left alone", () => {
  expect(locate("Oops")).toBe("Oops");
  expect(createLocator([], undefined)(thrownAt("  at a (x:12:41)")).message).toBe("Oops");
});
