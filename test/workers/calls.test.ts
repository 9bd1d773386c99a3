// How a roll button and a macro reach the worker.
import { expect, test } from "vitest";
import { declare } from "../../src/engine/whole.ts";
import { orbGame } from "../../src/workers/index.ts";
import { asIsaura } from "../support/cards.ts";
import { inEveryEdition, openBuilt } from "../support/editions.ts";
import { game } from "../support/game.ts";

const CALLS = declare(orbGame, { data: game, say: String })
  .rolls.filter(({ name }) => !name.endsWith("-gm"))
  .map(({ name, section }) => (section ? `repeating_${section.name}_$0_${name}` : name));

inEveryEdition((open) => {
  test("every roll has a call that whispers the same card, and asks nobody", async () => {
    const sheet = await asIsaura(await open({ dice: Array(200).fill(0) }));
    const cardOf = async (call) => {
      sheet.chat.length = 0;
      await sheet.send(`%{Isaura Vell|${call}}`);
      return sheet.chat.map(({ whisper, text }) => ({ call: call.replace(/-gm$/, ""), whisper, text }));
    };
    const expected = [];
    for (const call of CALLS) expected.push({ ...(await cardOf(call))[0], whisper: "gm" });
    await sheet.set("whisper", "ask");
    for (const [place, call] of CALLS.entries()) expect(await cardOf(`${call}-gm`)).toEqual([expected[place]]);
    expect([expected.every(({ text }) => text.startsWith("Isaura Vell ")), sheet.queries]).toEqual([true, []]);
  });
});

test("where calls do not nest, a copy rolls as itself once it is opened, in old rows and new", async () => {
  const original = await asIsaura(await openBuilt({ quirks: { abilityCallsNest: false } }));
  const copy = await original.openCharacter({ attrs: { ...original.attrs(), character_name: "Copy" } });
  await copy.addRow("gear", { name: "Sling" });
  await copy.click("might");
  for (const row of copy.rows("gear")) await row.click("use");
  expect(copy.chat.map(({ text }) => text.split(" ", 2).join(" "))).toEqual([
    "Copy Might",
    "Copy Ashwood",
    "Copy Smith's",
    "Copy Sling",
  ]);
});
