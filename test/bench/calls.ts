// Counts what each tool's d20 sheet asks of Roll20. Both play the same evening in the same harness.
import assert from "node:assert/strict";
import { openSheet } from "../../src/harness/index.ts";
import { readMarkup } from "../../src/roll20/markup/index.ts";
import { printTable } from "./timing.ts";

const HERO = { calling: "mage", level: 4, xp: 10_000, dexterity: 14, intelligence: 16, hp: 3, hit_dice: 2, slots_1: 2 };
const ROWS = {
  weapons: [3, { name: "Staff", die: 6, magic: 1 }],
  pack: [20, { name: "Candle", count: 2, weight: 1 }],
  spells: [10, { name: "Marsh Light", circle: 1, effect: "A pale flame." }],
};

/** K-scaffold spells an action with hyphens. */
const press = (sheet, name) => sheet.click(sheet.get("sheet_version") ? name.replaceAll("_", "-") : name);

const ACTIONS = {
  "open the sheet": (sheet) => sheet.reopen(),
  "edit the notes": (sheet) => sheet.set("notes", "Owes the ferryman."),
  "edit hit points": (sheet) => sheet.set("hp", 2),
  "edit the armour": (sheet) => sheet.set("armour", 2),
  "edit an ability": (sheet) => sheet.set("strength", 14),
  "train a skill": (sheet) => sheet.set("stealth_trained", true),
  "change the odds": (sheet) => sheet.set("odds", "favoured"),
  "change calling": (sheet) => sheet.set("calling", "seer"),
  "edit a weapon": (sheet) => sheet.rows("weapons")[0].set("magic", 2),
  "edit an item": (sheet) => sheet.rows("pack")[0].set("weight", 40),
  "delete an item": (sheet) => sheet.rows("pack")[0].remove(),
  "roll a skill": (sheet) => sheet.click("stealth"),
  "attack with a weapon": (sheet) => sheet.rows("weapons")[0].click("attack"),
  "use an item": (sheet) => sheet.rows("pack")[0].click("use"),
  "cast a spell": (sheet) => sheet.rows("spells")[0].click("cast"),
  "level up": (sheet) => press(sheet, "level_up"),
  "take a short rest": (sheet) => press(sheet, "short_rest"),
  "take a long rest": (sheet) => press(sheet, "long_rest"),
  "drop an item": (sheet) => sheet.drop({ name: "Rope", data: { Category: "Items", Weight: "10 lb." } }),
};

const COMPARED = "level training hp hp_max hit_dice defence load speed spell_save slots_1 slots_3_max stealth_bonus";

/** What a player sees, on which the two sheets must agree. */
const resultsOf = (sheet) => ({
  ...Object.fromEntries(COMPARED.split(" ").map((name) => [name, sheet.get(name)])),
  toHit: sheet.rows("weapons").map((row) => row.get("to_hit")),
  rolls: sheet.chat.map(({ rolls }) => rolls.map(({ total }) => total)),
});

async function openHero(files) {
  const sheet = await openSheet({ ...files, seed: 1 });
  for (const [name, value] of Object.entries(HERO)) await sheet.set(name, value);
  for (const [section, [count, values]] of Object.entries(ROWS)) {
    for (let row = 0; row < count; row++) await sheet.addRow(section, values);
  }
  return sheet;
}

async function costOf(sheet, action) {
  sheet.calls.length = 0;
  await action(sheet);
  const named = (name) => sheet.calls.filter((call) => call.name === name).map(({ args }) => args[0]);
  return [sheet.calls.length, named("getAttrs").flat().length, named("setAttrs").flatMap(Object.keys).length];
}

/** Each of `files` is what `openSheet` takes. */
export async function benchCalls(files, peerFiles, peerName) {
  const [ours, peer] = [await openHero(files), await openHero(peerFiles)];
  const rows = [];
  for (const [what, action] of Object.entries(ACTIONS)) {
    rows.push([what, (await costOf(peer, action)).join(", "), (await costOf(ours, action)).join(", ")]);
    assert.deepEqual({ [what]: resultsOf(ours) }, { [what]: resultsOf(peer) });
  }
  ours.close();
  peer.close();
  printTable(["calls, reads, writes", peerName, "Orbwright"], rows);
}

export function benchSizes(sheets) {
  const sizeOf = ({ html }) =>
    Buffer.byteLength(
      readMarkup(html)
        .scripts.map(({ source }) => source)
        .join(""),
    );
  printTable(
    ["sheet", "script"],
    Object.entries(sheets).map(([name, files]) => [name, `${(sizeOf(files) / 1000).toFixed(1)} KB`]),
  );
}
