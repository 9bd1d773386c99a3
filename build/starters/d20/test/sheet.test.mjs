// Plays the built sheet in Orbwright's offline Roll20. `npm test` builds it first.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { openSheet } from "orbwright/harness";

const html = readFileSync(new URL("../dist/sheet.html", import.meta.url), "utf8");

/** @type {import("orbwright/harness").Sheet[]} */
const opened = [];
after(() => {
  for (const sheet of opened) sheet.close();
});

/** @param {Record<string, string | number>} attrs */
async function hero(attrs = {}) {
  const sheet = await openSheet({ html, attrs });
  opened.push(sheet);
  return sheet;
}

/** @param {import("orbwright/harness").Sheet} sheet */
const lastTotals = (sheet) => sheet.chat.at(-1)?.rolls.map(({ total }) => total);

test("a trained skill adds training to its ability", async () => {
  const sheet = await hero({ dexterity: 16, level: 5 });
  await sheet.set("stealth_trained", true);
  sheet.scriptDice(10);
  await sheet.click("stealth");
  assert.deepEqual(lastTotals(sheet), [16]);
});

test("favoured odds keep the better of two dice", async () => {
  const sheet = await hero({ strength: 8, odds: "favoured" });
  sheet.scriptDice(4, 17);
  await sheet.click("strength");
  assert.deepEqual(lastTotals(sheet), [16]);
});

test("initiative goes into the turn order", async () => {
  const sheet = await hero({ dexterity: 8 });
  sheet.scriptDice(12);
  await sheet.click("initiative");
  assert.deepEqual(
    sheet.turnOrder.map(({ total }) => total),
    [11],
  );
});

test("a free roll takes typed dice, and asks for a bonus", async () => {
  const sheet = await hero({ dice: "1d8+1" });
  sheet.scriptDice(5);
  sheet.answer("Bonus", "-2");
  await sheet.click("free");
  assert.deepEqual(lastTotals(sheet), [4]);
});

test("a level takes experience, and can be undone", async () => {
  const sheet = await hero({ xp: 900 });
  await sheet.click("level_up");
  assert.equal(sheet.get("notice"), "The next level takes 100 more experience.");
  await sheet.set("xp", 1000);
  await sheet.click("level_up");
  assert.deepEqual([sheet.get("level"), sheet.get("hp_max")], ["2", "16"]);
  await sheet.click("undo");
  assert.deepEqual([sheet.get("level"), sheet.get("hp_max")], ["1", "10"]);
});

test("a weapon rolls to hit and for damage", async () => {
  const sheet = await hero({ dexterity: 14 });
  const bow = await sheet.addRow("weapons", { name: "Bow", ability: "dexterity", die: 8, magic: 1 });
  sheet.scriptDice(11, 7);
  await bow.click("attack");
  assert.deepEqual(lastTotals(sheet), [16, 10]);
});

test("a heavy pack slows the hero", async () => {
  const sheet = await hero({ gold: 100 });
  const ore = await sheet.addRow("pack", { name: "Ore", count: 4, weight: "12,5" });
  assert.deepEqual([sheet.get("load"), sheet.get("speed")], ["52", "20"]);
  await ore.click("use");
  assert.deepEqual([sheet.get("load"), sheet.get("speed")], ["39.5", "30"]);
  await ore.set("weight", "heavy");
  assert.equal(sheet.get("pack_warning"), "Item 1: Weight must be a number from 0 to 9999.");
});

test("a spell spends a slot, and a long rest gives it back", async () => {
  const sheet = await hero({ calling: "mage", slots_1: 1 });
  const spell = await sheet.addRow("spells", { name: "Marsh Light", circle: 1 });
  await spell.click("cast");
  await spell.click("cast");
  assert.deepEqual([sheet.chat.length, sheet.get("notice")], [1, "You have no slot of circle 1."]);
  await sheet.click("long_rest");
  assert.equal(sheet.get("slots_1"), "2");
});

test("a short rest spends a hit die, and heals what it rolls", async () => {
  const sheet = await hero({ hp: 2, constitution: 12 });
  sheet.scriptDice(5);
  await sheet.click("short_rest");
  assert.deepEqual([sheet.get("hp"), sheet.get("hit_dice")], ["8", "0"]);
});

test("an item that is dropped twice is counted twice", async () => {
  const sheet = await hero();
  const rope = { name: "Rope", data: { Category: "Items", Weight: "10 lb." } };
  await sheet.drop(rope);
  await sheet.drop(rope);
  assert.deepEqual([sheet.rows("pack").map((row) => row.get("count")), sheet.get("load")], [["2"], "20"]);
});

test("an older character's silver becomes gold, once", async () => {
  const sheet = await hero({ silver: 125 });
  assert.equal(sheet.get("gold"), "12.5");
  await sheet.set("gold", 3);
  await sheet.reopen();
  assert.equal(sheet.get("gold"), "3");
});
