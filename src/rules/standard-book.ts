import standard from "../../sheet/game.json" with { type: "json" };
import { parseRatio } from "./crafting.ts";
import type { Bonus, Points } from "./game.ts";

interface StandardRecipe {
  readonly id: string;
  readonly ratio: Points;
  /** For each tier. */
  readonly gives: readonly Readonly<Bonus>[];
}

const { freeze } = Object;

/** The standard game's recipe book, in its order. It is frozen, since every importer shares it. */
export const recipes: readonly StandardRecipe[] = freeze(
  Object.entries(standard.recipes).map(([id, { ratio, gives }]) =>
    freeze({
      id,
      ratio: freeze(parseRatio(ratio) as Points),
      gives: freeze(Object.entries(gives).map(([to, amount]) => freeze({ to, amount }))),
    }),
  ),
);
