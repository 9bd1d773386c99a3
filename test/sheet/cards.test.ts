import fc from "fast-check";
import { expect, test } from "vitest";
import { asIsaura, EVEN, HOSTILE, roll, withDice } from "../support/cards.ts";
import { openBuilt } from "../support/editions.ts";
import { seeded } from "../support/game.ts";
import { addOrb, expectValues, namesIn } from "../support/play.ts";
import { built } from "../support/project.ts";

/** Roll20 itself breaks on these two in a character's name, and the sheet warns of them. */
const asName = (text) => text.replace(/[|}]/g, "!");
const NAME = asName(HOSTILE);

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
    await sheet.set("character_name", asName(text));
    await trait.set("name", text);
    await trait.set("text", `${text}\n/w gm ${text}`);
    sheet.chat.length = 0;
    await trait.click("show");
    expect(sheet.chat).toMatchObject([{ rolls: [], whisper: null }]);
    expect(sheet.chat[0].text.replace(/\s/g, " ")).toBe(`${asName(text)} ${text} ${text} /w gm ${text}`);
  });
  await fc.assert(property, { ...seeded, numRuns: 40, examples: [["}} [[1d100]] @{xp} ?{x} %{a|b} #m"]] });
  expect(sheet.queries).toEqual([]);
});

test.each([1, 2])("names stay text in every card and button, with %i decoding passes", async (entityDecodingPasses) => {
  const options = { quirks: { entityDecodingPasses }, macros: { m: "[[1d6]]" }, dice: Array(40).fill(0) };
  const hero = await openBuilt({ ...options, attrs: { character_name: NAME } });
  const foe = await hero.openCharacter({ attrs: { character_name: NAME, role: "foe" } });
  const [trait, extra, blade, stone] = ["trait", "extra", "gear", "orb"].map((kind) => `${kind} ${HOSTILE}`);
  await hero.addRow("traits", { name: trait });
  await hero.addRow("extras", { name: extra });
  const orb = await addOrb(hero, [2, 3, 0, 0], { name: stone, selected: 1 });
  const gear = await hero.addRow("gear", { name: blade, equipped: 1 });
  await gear.click("socket");

  for (const [action, ...names] of [
    [() => hero.click("menu"), blade],
    [() => hero.clickCard(blade), blade, `+1 from ${stone}`, `Orbs ${stone}`, trait, extra],
    [() => hero.clickCard(trait), `Trait +1 ${trait} Damage`],
    [() => hero.clickCard(extra), `Rerolled with ${extra}`],
    [() => foe.clickCard("Defend"), `Against ${NAME}: 2, damage 1`],
    [() => orb.click("award"), stone],
    [() => hero.clickCard("Take"), `Took ${stone}`],
    [() => hero.click("end_chapter")],
  ]) {
    const count = hero.chat.length;
    await action();
    const [card, ...more] = hero.chat.slice(count);
    expect([card.text.startsWith(NAME), more]).toEqual([true, []]);
    for (const name of names) expect(card.text).toContain(name);
    expect(card.rolls.filter(({ expression }) => /d100|d6/.test(expression))).toEqual([]);
  }
  expect([hero.queries, hero.turnOrder, namesIn(hero, "orbs"), foe.get("health")]).toEqual([
    [],
    [],
    [stone, stone],
    "3",
  ]);
});

test("the dice 1d6-1d6 roll, take a trait and are rerolled", async () => {
  const { html } = await built({ "game.json": { format: 1, dice: "1d6-1d6" } });
  const sheet = await asIsaura(await openBuilt({ html }));
  expect((await roll(sheet, "wits", [2, 5])).text).toContain("Wits -1 Terrible Dice -3 Skill Wits +2");
  await sheet.clickCard("Raised on a barge");
  const card = await withDice(sheet, [1, 1], () => sheet.clickCard("Grandmother's tongs"));
  expect(card.text).toContain("Wits 3 Great Dice 0 Skill Wits +2");
  expectValues(sheet, { last_roll: 3 });
});

test.each([{ fateFaces: "d3" }, { duplicateField: "first" }, { trackerTakes: "computed" }])(
  "with the quirk %j, a total and the turn order are right",
  async (quirks) => {
    const sheet = await asIsaura(await openBuilt({ quirks }));
    const { text } = await roll(sheet, "initiative_tracker", [...EVEN.slice(1), 1]);
    expect(text).toMatch(/Initiative 7 Dice \+1 (\(0 0 0 \+\) )?Skill/);
    expect([sheet.get("last_roll"), sheet.turnOrder[0].total]).toEqual(["7", 7]);
    await sheet.clickCard("Raised on a barge");
    expect(sheet.turnOrder.at(-1).total).toBe(8);
  },
);

test.each(["modifier", "whisper"])(
  "a cancelled question for the %s that is answered blank blocks nothing",
  async (name) => {
    const answers = { Modifier: null, "Who sees it": null };
    const sheet = await openBuilt({
      attrs: { [name]: "ask" },
      answers,
      quirks: { cancelledQuery: "blank" },
      strict: false,
    });
    await sheet.click("might");
    await sheet.click("end_chapter");
    expectValues(sheet, { chapter: 1 });
  },
);

test("Show and Reversal's score need only the HTML's defaults", async () => {
  const sheet = await openBuilt({ attrs: { character_name: "A" } });
  expect((await roll(sheet, "show", [], await sheet.addRow("extras"))).text).toBe("A Unnamed extra");
  expect((await roll(sheet, "show", [], await sheet.addRow("orbs"))).text).toMatch(
    /^A Pure Fire Pure Fire \(1:0:0:0\), level 1\sPower \+2$/,
  );
  expect((await roll(sheet, "memory_score", [])).text).toBe("A Reversal No board cleared yet.");
});
