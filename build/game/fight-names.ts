// The names that fights use, against the names that a GM's entries make.
import { FOE_RANGES } from "../../src/rules/fights.ts";
import type { Game } from "../../src/rules/game.ts";
import { attributeName, buttonName } from "../../src/rules/names.ts";
import type { Path } from "../json-file.ts";
import type { Mistake } from "./shape.ts";

const ATTRIBUTES = [
  "role",
  "last_roll",
  "hit_attack",
  "hit_damage",
  ...Object.keys(FOE_RANGES).map((key) => `foe_${key}`),
];
const BUTTONS = ["strike", "menu", "take_hit", "foe_attack", "foe_initiative", "foe_initiative_tracker"];

/** Chat calls a roll and an action alike, so a foe's button may not be named like either. */
export function findFoeClashes({ foes, skills }: Game, isNew: (path: Path) => boolean): Mistake[] {
  return foes
    .filter(({ id }) => isNew(["foes", id]) && [...BUTTONS, ...skills].includes(`foe_${id}`))
    .map(({ id }) => ({
      path: ["foes", id],
      cause: `It makes the button "foe_${id}", a name that is already taken. Change its key; its "label" can stay.`,
    }));
}

/** The entries that take a name of the sheet's. Characters may hold data under it, so they keep it, with a warning. */
export function findTakenNames(game: Game): Mistake[] {
  const buttons = [...BUTTONS, ...game.foes.map(({ id }) => `foe_${id}`)];
  const entries = [
    ...game.skills.map((name) => ({ path: ["skills", name], name })),
    ...game.stats.map((name) => ({ path: ["stats", name], name })),
    ...game.tracks.map(({ id, grant }) => ({ path: ["tracks", id, "grant"], name: grant })),
  ];
  const warning = (kind: string, path: Path, name: string, instead: string): Mistake => ({
    path,
    cause: `It takes the name of the ${kind} "${name}", so the sheet calls its own "${instead}".`,
  });
  return [
    ...entries
      .filter(({ name }) => ATTRIBUTES.includes(name))
      .map(({ path, name }) => warning("attribute", path, name, attributeName(name, game))),
    ...game.skills
      .filter((name) => buttons.includes(name))
      .map((name) => warning("button", ["skills", name], name, buttonName(name, game))),
  ];
}
