// The orbs on Reversal's cards.
import type { Text } from "../../engine/index.ts";
import type { Game, Points } from "../../rules/game.ts";
import { range } from "../../rules/numbers.ts";
import { readOrb, writeRatio } from "../../rules/orbs.ts";
import { labelOf } from "../../rules/outcome.ts";
import { elementsIn } from "../orbs/wording.ts";
import { allOf } from "../phrases.ts";

export interface Face {
  ratio: Points;
  label: Text;
}

/** The elements, then the recipes, then enough other ratios for the largest board. */
export function facesOf({ recipes }: Game): Face[] {
  const digits = (number: number, base: number) => range(4).map((place) => Math.floor(number / base ** place) % base);
  const ratios = [
    ...[1, 2, 4, 8].map((number) => digits(number, 2)),
    ...recipes.map(({ ratio }) => ratio),
    ...[5, 10].map((number) => digits(number, 2)),
    ...range(81).map((number) => digits(number, 3)),
  ];
  const orbs = new Map(ratios.map((ratio) => [writeRatio(ratio), readOrb(ratio, recipes)]));
  return [...orbs]
    .filter(([, { level }]) => level === 1)
    .map(([written, { ratio, recipe, type }]) => {
      const plain = type === "pure" || type === "dual" ? allOf(elementsIn(ratio)) : written;
      return { ratio, label: recipe ? labelOf("recipe", recipe) : plain };
    });
}
