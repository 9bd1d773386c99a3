import { expect, test } from "vitest";
import { parseDice } from "../../src/roll20/dice/parse.ts";
import { fieldsIn, inlineRollsIn, templateIn, withoutCalls } from "../../src/roll20/macro/outline.ts";

const text = "&{template:hit} {{who=@{name}}} {{r=[[ {1d6,1d8}kh1[x] + [[@{a}]] ]] $[[0]]}} {{flag}}";

test("a roll's template and fields are read as written", () => {
  expect([templateIn(text), templateIn("&{template:@{kind}}")]).toEqual(["hit", undefined]);
  expect(fieldsIn(text)).toEqual([
    { key: "who", value: "@{name}", offset: 16 },
    { key: "r", value: "[[ {1d6,1d8}kh1[x] + [[@{a}]] ]] $[[0]]", offset: 32 },
    { key: "flag", value: "", offset: text.indexOf("{{flag") },
  ]);
});

test("its inline rolls come innermost first, with their places and fields", () => {
  const { rolls, rest } = inlineRollsIn(withoutCalls(text));
  expect(rolls).toEqual([
    { expression: "____", offset: text.indexOf("@{a}"), isNested: true, field: "r" },
    { expression: " {1d6,1d8}kh1___ + ________ ", offset: 38, isNested: false, field: "r" },
  ]);
  expect([rest.length, /[[\]]/.test(rest)]).toEqual([text.length, false]);
});

test.each([
  ["1d100 vs 40", "vs 40"],
  ["1d20 + word + 2", "+ word + 2"],
  ["1d6[fire])", ""],
])("after the dice of %s, %j is ignored", (expression, ignored) => {
  expect(parseDice(expression, true, { dropsBrokenTerms: true }).ignored).toBe(ignored);
});
