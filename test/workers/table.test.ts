import { expect, test } from "vitest";
import { createButtons } from "../../src/workers/actions/index.ts";
import { facesOf } from "../../src/workers/board.ts";
import { createTable } from "../../src/workers/table.ts";
import { tinyGame as game } from "../support/tiny-game.ts";

const names = (fields) => fields.map(({ name }) => name);
const values = ({ options }) => options.map(({ value }) => value);
const fieldNamed = (name) => createTable(game).fields.find((field) => field.name === name);

test.each([
  [
    "a track",
    /^(art_|ap_|works)/,
    "art_advances art_level art_overflow art_rank art_rank_label art_progress works ap_plain_0 ap_able_0 ap_able_1 art_advances_problem",
  ],
  ["a skill", /^sail/, "sail sail_bonus sail_source sail_total sail_problem"],
  ["a stat", /^power/, "power power_source"],
  ["a question", /^question/, "question_won"],
  ["an achievement", /^achievement/, "achievement_first achievement_first_paid"],
])("%s in the game's data gives its attributes", (_, pattern, expected) => {
  expect(names(createTable(game).fields).filter((name) => pattern.test(name))).toEqual(expected.split(" "));
});

test("only what a player enters is an input, and only a typed number can have a problem", () => {
  const { inputs, problems, orbs } = createTable(game);
  expect(names(inputs).filter((name) => /^(art|ap|sail|import)/.test(name))).toEqual([
    "import_unknown_keys",
    "art_advances",
    "sail",
  ]);
  expect(problems.map(({ field }) => field.name).join(" ")).toBe(
    "health xp chapter free_advances art_advances sail forge_level",
  );
  expect(names(orbs.inputs).join(" ")).toBe("name fire earth wind water selected gear unknown_keys");
});

test("a select offers the game's own ranks, each with its words", () => {
  expect(fieldNamed("art_rank").options).toEqual([
    { value: "Plain", label: { key: "rank-plain" } },
    { value: "Able", label: { key: "rank-able" } },
    { value: "Deft", label: { key: "rank-deft" } },
  ]);
  expect(values(fieldNamed("sail"))).toEqual(["0", "1", "2"]);
  expect(fieldNamed("sail").options[1].label).toEqual({
    key: "ui-rank-option",
    vars: { rank: { key: "rank-able" }, value: "+1" },
  });
});

test("the modifier runs from +3 to -3, or asks", () => {
  const modifier = fieldNamed("modifier");
  expect(values(modifier)).toEqual(["3", "2", "1", "0", "-1", "-2", "-3", "ask"]);
  expect(modifier.options.map(({ label }) => label)).toEqual([
    "+3",
    "+2",
    "+1",
    "0",
    "-1",
    "-2",
    "-3",
    { key: "ui-option-ask" },
  ]);
});

test.each([
  ["xp", "field-xp"],
  ["notes", "ui-field-notes"],
  ["art_rank", "ui-field-rank"],
  ["question_won", "question-won"],
  ["achievement_first", "achievement-first"],
  ["achievement_first_paid", "achievement-first"],
])("%s is labelled by the key %s", (name, key) => {
  expect(fieldNamed(name).label.key).toBe(key);
});

test("a box is clear when it is blank, 0 or false, and ticked by anything else", () => {
  expect(["", "0", "false", "1", "on"].map(fieldNamed("advancing").decode)).toEqual([false, false, false, true, true]);
});

test("each track and each card gets a button", () => {
  const buttons = names(createButtons({ game, table: createTable(game), migrations: [] }));
  expect(buttons.filter((name) => /^(advance_|memory_card)/.test(name))).toEqual([
    "advance_art",
    "memory_card_0",
    "memory_card_1",
  ]);
});

test("card faces are the elements, the recipes, and then other ratios in lowest terms", () => {
  const faces = facesOf(game);
  const ratios = faces.map(({ ratio }) => ratio.join(""));
  expect(ratios.slice(0, 9).join(" ")).toBe("1000 0100 0010 0001 1002 1010 0101 1100 2100");
  expect(new Set(ratios).size).toBe(faces.length);
  expect([faces[0].label, faces[4].label, faces[8].label]).toEqual([
    [{ key: "element-fire" }],
    { key: "recipe-steam" },
    "2:1:0:0",
  ]);
});
