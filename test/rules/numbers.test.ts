import { expect, test } from "vitest";
import { clamp, gcd, parseWhole, range } from "../../src/rules/numbers.ts";

test("a number beyond a limit becomes that limit", () => {
  expect([-5, 1, 2, 3, 9].map((number) => clamp(number, 1, 3))).toEqual([1, 1, 2, 3, 3]);
});

test("a range counts from 0", () => {
  expect([range(0), range(3)]).toEqual([[], [0, 1, 2]]);
});

test("the greatest common divisor ignores a 0", () => {
  expect([gcd(12, 18), gcd(7, 5), gcd(0, 4), gcd(4, 0), gcd(0, 0)]).toEqual([6, 1, 4, 4, 0]);
});

test("whole numbers are read as people type them, and nothing else is guessed at", () => {
  for (const text of [" 3 ", "+3", "03", "3.0", "3,0", "3.00"]) expect(parseWhole(text)).toBe(3);
  expect([parseWhole("-12"), parseWhole("-0")]).toEqual([-12, 0]);
  for (const text of ["", "abc", "1.5", "3x", "x3", "1e2", "0x10", "1,000", "1 2", "3-0"]) {
    expect(parseWhole(text)).toBeUndefined();
  }
});
