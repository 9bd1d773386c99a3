import { expect, test } from "vitest";
import { describeLine } from "../../src/play/stage/origins.ts";

test("a line of the HTML is laid to the author's file, where the build knows it", () => {
  const origins = [[2, "sheet/sheet.html", 1], [10], [12, "sheet/worker.js", 5]];
  expect([undefined, 1, 2, 9, 10, 12, 20].map((line) => describeLine(line, { origins }))).toEqual([
    undefined,
    undefined,
    "sheet/sheet.html:1",
    "sheet/sheet.html:8",
    undefined,
    "sheet/worker.js:5",
    "sheet/worker.js:13",
  ]);
});
