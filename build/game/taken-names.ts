// The sheet's names that give way, against the names that a GM's entries make.
import type { Game } from "../../src/rules/game.ts";
import { attributeName, buttonName, YIELDING_ATTRIBUTES, YIELDING_BUTTONS } from "../../src/rules/names.ts";
import type { Path } from "../project/json-file.ts";
import type { Mistake } from "./shape.ts";

/** Chat calls a roll and an action alike, so a foe's button may not be named like either. */
export function findFoeClashes({ foes, skills }: Game, isNew: (path: Path) => boolean): Mistake[] {
  const taken: string[] = [...YIELDING_BUTTONS, ...skills];
  return foes
    .filter(({ id }) => isNew(["foes", id]) && taken.includes(`foe_${id}`))
    .map(({ id }) => ({
      path: ["foes", id],
      cause: `It makes the button "foe_${id}", a name that is already taken. Change its key; its "label" can stay.`,
    }));
}

const warning = (kind: string, path: Path, name: string, instead: string): Mistake => ({
  path,
  cause: `It takes the name of the ${kind} "${name}", so the sheet calls its own "${instead}".`,
});

/** The entries that take a name of the sheet's. Characters may hold data under it, so they keep it, with a warning. */
export function findTakenNames(game: Game): Mistake[] {
  const paths = new Map<string, Path>([
    ...game.skills.map((id): [string, Path] => [id, ["skills", id]]),
    ...game.stats.map((id): [string, Path] => [id, ["stats", id]]),
    ...game.tracks.map(({ id, grant }): [string, Path] => [grant, ["tracks", id, "grant"]]),
  ]);
  const attributes = YIELDING_ATTRIBUTES.flatMap((name) => {
    const path = paths.get(name);
    return path ? warning("attribute", path, name, attributeName(name, game)) : [];
  });
  const buttons = [...YIELDING_BUTTONS, ...game.foes.map(({ id }) => `foe_${id}` as const)]
    .filter((name) => game.skills.includes(name))
    .map((name) => warning("button", ["skills", name], name, buttonName(name, game)));
  return [...attributes, ...buttons];
}
