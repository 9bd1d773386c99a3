import fc from "fast-check";
import { expect, test } from "vitest";
import { boxNames, findRank, rankOf } from "../../src/rules/ladder.ts";
import { parseWhole } from "../../src/rules/numbers.ts";
import { levelOf, triangular } from "../../src/rules/triangular.ts";
import { game, seeded } from "../support/game.ts";

function expectRoundTrip(total) {
  const { level, overflow } = levelOf(total);
  expect((BigInt(level) * BigInt(level + 1)) / 2n + BigInt(overflow)).toBe(BigInt(total));
  expect(overflow >= 0 && overflow <= level).toBe(true);
}

test("level and overflow make up every total", () => {
  for (let total = 0; total <= 3000; total++) expectRoundTrip(total);
  fc.assert(fc.property(fc.maxSafeNat(), expectRoundTrip), seeded);
});

test("a level starts exactly at its triangular number, however high", () => {
  const property = fc.property(fc.integer({ min: 1, max: 134_000_000 }), (level) => {
    expect(levelOf(triangular(level))).toEqual({ level, overflow: 0 });
    expect(levelOf(triangular(level) - 1)).toEqual({ level: level - 1, overflow: level - 1 });
  });
  fc.assert(property, seeded);
});

test.each([-1, 1.5, Number.NaN, Infinity])("%s is no count", (number) => {
  expect(() => levelOf(number)).toThrow(`Expected a whole number from 0 up, but got ${number}.`);
  expect(() => triangular(number)).toThrow(RangeError);
});

test("the ladder names a value, and its ends name whatever lies beyond", () => {
  expect([-9, -1, 0, 3, 8, 9, 40].map((value) => rankOf(value, game).id).join(" ")).toBe(
    "Terrible Terrible Poor Great Perfect Perfect Perfect",
  );
  expect(findRank(" gREAT ", game.ladder)).toEqual({ id: "Great", value: 3 });
  expect(findRank("Grand", game.ladder)).toBeUndefined();
});

test("a group of boxes is named for the rank being left", () => {
  const groups = boxNames(game.tracks[0], game);
  expect(groups.slice(0, 2)).toEqual([["sp_poor_0"], ["sp_fair_0", "sp_fair_1"]]);
  expect(groups.at(-1).at(-1)).toBe("sp_spectacular_5");
  expect(game.tracks.map((track) => boxNames(track, game).flat().length)).toEqual([21, 15, 15]);
});

test("whole numbers are read as people type them, and nothing else is guessed at", () => {
  for (const text of [" 3 ", "+3", "03", "3.0", "3,0", "3.00"]) expect(parseWhole(text)).toBe(3);
  expect([parseWhole("-12"), parseWhole("-0")]).toEqual([-12, 0]);
  for (const text of ["", "abc", "1.5", "3x", "x3", "1e2", "0x10", "1,000", "1 2", "3-0"]) {
    expect(parseWhole(text)).toBeUndefined();
  }
});
