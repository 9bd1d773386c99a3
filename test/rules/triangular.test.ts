import fc from "fast-check";
import { expect, test } from "vitest";
import { levelOf, triangular } from "../../src/rules/triangular.ts";
import { seeded } from "../support/game.ts";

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
