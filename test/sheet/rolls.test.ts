import fc from "fast-check";
import { expect, test } from "vitest";
import { openBuilt } from "../support/editions.ts";
import { fullCharacter } from "../support/full-character.ts";
import { seeded } from "../support/game.ts";
import { callsDuring, importText } from "../support/play.ts";

async function openFull(options) {
  const sheet = await openBuilt(options);
  await importText(sheet, fullCharacter);
  return sheet;
}

async function roll(sheet, name, faces = [0, 0, 0, 0], from = sheet) {
  sheet.scriptDice(...faces);
  await from.click(name);
  return sheet.chat.at(-1);
}

test("a skill roll adds the total and the modifier, with no worker", async () => {
  const sheet = await openFull();
  await sheet.set("modifier", "-2");
  expect(await callsDuring(sheet, () => roll(sheet, "finesse", [1, 1, 0, -1]))).toEqual([]);
  expect(sheet.chat).toMatchObject([
    { text: "Isaura Vell Finesse 4 Superb", whisper: null, rolls: [{ total: 4, dice: [1, 1, 0, -1] }] },
  ]);
});

test.each([
  [0, [-1, -1, -1, -1], "-4 Terrible"],
  [0, [-1, 0, 0, 0], "-1 Terrible"],
  [0, [0, 0, 0, 0], "0 Poor"],
  [7, [0, 0, 0, 0], "7 Mythic"],
  [8, [0, 0, 0, 0], "8 Perfect"],
  [8, [1, 1, 1, 1], "12 Perfect"],
])("Lore %i with %j shows %s", async (lore, faces, result) => {
  const sheet = await openBuilt({ attrs: { lore, character_name: "A" } });
  expect((await roll(sheet, "lore", faces)).text).toBe(`A Lore ${result}`);
});

test("gear rolls its skill, and shows its damage with power and its orbs", async () => {
  const sheet = await openFull();
  const { text } = await roll(sheet, "use", [0, 0, 0, 1], sheet.rows("gear")[0]);
  expect(text).toBe("Isaura Vell Ashwood glaive 6 Legendary Skill Finesse Damage 3 Orbs Gale's Eye");
});

test("every roll works on a new character and in untouched rows, and shows a 0", async () => {
  const sheet = await openBuilt({ attrs: { character_name: "A" } });
  expect((await roll(sheet, "defend")).text).toBe("A Defend 0 Poor Skill Finesse Guard 0");
  expect((await roll(sheet, "use", undefined, await sheet.addRow("gear"))).text).toBe(
    "A Unnamed gear 0 Poor Skill Might Damage 0",
  );
  expect((await roll(sheet, "show", [], await sheet.addRow("extras"))).text).toBe("A Unnamed extra");
  expect((await roll(sheet, "show", [], await sheet.addRow("orbs"))).text).toMatch(
    /^A Pure Fire Pure Fire \(1:0:0:0\), level 1\sPower \+2$/,
  );
  expect((await roll(sheet, "memory_score", [])).text).toBe("A Reversal No board cleared yet.");
});

test("initiative adds speed, needs no token, and has a button for the turn order", async () => {
  const alone = await openFull({ tokenSelected: false });
  expect((await roll(alone, "initiative")).text).toBe("Isaura Vell Initiative 6 Skill Wits Speed 4");
  const sheet = await openFull();
  await roll(sheet, "initiative_tracker", [1, 0, 0, 0]);
  expect(sheet.turnOrder).toEqual([{ name: "Isaura Vell", total: 7 }]);
});

test("a roll whispers, or asks", async () => {
  const sheet = await openBuilt({ attrs: { whisper: "always", modifier: "ask" }, answers: { Modifier: "-3" } });
  expect(await roll(sheet, "might")).toMatchObject({ whisper: "gm", rolls: [{ total: -3 }] });
  await sheet.set("whisper", "ask");
  expect((await roll(sheet, "might")).whisper).toBe(null);
  sheet.answer("Who sees it", "Only the GM");
  expect((await roll(sheet, "might")).whisper).toBe("gm");
});

test("macros call the rolls by name", async () => {
  const sheet = await openFull({ dice: Array(8).fill(0) });
  await sheet.send("%{Isaura Vell|might}");
  await sheet.send("%{Isaura Vell|repeating_gear_$1_use}");
  expect(sheet.chat.map(({ rolls }) => rolls[0].total)).toEqual([2, 1]);
});

test.each([1, 2])("player text reaches chat as text, with %i decoding passes", async (entityDecodingPasses) => {
  const sheet = await openBuilt({ quirks: { entityDecodingPasses }, macros: { m: "[[1d6]]" } });
  const trait = await sheet.addRow("traits");
  const pieces = [
    "}}",
    "[[1d100]]",
    "@{xp}",
    "?{x}",
    "%{a|b}",
    "#m",
    "&{tracker}",
    "^{k}",
    "$[[0]]",
    "**b**",
    "``c``",
    "[a](b)",
    "<b>",
    "}",
    "=",
    "\\",
    " ",
    "é😀",
  ];
  const hazard = fc
    .array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 6 })
    .map((list) => `x${list.join("")}`.trim().replace(/ +/g, " "));
  const property = fc.asyncProperty(hazard, async (text) => {
    await sheet.set("character_name", text);
    await trait.set("name", text);
    await trait.set("text", `${text}\n/w gm ${text}`);
    sheet.chat.length = 0;
    await trait.click("show");
    expect(sheet.chat).toMatchObject([{ rolls: [], whisper: null }]);
    expect(sheet.chat[0].text.replace(/\s/g, " ")).toBe(`${text} ${text} ${text} /w gm ${text}`);
  });
  await fc.assert(property, { ...seeded, numRuns: 40, examples: [["}} [[1d100]] @{xp} ?{x} %{a|b} #m"]] });
  expect(sheet.queries).toEqual([]);
});
