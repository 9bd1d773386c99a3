import fc from "fast-check";
import { expect, test } from "vitest";
import { forge, merge, parseRatio } from "../../src/rules/crafting.ts";
import { bestBonus } from "../../src/rules/gear.ts";
import * as exports from "../../src/rules/index.ts";
import { sum } from "../../src/rules/numbers.ts";
import { bonusesOf, lackFor, nearestRecipe, raiseRatio, readOrb } from "../../src/rules/orbs.ts";
import { game, seeded } from "../support/game.ts";

const pointsUpTo = (max) => fc.array(fc.nat(max), { minLength: 4, maxLength: 4 });

test("the package's rules export these names for good", () => {
  expect(Object.keys(exports).sort()).toEqual([
    "Orb",
    "addPoints",
    "levelOf",
    "raiseRatio",
    "readOrb",
    "recipes",
    "triangular",
  ]);
});

test("ratio times level is the points, and an orb made from them reads back the same", () => {
  const property = fc.property(pointsUpTo(30), fc.integer({ min: 1, max: 33 }), (points, factor) => {
    const orb = readOrb(points);
    expect(raiseRatio(orb.ratio, orb.level)).toEqual(points);
    expect(readOrb(raiseRatio(points, factor))).toMatchObject({ ratio: orb.ratio, level: orb.level * factor });
  });
  fc.assert(property, seeded);
});

test.each([[[1000, 0, 0, 0]], [[1, -1, 0, 0]], [[1.5, 0, 0, 0]], [[Number.NaN, 1, 1, 1]], [[1, 1, 1]]])(
  "%j is invalid and gives nothing",
  (points) => {
    expect(readOrb(points)).toEqual({ type: "invalid", worth: 0, level: 0, ratio: [0, 0, 0, 0], tier: 0 });
    expect(bonusesOf(readOrb(points), game)).toEqual([]);
  },
);

test("a recipe outranks a blend with the same ratio, and no book means no recipes", () => {
  expect(readOrb([2, 2, 0, 0], [{ id: "mud", ratio: [1, 1, 0, 0] }])).toMatchObject({ type: "recipe", recipe: "mud" });
  expect(readOrb([5, 5, 25, 10])).toMatchObject({ type: "composite", worth: 45 });
  expect(readOrb([999, 0, 0, 0])).toMatchObject({ type: "pure", tier: 44 });
});

test("a composite feeds its largest element, the first on a tie", () => {
  expect(bonusesOf(readOrb([1, 3, 0, 3]), game)).toEqual([{ to: "guard", amount: 1 }]);
});

test("two elements that feed one stat give it once", () => {
  const feeds = ["power", "power", "speed", "vigour"];
  expect(bonusesOf(readOrb([1, 1, 0, 0]), { ...game, feeds })).toEqual([{ to: "power", amount: 1 }]);
});

test("a hint makes its recipe, and no recipe is nearer", () => {
  const property = fc.property(
    pointsUpTo(12).filter((points) => sum(points) > 0),
    (points) => {
      const { id, add } = nearestRecipe(points, game.recipes);
      expect(Math.min(...add)).toBeGreaterThanOrEqual(0);
      expect(
        readOrb(
          points.map((each, index) => each + add[index]),
          game.recipes,
        ).recipe,
      ).toBe(id);
      const reachable = game.recipes
        .flatMap((recipe) =>
          Array.from({ length: 13 }, (_, level) => ({ recipe, goal: raiseRatio(recipe.ratio, level) })),
        )
        .filter(({ goal }) => goal.every((each, index) => each >= points[index]))
        .sort((a, b) => sum(a.goal) - sum(b.goal));
      expect(id).toBe(reachable[0].recipe.id);
    },
  );
  fc.assert(property, seeded);
});

