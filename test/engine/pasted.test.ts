import fc from "fast-check";
import { expect, test } from "vitest";
import { byteLength } from "../../src/engine/declare/json.ts";
import { parsePasted } from "../../src/engine/features/pasted.ts";
import { seeded } from "../support/game.ts";

const brokenAt = (column) => ({ refusal: { key: "import-broken", vars: { line: 1, column } } });

test.each([
  ['{"a": 1,}', 9],
  ['{"a" 1}', 6],
  ["{a: 1}", 2],
  ["[1, 2}", 6],
  ['{"a": [], "b": {}} x', 20],
  ['["a\\x"]', 2],
  ["[01]", 3],
  ["[1,]", 4],
  ["[v]", 2],
  ['{"a": 1, 2: 3}', 10],
  ["[-12.50e+10, 1E5, true, false, null, ?]", 38],
])("%s goes wrong at column %i", (json, column) => {
  expect(parsePasted(json)).toEqual(brokenAt(column));
});

test("valid JSON is read as it is, and is sound up to a stray mark after it", () => {
  const property = fc.property(fc.json({ stringUnit: "binary" }), (json) => {
    expect(parsePasted(json)).toEqual({ value: JSON.parse(json) });
    expect(parsePasted(`${json} ?`)).toEqual(brokenAt(json.length + 2));
  });
  fc.assert(property, seeded);
});

test("any text gives a value or a refusal, and never throws", () => {
  const marks = fc.constantFrom(...'{}[]":,\\ 1-.eu`\n“”\u00a0\u200b', "true", '"a"');
  const property = fc.property(fc.array(marks, { maxLength: 12 }), (list) => {
    expect(Object.keys(parsePasted(list.join("")))).toEqual([expect.stringMatching(/^(value|refusal)$/)]);
  });
  fc.assert(property, { ...seeded, numRuns: 3000 });
});

test("text is measured in UTF-8", () => {
  fc.assert(
    fc.property(fc.string({ unit: "binary" }), (text) => byteLength(text) === Buffer.byteLength(text)),
    seeded,
  );
});

test("a text that is cut off anywhere is said to lack its end", () => {
  const json = JSON.stringify({ a: [1.5e3, -2, true, null], b: { c: 'x\n"\u0001' } });
  for (let end = 1; end < json.length; end++) {
    expect(parsePasted(json.slice(0, end)), json.slice(0, end)).toEqual({ refusal: { key: "import-cut" } });
  }
});
