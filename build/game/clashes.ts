// Finds the entries of game.json whose attributes or buttons would share a name with something else.
import { declare } from "../../src/engine/whole.ts";
import type { Game } from "../../src/rules/game.ts";
import { orbGame } from "../../src/workers/index.ts";
import type { Path } from "../project/json-file.ts";
import { FIXED_STATS } from "./meaning.ts";
import type { Mistake } from "./shape.ts";

/** Chat reads these as a token, and not as an attribute. */
const TOKENS = ["selected", "target"];

/** The same names, from a game that can be declared even if it refers to a skill, a stat or a size that it lacks. */
function declarable(game: Game): Game {
  const [skill = "no_skill", ...others] = game.skills;
  const skills = { skills: [skill, ...others], defendSkill: skill, initiativeSkill: skill, strikeSkill: skill };
  const memoryStart = Math.max(2, ...game.memorySizes);
  return {
    ...game,
    ...skills,
    stats: [...new Set([...FIXED_STATS, ...game.stats])],
    memorySizes: [memoryStart],
    memoryStart,
  };
}

function clashesIn(game: Game): string[] {
  const clashes: string[] = [];
  const { fields } = declare(orbGame, {
    data: declarable(game),
    say: String,
    onClash: ({ clash }) => clashes.push(clash),
  });
  const tokens = fields.filter(({ name }) => TOKENS.includes(name)).map(({ name }) => `attribute "${name}"`);
  return [...new Set([...clashes, ...tokens])];
}

const LISTS = ["achievements", "questions", "stats", "skills", "tracks"] as const;

/** `isNew` says whether an entry is the GM's own, which is the one to blame if it clashes with one of ours. */
export function findClashes(game: Game, isNew: (path: Path) => boolean): Mistake[] {
  const idOf = (entry: string | { id: string }) => (typeof entry === "string" ? entry : entry.id);
  const entries = LISTS.flatMap((list) => game[list].map((entry) => [list, idOf(entry)] as const)).reverse();
  entries.sort((a, b) => Number(isNew([...b])) - Number(isNew([...a])));

  const mistakes: Mistake[] = [];
  let rest = game;
  let clashes = clashesIn(game);
  // An entry is at fault if the game has fewer clashes without it.
  for (const [list, id] of entries) {
    if (clashes.length === 0) break;
    const without = { ...rest, [list]: rest[list].filter((entry) => idOf(entry) !== id) };
    const left = clashesIn(without);
    if (left.length === clashes.length) continue;
    const name = clashes.find((each) => !left.includes(each)) ?? clashes[0];
    const remedy = list === "tracks" ? 'Change its key, "prefix" or "grant".' : 'Change its key; its "label" can stay.';
    mistakes.push({ path: [list, id], cause: `It makes the ${name}, a name that is already taken. ${remedy}` });
    rest = without;
    clashes = left;
  }
  return mistakes;
}
