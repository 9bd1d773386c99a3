import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { loadGame } from "../../build/game/load.ts";
import { Overlay } from "../../build/project/overlay.ts";
import { blockWith } from "../support/docs.ts";
import { game } from "../support/game.ts";
import { project } from "../support/project.ts";

const load = (content) => loadGame(new Overlay(project({ "game.json": content }), "sheet")).game;

function mistakesIn(content) {
  try {
    load(content);
  } catch (error) {
    return error.faults.map(({ line, cause }) => `${line} ${cause}`);
  }
  return [];
}

test("a GM's file lies over ours key by key, and null removes", () => {
  const changed = load({
    advancePrice: 3,
    skills: { sailing: {}, lore: null },
    recipes: { grove: { gives: { lore: null, sailing: 1 } } },
  });
  expect(changed).toMatchObject({
    advancePrice: 3,
    dice: "4dF",
    skills: ["might", "finesse", "wits", "presence", "craft", "sailing"],
  });
  expect(changed.recipes[5]).toEqual({
    id: "grove",
    ratio: [0, 2, 0, 3],
    gives: [
      { to: "vigour", amount: 2 },
      { to: "sailing", amount: 1 },
    ],
  });
});

test('with "replace", a list in the file is the whole list', () => {
  expect(load({ overlay: "replace", questions: { fun: {} } })).toEqual({ ...game, questions: ["fun"] });
});

test("a byte-order mark, CRLF, comments and trailing commas are accepted", () => {
  expect(
    load('\uFEFF// Ours\r\n{\r\n  /* cheap */ "advancePrice": 2,\r\n  "memorySizes": [12, 4,],\r\n}\r\n'),
  ).toMatchObject({ advancePrice: 2, memorySizes: [4, 12] });
});

test("a game.json of format 1 loads whole", () => {
  // Every release must load this. Never edit or regenerate it.
  const loaded = load(readFileSync(new URL("fixtures/format-1-game.json", import.meta.url), "utf8"));
  expect(loaded).toMatchObject({
    dice: "1d6-1d6",
    skills: ["grit", "guile", "medieval_law"],
    advancePrice: 2,
    startingSkill: 2,
    strikeSkill: "grit",
    foes: game.foes,
    feeds: ["luck", "guard", "power", "vigour"],
  });
});

test("the manual's game.json adds what it says", () => {
  const { dice, skills, tracks, recipes, foes } = load(blockWith("docs/house-rules.md", '"sailing"'));
  const added = [tracks, recipes, foes].map((list) => list.at(-1).id);
  expect([dice, skills.at(-1), ...added]).toEqual(["1d6-1d6", "sailing", "magic", "tide", "eel"]);
});

const wolf = { initiative: 3, attack: 2, defence: -1, damage: 1, guard: 0, health: 4 };

test("a GM adds, changes and removes foes", () => {
  const { foes } = load({
    foes: { cutpurse: null, renegade: null, hound: { health: 7 }, wolf: { label: "Wolf", ...wolf } },
  });
  expect(foes).toEqual([{ ...game.foes[1], health: 7 }, game.foes[2], { id: "wolf", ...wolf }]);
  expect(load({ foes: null }).foes).toEqual([]);
  expect(load({ overlay: "replace", foes: { wolf } }).foes).toEqual([{ id: "wolf", ...wolf }]);
});

test("an unarmed strike uses the skill named, or might, or else the first skill", () => {
  const noMight = { skills: { might: null, brawn: {} }, recipes: { magma: { gives: { might: null } } } };
  const files = [{}, { strikeSkill: "craft" }, noMight, { ...noMight, strikeSkill: "brawn" }];
  expect(files.map((file) => load(file).strikeSkill)).toEqual(["might", "craft", "finesse", "brawn"]);
});

test.each([
  [{ skills: { strike: {} } }, 'skills.strike: It takes the name of the button "strike"', "ow_strike"],
  [{ skills: { menu: {}, ow_menu: {} } }, 'skills.menu: It takes the name of the button "menu"', "ow_ow_menu"],
  [{ skills: { foe_hound: {} } }, 'skills.foe_hound: It takes the name of the button "foe_hound"', "ow_foe_hound"],
  [{ skills: { role: {} } }, 'skills.role: It takes the name of the attribute "role"', "ow_role"],
  [
    { stats: { foe_guard: {}, menu: {} } },
    'stats.foe_guard: It takes the name of the attribute "foe_guard"',
    "ow_foe_guard",
  ],
  [
    { tracks: { trait: { grant: "last_roll" } } },
    'tracks.trait.grant: It takes the name of the attribute "last_roll"',
    "ow_last_roll",
  ],
])("%j keeps its name, and the sheet's gives way", (content, warning, instead) => {
  expect(loadGame(new Overlay(project({ "game.json": content }), "sheet")).warnings).toEqual([
    expect.stringContaining(`${warning}, so the sheet calls its own "${instead}".`),
  ]);
});

