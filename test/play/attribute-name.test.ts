import { expect, onTestFinished, test } from "vitest";
import { loadSheet } from "../../src/harness/load-sheet.ts";
import { meantAttribute } from "../../src/play/panels/attribute-name.ts";
import { readPastedAttributes } from "../../src/play/panels/pasted-json.ts";
import { gear, inputs } from "../harness/support.ts";

async function meant(typed) {
  const attrs = { "repeating_gear_-A_item": "ax", "repeating_gear_-B_item": "bow", _reporder_repeating_gear: "-B,-A" };
  const { sheet, host, character } = await loadSheet({ html: inputs("hp", "attr_odd") + gear, attrs });
  onTestFinished(() => sheet.close());
  return meantAttribute(typed, character, host.layout);
}

test.each([
  [" hp ", "hp"],
  ["attr_hp", "hp"],
  ["@{hp}", "hp"],
  ["hp|max", "hp_max"],
  ["@{attr_hp|MAX}", "hp_max"],
  ["hp|current", "hp"],
  ["attr_odd", "attr_odd"],
  ["not on the sheet", "not on the sheet"],
  ["repeating_gear_$0_item", "repeating_gear_-B_item"],
  ["attr_repeating_gear_$1_unit_weight|max", "repeating_gear_-A_unit_weight_max"],
  ["repeating_gear_-New_item", "repeating_gear_-New_item"],
])("%j means %j", async (typed, name) => {
  expect(await meant(typed)).toBe(name);
});

test.each([
  ["Ada|hp", "is not the name"],
  ["attr_", "is not the name"],
  [" ", "is not the name"],
  ["character_id", "cannot be changed"],
  ["repeating_gear_$2_item", '"gear" has 2 rows'],
  ["repeating_gear_$X_item", "There is no row $X"],
  ["repeating_gear_item", "names no row"],
  ["repeating_gear_unit_weight", "names no row"],
  ["repeating_gaer_$0_item", 'no section "repeating_gaer"'],
])("%j is refused: %s", async (typed, cause) => {
  await expect(meant(typed)).rejects.toThrow(cause);
});

test("pasted attributes become text, and anything else is refused with its cause", () => {
  expect(readPastedAttributes('\uFEFF {\r\n"hp": 7, "name": "Ada" }\n')).toEqual({ hp: "7", name: "Ada" });
  expect(() => readPastedAttributes('{ "hp": ')).toThrow("not JSON");
  expect(() => readPastedAttributes("[]")).toThrow("not a set of attributes");
  expect(() => readPastedAttributes('{ "repeating_gear": [] }')).toThrow('"repeating_gear" holds neither');
});
