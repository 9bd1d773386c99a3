import fc from "fast-check";
import { expect, test } from "vitest";
import { seededRandom } from "../../src/harness/dice/roller.ts";
import { cancel, columnsFor, deal, enterScore, isCleared, turn } from "../../src/rules/reversal.ts";
import { seeded } from "../support/game.ts";

const board = { cards: [0, 1, 0, 1].map((face) => ({ face, state: "down" })), moves: 0, peeks: 0 };
const after = (...places) => places.reduce(turn, board);
const summary = ({ cards, moves, peeks }) => `${cards.map(({ state }) => state).join(" ")} ${moves} ${peeks}`;

test.each([
  [[0], "up down down down 0 0"],
  [[0, 2], "gone down gone down 1 0"],
  [[0, 1], "miss miss down down 1 0"],
  [[0, 1, 3], "down down down up 1 0"],
  [[0, 1, 1], "down up down down 1 0"],
  [[0, 0], "down down down down 0 1"],
  [[0, 2, 1, 0], "gone down gone down 1 1"],
  [[0, 2, 0], "gone down gone down 1 0"],
  [[0, 9], "down down down down 0 1"],
])("clicking %j leaves %s", (places, expected) => {
  expect(summary(after(...places))).toBe(expected);
});

test("cancelling a miss is no peek", () => {
  expect(summary(cancel(after(0, 1)))).toBe("down down down down 1 0");
});

test("a board is cleared when it has cards and all are gone", () => {
  expect([{ cards: [] }, board, after(0, 2), after(0, 2, 1, 3)].map(isCleared)).toEqual([false, false, false, true]);
});

test("any even number of cards is dealt in pairs, and perfect memory clears it", () => {
  const property = fc.property(fc.integer({ min: 1, max: 50 }), fc.nat(), (pairs, seed) => {
    const dealt = deal(pairs * 2, seededRandom(seed));
    const places = dealt.cards.map((_, place) => place).sort((a, b) => dealt.cards[a].face - dealt.cards[b].face);
    const end = places.reduce(turn, dealt);
    expect([isCleared(end), end.moves, new Set(end.cards.map(({ face }) => face)).size]).toEqual([true, pairs, pairs]);
  });
  fc.assert(property, { ...seeded, numRuns: 50 });
});

test("every deal is equally likely", () => {
  const random = seededRandom(5);
  const counts = new Map();
  for (let round = 0; round < 6000; round++) {
    const order = deal(4, random)
      .cards.map(({ face }) => face)
      .join("");
    counts.set(order, (counts.get(order) ?? 0) + 1);
  }
  const chiSquared = [...counts.values()].reduce((total, count) => total + (count - 1000) ** 2 / 1000, 0);
  expect(counts.size).toBe(6);
  // The 99.9% point for five degrees of freedom.
  expect(chiSquared).toBeLessThan(20.5);
});

test("the table keeps the best five by moves plus peeks, the older first", () => {
  const scores = [
    [9, 0],
    [4, 4],
    [6, 0],
    [2, 9],
    [5, 3],
    [20, 0],
    [1, 6],
  ].map(([moves, peeks]) => ({ moves, peeks }));
  expect(scores.reduce(enterScore, []).map(({ moves }) => moves)).toEqual([6, 1, 4, 5, 9]);
});

test("the grid has no gaps", () => {
  expect([2, 4, 6, 8, 12, 14, 16, 20, 22, 24, 30, 36, 100].map(columnsFor)).toEqual([
    2, 2, 3, 4, 4, 7, 4, 5, 2, 6, 6, 6, 5,
  ]);
});

test("a deal starts with no moves and no peeks", () => {
  expect(deal(2, () => 0)).toMatchObject({ moves: 0, peeks: 0 });
});

test("a grid is at most seven cards wide", () => expect([56, 64].map(columnsFor)).toEqual([7, 4]));
