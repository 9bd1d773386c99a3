import { expect, onTestFinished, test } from "vitest";
import { loadSheet } from "../../src/harness/load-sheet.ts";
import { meantAttribute, namesLike } from "../../src/play/panels/attribute-name.ts";
import { readPastedAttributes } from "../../src/play/panels/pasted-json.ts";
import { gear, inputs } from "../harness/support.ts";

async function openHero() {
  const attrs = { "repeating_gear_-A_item": "ax", "repeating_gear_-B_item": "bow", _reporder_repeating_gear: "-B,-A" };
  const { sheet, host, character } = await loadSheet({ html: inputs("hp", "attr_odd") + gear, attrs });
  onTestFinished(() => sheet.close());
  return { host, character };
}

async function meant(typed) {
  const { host, character } = await openHero();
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

const [ax, bow] = ["repeating_gear_-A_item", "repeating_gear_-B_item"];

test.each([
  [
    ["hp", " @{HP} ", "attr_hp", "@{h", "@{selected|hp}", "change:hp", "hp|current"],
    ["hp", "hp_max"],
  ],
  [["hp|max", "@{hp|max}", "@{Ada|hp|max}", "@{hp|m", "@{hp|"], ["hp_max"]],
  [["attr_odd"], ["attr_odd"]],
  [
    ["attr_item", "@{repeating_gear_item}", "change:repeating_gear:item", "remove:repeating_gear"],
    [ax, bow],
  ],
  [["@{repeating_gear_$0_item}", "repeating_gear_$0", "repeating_gear_-b_item"], [bow]],
  [["@{mp}", "repeating_gear_$2_item"], []],
])("the filters %j find %j", async (filters, found) => {
  const { character } = await openHero();
  for (const typed of filters) {
    expect(["hp", "hp_max", "attr_odd", ax, bow].filter(namesLike(typed, character)), typed).toEqual(found);
  }
});

test("pasted attributes become text, and anything else is refused with its cause", () => {
  expect(readPastedAttributes('\uFEFF {\r\n"hp": 7, "name": "Ada" }\n')).toEqual({ hp: "7", name: "Ada" });
  expect(() => readPastedAttributes('{ "hp": ')).toThrow("not JSON");
  expect(() => readPastedAttributes("[]")).toThrow("not a set of attributes");
  expect(() => readPastedAttributes('{ "repeating_gear": [] }')).toThrow('"repeating_gear" holds neither');
});
