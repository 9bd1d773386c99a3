// Reads and writes a game of Reversal as the rules see it.
import type { Game, Points } from "../rules/game.ts";
import { range } from "../rules/numbers.ts";
import { readOrb, writeRatio } from "../rules/orbs.ts";
import { labelOf, type Text } from "../rules/outcome.ts";
import type { Board, Score } from "../rules/reversal.ts";
import type { Character } from "./character.ts";
import type { Field } from "./field.ts";
import { elementsIn } from "./orb-rows.ts";
import { isObject, parseObject } from "./saved/json.ts";
import type { Table } from "./table.ts";
import { allOf } from "./words.ts";

export const boardFields = ({ memory }: Table): Field[] => [
  memory.deck,
  memory.moves,
  memory.peeks,
  ...memory.cards.map(({ state }) => state),
];

/** A board with no cards is undealt, as is one too big for the game's present sizes. */
export function readBoard(character: Character, { memory }: Table): Board {
  const deck = character.get(memory.deck).match(/\d+/g) ?? [];
  const places = deck.length > memory.cards.length ? [] : memory.cards.slice(0, deck.length);
  return {
    cards: places.map(({ state }, index) => ({ face: Number(deck[index]), state: character.get(state) })),
    moves: character.get(memory.moves),
    peeks: character.get(memory.peeks),
  };
}

export function putBoard(character: Character, { memory }: Table, { cards, moves, peeks }: Board): void {
  character.put(memory.deck, cards.map(({ face }) => face).join());
  character.put(memory.moves, moves);
  character.put(memory.peeks, peeks);
  memory.cards.forEach(({ state }, index) => {
    character.put(state, cards[index]?.state ?? "down");
  });
}

const isScore = (score: unknown): score is Score =>
  isObject(score) && Number.isInteger(score.moves) && Number.isInteger(score.peeks);

export function readScores(character: Character, { memory }: Table, size: number): Score[] {
  const scores = parseObject(character.get(memory.scores))[size];
  return Array.isArray(scores) ? scores.filter(isScore) : [];
}

export function putScores(character: Character, { memory }: Table, size: number, scores: Score[]): void {
  character.put(memory.scores, JSON.stringify({ ...parseObject(character.get(memory.scores)), [size]: scores }));
}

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
