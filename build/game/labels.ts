import { titleOf } from "../../src/engine/declare/text.ts";
import { labelOf } from "../../src/rules/outcome.ts";
import type { Label } from "../project/source.ts";
import type { GameFile, Wording } from "./schema.ts";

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
    standIn: standIn && titleOf(standIn),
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
