// Turns a well-shaped game.json into the rules' Game, and finds the values that don't fit each other.
import { createCup } from "../../src/harness/dice/roll.ts";
import { didYouMean } from "../../src/harness/nearest.ts";
import { parseRatio } from "../../src/rules/crafting.ts";
import { ELEMENTS, type Game, type Rank, type Recipe } from "../../src/rules/game.ts";
import { findRank } from "../../src/rules/ladder.ts";
import { MAX_POINTS, readOrb, writeRatio } from "../../src/rules/orbs.ts";
import type { Path } from "../project/json-file.ts";
import type { GameFile } from "./schema.ts";
import type { Mistake } from "./shape.ts";

const MAX_TRACKS = 12;
export const FIXED_STATS = ["power", "guard", "speed", "vigour"];

type Complain = (path: Path, cause: string) => void;

function readLadder(file: GameFile, complain: Complain): Rank[] {
  const ladder = Object.entries(file.ladder).map(([id, { value }]) => ({ id, value }));
  ladder.sort((a, b) => a.value - b.value);
  ladder.forEach(({ id, value }, index) => {
    const below = ladder[index - 1];
    const twin = findRank(id, ladder.slice(0, index));
    if (twin) complain(["ladder", id], `It differs from "${twin.id}" only in case. Choose another key.`);
    if (below && value !== below.value + 1) {
      complain(
        ["ladder", id, "value"],
        `The ladder rises in steps of 1, so write ${below.value + 1} after "${below.id}".`,
      );
    }
  });
  if (!ladder.some(({ value }) => value === 0))
    complain(["ladder"], "Add a rank with the value 0, where skills start.");
  return ladder;
}

function readRecipes(file: GameFile, complain: Complain): Recipe[] {
  const recipes: Recipe[] = [];
  for (const [id, { ratio: written, gives }] of Object.entries(file.recipes)) {
    const { level, ratio, recipe: twin } = readOrb(parseRatio(written) ?? [], recipes);
    const path = ["recipes", id, "ratio"];
    if (level === 0) complain(path, `Write four whole numbers up to ${MAX_POINTS}, not all 0, as in "1:0:0:2".`);
    else if (twin) complain(path, `"${twin}" already has the ratio ${writeRatio(ratio)}. Change one of the two.`);
    else if (level > 1) complain(path, `A ratio is in lowest terms, so write "${writeRatio(ratio)}".`);
    recipes.push({ id, ratio, gives: Object.entries(gives).map(([to, amount]) => ({ to, amount })) });
  }
  return recipes;
}

function checkDice(dice: string, complain: Complain): void {
  let face = 0;
  try {
    // The faces take turns, so that rerolls and explosions end.
    createCup((sides) => (sides === "F" ? (face++ % 3) - 1 : (face++ % sides) + 1))(`${dice} + 0`);
    if (/[[\]@?%#&\n]|\{\{|\}\}/.test(dice)) throw new Error("It may hold only dice, numbers and arithmetic.");
  } catch (error) {
    complain(["dice"], `${(error as Error).message} Write dice such as "4dF" or "1d6-1d6".`);
  }
}

function checkReferences(file: GameFile, game: Game, complain: Complain): void {
  const { skills, stats, ladder } = game;
  function require(path: Path, name: string, kind: string, known: string[], otherwise = ""): void {
    if (known.includes(name)) return;
    complain(path, `There is no ${kind} "${name}".${didYouMean(name, known, { always: true })}${otherwise}`);
  }
  for (const key of ["defendSkill", "initiativeSkill", "strikeSkill"] as const)
    require([key], game[key], "skill", skills);
  for (const id of ELEMENTS) require(["elements", id, "stat"], file.elements[id].stat, "stat", stats);
  for (const { id, gives } of game.recipes) {
    for (const { to } of gives) {
      require(["recipes", id, "gives", to], to, "stat or skill", [
        ...stats,
        ...skills,
      ], ` To drop the bonus, write "${to}": null.`);
    }
  }
  const rankIds = ladder.map(({ id }) => id);
  require(["startingSkill"], findRank(file.startingSkill, ladder)?.id ?? file.startingSkill, "rank", rankIds);
  require(["memoryStart"], `${game.memoryStart}`, "size in memorySizes of", game.memorySizes.map(String));

  for (const id of FIXED_STATS.filter((each) => !stats.includes(each))) {
    complain(["stats", id], 'Rolls and health use this stat, so keep it. Its "label" can change.');
  }
  const highest = ladder.at(-1)?.value ?? 0;
  for (const { id } of game.tracks.filter(({ top }) => top > highest)) {
    complain(["tracks", id, "top"], `The ladder ends at ${highest}. Write at most that, or add ranks.`);
  }
  if (game.tracks.length < 1 || game.tracks.length > MAX_TRACKS)
    complain(["tracks"], `Keep from 1 to ${MAX_TRACKS} tracks.`);
}

export function readMeaning(file: GameFile): { game: Game; mistakes: Mistake[] } {
  const mistakes: Mistake[] = [];
  const complain: Complain = (path, cause) => mistakes.push({ path, cause });
  const ladder = readLadder(file, complain);
  const game: Game = {
    dice: file.dice.trim(),
    ladder,
    tracks: Object.entries(file.tracks).map(([id, { label, grantLabel, ...track }]) => ({ id, ...track })),
    skills: Object.keys(file.skills),
    stats: Object.keys(file.stats),
    feeds: ELEMENTS.map((id) => file.elements[id].stat),
    questions: Object.keys(file.questions),
    achievements: Object.keys(file.achievements),
    recipes: readRecipes(file, complain),
    foes: Object.entries(file.foes).map(([id, { label, ...numbers }]) => ({ id, ...numbers })),
    advancePrice: file.advancePrice,
    startingAdvances: file.startingAdvances,
    startingSkill: findRank(file.startingSkill, ladder)?.value ?? 0,
    baseHealth: file.baseHealth,
    statCap: file.statCap,
    skillCap: file.skillCap,
    wieldLimit: file.wieldLimit,
    defendSkill: file.defendSkill,
    initiativeSkill: file.initiativeSkill,
    strikeSkill: file.strikeSkill ?? Object.keys(file.skills)[0] ?? file.defendSkill,
    memorySizes: [...new Set(file.memorySizes)].sort((a, b) => a - b),
    memoryStart: file.memoryStart,
  };
  checkDice(game.dice, complain);
  checkReferences(file, game, complain);
  return { game, mistakes };
}