test.each([
  [
    [3, 1, 0, 0],
    [0, 1, 1, 0],
  ],
  [
    [6, 4, 2, 0],
    [0, 0, 0, 0],
  ],
  [
    [4, 0, 0, 0],
    [2, 4, 2, 0],
  ],
  [
    [0, 0, 0, 0],
    [3, 2, 1, 0],
  ],
  [
    [999, 0, 0, 0],
    [0, 666, 333, 0],
  ],
  [[0, 667, 0, 0], undefined],
  [[3, 2, 1, 1], undefined],
  [[Number.NaN, 0, 0, 0], undefined],
  [[-1, 0, 0, 0], undefined],
])("to make glass, %j lacks %j", (points, lack) => expect(lackFor(points, { ratio: [3, 2, 1, 0] })).toEqual(lack));

test("there is no hint that an orb could not hold", () => {
  expect(nearestRecipe([999, 998, 1, 1], game.recipes)).toBeUndefined();
});

test.each(["1:1:5:12", "1,1,5,12", "1/1/5/12", "1 1  5 12", " [ 1, 1, 5, 12 ] ", "(1 : 1 : 5 : 12)", "{+1,01,5,12}"])(
  "%s is a ratio",
  (text) => expect(parseRatio(text)).toEqual([1, 1, 5, 12]),
);

test.each(["", "1:2:3", "1:2:3:4:5", "1::2:3", "1:2:3:-4", "1:2:3:1.5", "a:b:c:d", "1[2 3 4]", "[1 2 3]4"])(
  '"%s" is no ratio',
  (text) => expect(parseRatio(text)).toBeUndefined(),
);

test("forging raises the ratio as given, up to the limit", () => {
  expect(forge("2:2:0:0", 3).value).toEqual([6, 6, 0, 0]);
  expect(forge("3:0:0:0", 333).value).toEqual([999, 0, 0, 0]);
  expect(forge("0:0:0:2", 500).reason.key).toBe("too-many-points");
  expect(forge(`${"9".repeat(400)}:0:0:0`, 1).reason.key).toBe("too-many-points");
  expect(forge("0:0:0:0", 1).reason.key).toBe("bad-ratio");
});

test("merging conserves points in any order, at once or two at a time", () => {
  const orbs = fc.array(pointsUpTo(150), { minLength: 2, maxLength: 6 });
  const shuffled = orbs.chain((list) =>
    fc.tuple(fc.constant(list), fc.shuffledSubarray(list, { minLength: list.length })),
  );
  const merged = (list) => merge(list.map((points) => ({ points }))).value.points;
  const property = fc.property(shuffled, ([list, other]) => {
    expect(merged(list)).toEqual([0, 1, 2, 3].map((index) => sum(list.map((points) => points[index]))));
    expect(other.reduce((pile, points) => merged([pile, points]))).toEqual(merged(list));
  });
  fc.assert(property, seeded);
});

test("the first of two equal bonuses counts", () => {
  const [first, second] = ["a", "b"].map((name) => ({ name, bonuses: [{ to: "power", amount: 2 }] }));
  expect(bestBonus("power", [first, second], game)).toEqual({ amount: 2, uncapped: 2, source: first });
});

test("the socketed orb keeps its row in a merge, or else the topmost", () => {
  const [top, low] = [{ points: [1, 0, 0, 0] }, { points: [10, 10, 0, 0] }];
  const socketed = { ...low, holder: "sword" };
  expect(merge([top, low]).value).toEqual({ keeper: top, points: [11, 10, 0, 0], highest: 10 });
  expect(merge([top, socketed]).value.keeper).toBe(socketed);
});

test("a merge refuses one orb, a bad orb, two socketed orbs and too many points", () => {
  const orb = (fire, holder) => ({ points: [fire, 0, 0, 0], holder });
  const merges = [[orb(1)], [orb(1), orb(Number.NaN)], [orb(1, "sword"), orb(1, "ring")], [orb(999), orb(1)]];
  expect(merges.map((orbs) => merge(orbs).reason.key)).toEqual([
    "merge-too-few",
    "merge-invalid",
    "merge-socketed",
    "too-many-points",
  ]);
});

test("of two recipes that are equally near, the hint names the earlier", () => {
  const book = [
    { id: "a", ratio: [2, 1, 0, 0] },
    { id: "b", ratio: [1, 2, 0, 0] },
  ];
  expect(nearestRecipe([1, 1, 0, 0], book)).toEqual({ id: "a", add: [1, 0, 0, 0] });
});
