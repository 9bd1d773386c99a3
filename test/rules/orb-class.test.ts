import fc from "fast-check";
import { expect, test } from "vitest";
import { addPoints, Orb, raiseRatio, readOrb, recipes } from "../../src/rules/index.ts";
import { game, seeded } from "../support/game.ts";

test("a new orb is one point of Fire", () => {
  const fire = { points: [1, 0, 0, 0], ratio: [1, 0, 0, 0], level: 1, worth: 1, type: "pure", tier: 1 };
  expect([new Orb(), new Orb({}), new Orb({ recipes })]).toEqual([fire, fire, fire]);
  expect([new Orb() instanceof Orb, Orb.name]).toEqual([true, "Orb"]);
});

test("an orb is the same from its points, its ratio and level, a clone or a reading", () => {
  const property = fc.property(fc.array(fc.nat(6), { minLength: 4, maxLength: 4 }), (points) => {
    const orb = new Orb({ points, recipes });
    expect(orb).toEqual({ points, ...readOrb(points, recipes) });
    expect(new Orb({ ratio: orb.ratio, level: orb.level, recipes })).toEqual(orb);
    expect(new Orb({ orbs: [orb] })).toEqual(orb);
    expect(new Orb({ orbs: orb })).toEqual(orb);
    expect(new Orb({ orbs: [readOrb(points)], recipes })).toEqual(orb);
  });
  fc.assert(property, { ...seeded, examples: [[[0, 0, 0, 0]], [[4, 6, 0, 0]], [[999, 0, 0, 0]]] });
});

test("a ratio is raised as given, once unless a level says otherwise", () => {
  expect(new Orb({ ratio: [2, 2, 0, 0], level: 3 })).toMatchObject({ points: [6, 6, 0, 0], level: 6 });
  expect(new Orb({ ratio: [2, 3, 0, 0] }).points).toEqual([2, 3, 0, 0]);
});

test("a merger is read by the first book among its orbs, unless it is given one", () => {
  const orbs = [new Orb(), new Orb({ points: [1, 3, 0, 0], recipes })];
  expect(new Orb({ orbs })).toMatchObject({ points: [2, 3, 0, 0], recipe: "magma" });
  expect(new Orb({ orbs, recipes: [] }).type).toBe("composite");
});

test("neither an orb nor the book can be changed", () => {
  const points = [2, 3, 0, 0];
  const orb = new Orb({ points });
  points[0] = 9;
  expect(orb.points).toEqual([2, 3, 0, 0]);
  const [steam] = recipes;
  const parts = [orb, orb.points, orb.ratio, recipes, steam, steam.ratio, steam.gives, steam.gives[0]];
  expect(parts.filter((part) => !Object.isFrozen(part))).toEqual([]);
});

test("the standard book is the one that the sheet is built with", () => expect(recipes).toEqual(game.recipes));

const fire = [1, 0, 0, 0];

test.each([
  [null, "options must be an object, such as { points }, but got null."],
  [fire, "options must be an object, such as { points }, but got [1, 0, 0, 0]."],
  ["fire", 'options must be an object, such as { points }, but got "fire".'],
  [{ pionts: fire }, 'There is no option "pionts". Choose from: points, ratio, orbs, level, recipes.'],
  [{ points: fire, ratio: fire }, "Give one of points, ratio and orbs, but got points and ratio."],
  [{ points: fire, level: 2 }, "level needs a ratio to raise."],
  [{ points: [1, 2] }, "points must be four numbers: Fire, Earth, Wind and Water, but got [1, 2]."],
  [{ points: Array(9).fill(1) }, "points must be four numbers: Fire, Earth, Wind and Water, but got a list of 9."],
  [{ points: null }, "points must be four numbers"],
  [{ points: Array(4) }, "points[0] must be a whole number from 0 to 999, but got undefined."],
  [{ points: [0, 1000, 0, 0] }, "points[1] must be a whole number from 0 to 999, but got 1000."],
  [{ points: [0, 0, "1", 0] }, 'points[2] must be a whole number from 0 to 999, but got "1".'],
  [{ ratio: "1:00" }, "ratio must be four numbers"],
  [{ ratio: fire, level: 0 }, "level must be a whole number from 1 up, but got 0."],
  [{ ratio: fire, level: 1.5 }, "level must be a whole number from 1 up, but got 1.5."],
  [{ ratio: [1, 2, 0, 0], level: 500 }, "ratio and level would make 500, 1000, 0, 0, but an orb holds at most 999"],
  [{ orbs: "ember" }, 'orbs must be an orb or a list of orbs, but got "ember".'],
  [{ orbs: [] }, "orbs must be one orb or more, but got []."],
  [{ orbs: [new Orb(), fire] }, "orbs[1] must be an orb, but got [1, 0, 0, 0]."],
  [{ orbs: [{}] }, "orbs[0].ratio must be four numbers"],
  [{ orbs: [{ ratio: fire }] }, "orbs[0].level must be a whole number"],
  [{ orbs: [readOrb([])] }, "orbs[0] is an invalid orb."],
  [{ orbs: [new Orb(), new Orb({ ratio: fire, level: 999 })] }, "orbs would make 1000, 0, 0, 0"],
  [{ recipes: { steam: fire } }, "recipes must be a list, but got an object."],
  [{ recipes: [null] }, "recipes[0].id must be a name, but got undefined."],
  [{ recipes: [{ id: "", ratio: fire }] }, 'recipes[0].id must be a name, but got "".'],
  [{ recipes: [{ id: "mud", ratio: "0:1:0:1" }] }, "recipes[0].ratio must be four numbers"],
  [
    { recipes: [{ id: "mud", ratio: [0, 2, 0, 2] }] },
    "recipes[0].ratio must be in lowest terms, but got [0, 2, 0, 2].",
  ],
])("new Orb(%j) throws", (options, error) => expect(() => new Orb(options)).toThrow(error));

test.each([
  [() => addPoints(), "orbs must be a list, but got undefined."],
  [() => addPoints(fire), "orbs[0] must be four numbers: Fire, Earth, Wind and Water, but got 1."],
  [() => addPoints([fire, [1, 2, 3]]), "orbs[1] must be four numbers"],
  [() => addPoints([[fire]]), "but got [a list]."],
  [() => addPoints([[1, 0, 0, Number.NaN]]), "orbs[0][3] must be a whole number from 0 up, but got NaN."],
  [() => raiseRatio(fire), "level must be a whole number from 0 up, but got undefined."],
  [() => raiseRatio([1, -1, 0, 0], 2), "ratio[1] must be a whole number from 0 up, but got -1."],
])("%s throws", (call, error) => expect(call).toThrow(error));

test("the arithmetic itself has no upper limit", () => {
  expect(addPoints([raiseRatio(fire, 1000), fire])).toEqual([1001, 0, 0, 0]);
  expect(addPoints([])).toEqual([0, 0, 0, 0]);
});
