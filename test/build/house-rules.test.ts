import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { standard } from "../../build/game/home.ts";
import { loadGame } from "../../build/game/load.ts";
import { Overlay } from "../../build/project/overlay.ts";
import { checkSheet } from "../../src/check/index.ts";
import { openBuilt } from "../support/editions.ts";
import { fullCharacter } from "../support/full-character.ts";
import { clickTimes, expectSettled, expectValues, exported, importText, wield } from "../support/play.ts";
import { built, project } from "../support/project.ts";

const otherGame = readFileSync(new URL("fixtures/format-1-game.json", import.meta.url), "utf8");
let building: ReturnType<typeof built> | undefined;
const builtOtherGame = () => (building ??= built({ "game.json": otherGame }));
const textsOf = (sheet, selector) =>
  [...sheet.document.querySelectorAll(selector)].map(({ textContent }) => textContent.trim());

test("a seventh skill, a fourth track and a recipe need only game.json", async () => {
  const { html, warnings } = await built({
    "game.json": {
      ladder: { Fair: { label: "Decent" } },
      skills: { sailing: { label: "Sailing" } },
      tracks: { magic: { prefix: "mp", top: 8, grant: "spell_slots", grantLabel: "Spells" } },
      recipes: { tide: { label: "Tide", ratio: "0:0:1:3", gives: { sailing: 1 } } },
    },
  });
  expect(warnings).toEqual([
    expect.stringMatching(/game.json:\d+: tracks.magic.label: There is none, so the sheet shows "Magic"/),
  ]);
  const sheet = await openBuilt({ html, dice: [0, 0, 0, 0] });
  await sheet.click("end_chapter");
  await sheet.click("advance_magic");
  expectValues(sheet, {
    magic_rank: "Fair",
    mp_poor_0: 1,
    spell_slots: 1,
    notice: "Magic reached Decent! Spells: +1, now 1.",
  });
  await wield(sheet, [0, 0, 1, 3]);
  await sheet.click("sailing");
  expect(sheet.chat.at(-1).text).toMatch(/Sailing 1 Decent Dice 0 \(0 0 0 0\) Skill Sailing 0 Gear \+1 from Tide$/);
  expect(sheet.document.querySelectorAll(".no-click")).toHaveLength(51 + 36);
  expect(textsOf(sheet, ".ow-recipes h3").at(-1)).toBe("Tide 0:0:1:3");
  expect(await exported(sheet)).toMatchObject({ sailing: "0", magic_advances: "1" });
});

test("a very different game is built and played from data alone", async () => {
  const { html, css, manifest, warnings } = await builtOtherGame();
  expect([warnings, await checkSheet({ html, css, manifest })]).toEqual([[], []]);
  const sheet = await openBuilt({ html, attrs: { xp: 3, question_storm: 1, grit: 1 }, dice: [6, 1] });
  await sheet.click("end_chapter");
  await clickTimes(sheet, "advance_renown", 4);
  expectValues(sheet, { renown_rank: "Master", crew: 25, xp: 0, health: 10, rn_salted_1: 1 });
  await wield(sheet, [0, 1, 0, 1]);
  await wield(sheet, [0, 0, 1, 0]);
  expectValues(sheet, { luck: 3, grit_total: 2, power: 2, wield_warning: "You wield 2 orbs, and the limit is 1." });
  await sheet.click("defend");
  expect(sheet.chat.at(-1).text).toMatch(/Defend 7 Master Dice \+5 Skill Grit \+1 Gear \+1 from .* Guard 0 /);
  expect(textsOf(sheet, "h1, .ow-grid-heading")).toEqual(["Salt & Cinder", "Ranks", "Old salt", "End"]);
  await sheet.set("memory_size", 60);
  await sheet.click("memory_card_59");
  expect(sheet.get("memory_face_59")).not.toBe("");
  await expectSettled(sheet);
});

test("a played character opens under changed rules, and loses nothing by it", async () => {
  const original = await openBuilt();
  await importText(original, fullCharacter);
  await original.click("advance_skill");
  const before = await exported(original);

  const changed = await openBuilt({ html: (await builtOtherGame()).html, attrs: original.attrs() });
  expect(changed.rows("gear")[0].get("problem")).toBe('This game has no skill "finesse". Choose another.');
  await changed.rows("gear")[0].click("use");
  await expectSettled(changed);
  expect(await exported(await openBuilt({ attrs: changed.attrs() }))).toEqual(before);
});

test.each([
  ["baked in", built],
  ["translated", (files) => built(files, { i18n: true })],
])("a GM's text stays text in the HTML, the script and chat, %s", async (_, build) => {
  const label = '</script><rolltemplate><b>"&amp; }} {{x}} [[1d6]] @{xp} ?{q} #{js} $& *a* \\ 😀';
  const game = {
    name: label,
    skills: { might: { label } },
    ladder: { Poor: { label } },
    recipes: { iron: { label, flavour: label } },
  };
  const { html, translation, findings } = await build({ "game.json": game });
  expect(findings).toEqual([]);
  const sheet = await openBuilt({ html, translation, attrs: { character_name: "A" }, dice: [0, 0, 0, 0] });
  expect(textsOf(sheet, "h1, .ow-skill:first-child button, .ow-recipes li:nth-child(9) .ow-flavour")).toEqual([
    label,
    label,
    label,
  ]);
  expect(sheet.document.querySelector("select[name=attr_might]").getAttribute("aria-label")).toBe(label);
  expect(sheet.document.querySelector("b")).toBeNull();
  expect((await wield(sheet, [1, 4, 0, 1])).orb.get("title")).toBe(label);
  await sheet.click("might");
  expect(sheet.chat).toMatchObject([
    {
      text: `A ${label} 0 ${label} Dice 0 (0 0 0 0) Skill ${label} 0`,
      rolls: [{ key: "roll", total: 0 }, { key: "key" }],
    },
  ]);
});

test("a GM's templates and styles replace ours file by file", async () => {
  const { html, css } = await built({
    "parts/house.pug": '+panel("ui-motto")\n  +show("speed")(class="mine")',
    "parts/settings.pug": "",
    "style/_house.scss": "#orbwright .mine { color: teal; }",
    "lang/en.json": { "ui-motto": "Motto" },
  });
  expect(css).toMatch(/\.mine \{\s+color: teal;\s+\}\n$/);
  const sheet = await openBuilt({ html });
  expect([textsOf(sheet, ".mine"), sheet.document.querySelector(".ow-corrections")]).toEqual([["0"], null]);
  await sheet.click("end_chapter");
  expect(sheet.document.querySelector("input[type=hidden][name=attr_chapter]").value).toBe("1");
});

test.each([1, 2])("the game.json of release %i loads with no warning", (release) => {
  const dir = project({ "game.json": readFileSync(`test/fixtures/release-${release}/game.json`) });
  const { game, warnings } = loadGame(new Overlay(dir, standard.folder));
  expect([warnings, game.skills.length, game.recipes.length]).toEqual([[], 6, 12]);
});
