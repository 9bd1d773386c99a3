import { labelOf } from "../../src/rules/outcome.ts";
import type { Path } from "../json-file.ts";
import type { GameFile, Wording } from "./schema.ts";

/** A word that the game's data needs, under its key in the language tables. */
export interface Label {
  key: string;
  path: Path;
  /** What game.json says, which wins over the tables. */
  given: Wording | undefined;
  /** What to show if nothing says. Missing where the word can be left out. */
  standIn: string | undefined;
}

const KINDS = {
  ladder: "rank",
  tracks: "track",
  skills: "skill",
  stats: "stat",
  elements: "element",
  questions: "question",
  achievements: "achievement",
  recipes: "recipe",
  foes: "foe",
} as const;

const readable = (id: string): string => id.replaceAll("_", " ").replace(/^./, (first) => first.toUpperCase());

export function labelsIn(file: GameFile): Label[] {
  const label = (
    kind: string,
    path: [string, string, string],
    given: Wording | undefined,
    standIn?: string,
  ): Label => ({
    key: labelOf(kind, path[1]).key,
    path,
    given,
    standIn: standIn && readable(standIn),
  });
  return [
    ...Object.entries(KINDS).flatMap(([list, kind]) =>
      Object.entries<{ label?: Wording }>(file[list as keyof typeof KINDS]).map(([id, entry]) =>
        label(kind, [list, id, "label"], entry.label, id),
      ),
    ),
    ...Object.entries(file.tracks).map(([id, track]) =>
      label("grant", ["tracks", id, "grantLabel"], track.grantLabel, track.grant),
    ),
    ...Object.entries(file.recipes).map(([id, recipe]) => label("flavour", ["recipes", id, "flavour"], recipe.flavour)),
    { key: "ui-game-name", path: ["name"], given: file.name, standIn: undefined },
  ];
}