test("mistakes of every kind are refused together, each with its line, path and remedy", () => {
  const text = `{
    "advancePrise": 4,
    "statCap": "5",
    "skills": {
      "xp": {},
      "Sea Lore": {},
      "sailing": { "lable": "Sailing" }
    },
    "recipes": {
      "fog": { "ratio": "0:0:2:4", "gives": { "sped": 1 } },
      "ash": { "gives": {} }
    },
    "statCap": 4.5
  }`;
  expect(mistakesIn(text)).toEqual([
    '2 advancePrise: This key is unknown. Did you mean "advancePrice"?',
    "3 statCap: Write a whole number from 0 to 99, without quotes.",
    '5 skills.xp: It makes the attribute "xp", a name that is already taken. Change its key; its "label" can stay.',
    expect.stringMatching(/^6 skills.Sea Lore: It becomes an attribute name, so use only a to z/),
    '7 skills.sailing.lable: This key is unknown. Did you mean "label"?',
    '10 recipes.fog.ratio: "mist" already has the ratio 0:0:1:2. Change one of the two.',
    expect.stringMatching(/^10 recipes.fog.gives.sped: There is no stat or skill "sped". Did you mean "speed"\?/),
    "11 recipes.ash.ratio: This key is missing. Add it.",
    "13 statCap: It is given twice. Remove one.",
  ]);
});

test.each([
  ['{\n"dice": "4dF"\n"name": "x"}', /^3 This file cannot be read: it is not valid JSON \(comma expected at .*name/],
  ["[]", /Expected one object/],
  ["", /it is empty/],
  [{ format: 2, novelty: 1 }, /format: This file is format 2.*Update Orbwright/],
  [{ name: "Salt\0" }, /name: It holds an invisible control character/],
  [{ dice: "4dQ" }, /dice: .*"4dF"/],
  [{ dice: "1d6]] @{xp}" }, /dice: /],
  [{ dice: "1d6[fire]" }, /dice: It may hold only dice/],
  [{ skills: ["might"] }, /skills: Write an object/],
  [{ skills: { repeating: {} } }, /skills.repeating: Roll20 gives/],
  [{ skills: { mana_max: {} } }, /skills.mana_max: Roll20 gives/],
  [{ skills: { constructor: {} } }, /skills.constructor: JavaScript reserves/],
  [{ skills: { defend: {} } }, /skills.defend: It makes the button "defend"/],
  [{ skills: { undo: {} } }, /skills.undo: It makes the button "undo"/],
  [{ skills: { character_id: {} } }, /skills.character_id: It makes the attribute/],
  [{ stats: { might_total: {} } }, /stats.might_total: It makes the attribute/],
  [
    { tracks: { magic: { prefix: "sp", top: 2, grant: "spells" } } },
    /tracks.magic: It makes the attribute "sp_poor_0"/,
  ],
  [{ tracks: { trait: { top: 9 } } }, /tracks.trait.top: The ladder ends at 8/],
  [{ tracks: { skill: null, trait: null, extras: null } }, /tracks: Keep from 1 to 12/],
  [{ ladder: { Good: null } }, /ladder.Great.value: .*write 2 after "Fair"/],
  [{ ladder: { GOOD: { value: 9 } } }, /ladder.GOOD: It differs from "Good" only in case/],
  [{ stats: { vigour: { label: 3 } } }, /stats.vigour.label: Write text/],
  [{ elements: { fire: { stat: "heat" } } }, /elements.fire.stat: There is no stat "heat"/],
  [{ defendSkill: "dodge" }, /defendSkill: There is no skill "dodge". Choose from: might, finesse/],
  [{ strikeSkill: "mihgt" }, /strikeSkill: There is no skill "mihgt". Did you mean "might"/],
  [{ skills: { xp: {} }, defendSkill: "xp" }, /skills.xp: It makes the attribute "xp/],
  [{ foes: ["wolf"] }, /foes: Write an object/],
  [{ foes: { hound: { health: 0 } } }, /foes.hound.health: Write a whole number from 1 to 999/],
  [{ foes: { hound: { attack: "2" } } }, /foes.hound.attack: Write a whole number from -20 to 99/],
  [{ foes: { hound: { defense: 2 } } }, /foes.hound.defense: This key is unknown. Did you mean "defence"/],
  [{ foes: { wolf: { ...wolf, guard: null } } }, /foes.wolf.guard: This key is missing/],
  [{ foes: { "Dire Wolf": wolf } }, /foes.Dire Wolf: It becomes an attribute name/],
  [{ foes: { attack: wolf } }, /foes.attack: It makes the button "foe_attack"/],
  [{ foes: { wolf }, skills: { foe_wolf: {} } }, /foes.wolf: It makes the button "foe_wolf"/],
  [{ startingSkill: "Grate" }, /startingSkill: There is no rank "Grate"/],
  [{ recipes: { iron: { ratio: "2:2:2:6" } } }, /recipes.iron.ratio: .*write "1:1:1:3"/],
  [{ recipes: { iron: { ratio: "1:2" } } }, /recipes.iron.ratio: Write four whole numbers/],
  [{ memorySizes: [12, 7] }, /memorySizes.1: Write an even number/],
  [{ memorySizes: [4] }, /memoryStart: There is no size in memorySizes of "12"/],
])("%j is refused", (content, mistake) => {
  expect(mistakesIn(content)).toEqual([expect.stringMatching(mistake)]);
});
