import { expect, test } from "vitest";
import { healthAfter, resolveBlow } from "../../src/rules/fights.ts";

test("a hit does its margin + damage + power - guard, and shows each part", () => {
  expect(resolveBlow({ total: 6, damage: 2, power: 4 }, { total: 3, guard: 1 })).toEqual({
    isHit: true,
    margin: 3,
    damage: 2,
    power: 4,
    guard: 1,
    isGraze: false,
    harm: 8,
  });
});

test.each([
  ["a tie hits", { total: 2, damage: 3 }, { isHit: true, margin: 0, isGraze: false, harm: 1 }],
  ["a hit does at least 1", { total: 2, damage: 2 }, { isHit: true, isGraze: true, harm: 1 }],
  ["even far below the guard", { total: 2, damage: 0 }, { isHit: true, isGraze: true, harm: 1 }],
  ["a miss does nothing", { total: 1, damage: 9 }, { isHit: false, margin: -1, isGraze: false, harm: 0 }],
  ["a weak miss is no graze", { total: -4, damage: 0 }, { isHit: false, isGraze: false, harm: 0 }],
])("%s", (_, attack, blow) => expect(resolveBlow(attack, { total: 2, guard: 2 })).toMatchObject(blow));

test("health falls by the harm, to no less than 0", () => {
  expect([0, 4, 6, 7].map((harm) => healthAfter(6, harm))).toEqual([6, 2, 0, 0]);
});
