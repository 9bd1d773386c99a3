import { expect, test } from "vitest";
import { bestBonus, isWielded, socket } from "../../src/rules/gear.ts";
import { bonusesOf, readOrb } from "../../src/rules/orbs.ts";
import { game } from "../support/game.ts";

const holding = (held, changes) => ({ sockets: 2, equipped: true, held, ...changes });
const orbOf = (points) => ({ bonuses: bonusesOf(readOrb(points, game.recipes), game) });

test("gear gives its bonuses while it is equipped and not overfull", () => {
  expect([holding(2), holding(3), holding(1, { equipped: false })].map(isWielded)).toEqual([true, false, false]);
});

test("orbs are socketed all together or not at all", () => {
  expect(socket(holding(1), 1).value).toEqual(holding(2));
  expect(socket(holding(1), 2).reason).toEqual({ key: "socket-no-room", vars: { count: 2, free: 1 } });
  expect(socket(holding(3), 1).reason.vars.free).toBe(0);
});

test.each([
  [[6, 0, 0, 0], { power: 4 }],
  [[3, 0, 3, 0], { power: 2, speed: 2 }],
  [[5, 5, 25, 10], { speed: 4, finesse: 2 }],
  [[2, 1, 0, 0], { power: 1 }],
])("%j gives %j", (points, gives) => {
  expect(Object.fromEntries(orbOf(points).bonuses.map(({ to, amount }) => [to, amount]))).toEqual(gives);
});

test("stats and skills each have their cap, and an orb that gives nothing is no source", () => {
  const tempest = orbOf([6, 6, 30, 12]);
  expect(["speed", "finesse", "power"].map((target) => bestBonus(target, [tempest], game))).toEqual([
    { amount: 5, uncapped: 6, source: tempest },
    { amount: 2, uncapped: 3, source: tempest },
    { amount: 0, uncapped: 0, source: undefined },
  ]);
});
