import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createCup, hasDie } from "../../../src/harness/dice/roll.ts";
import { createRoller, seededRandom } from "../../../src/harness/dice/roller.ts";
import { RollError } from "../../../src/roll20/dice/roll-error.ts";

/** Rolls with exactly these faces: one too few or too many fails the test. */
function roll(expression, faces = []) {
  const script = [...faces];
  const result = createCup(createRoller(() => expect.unreachable("ran out of faces"), script))(expression);
  expect(script).toEqual([]);
  return result;
}
const seeded = (expression, seed = 1) => createCup(createRoller(seededRandom(seed)))(expression);

describe("totals", () => {
  test.each([
    ["0", [], 0],
    ["2d6+3", [2, 5], 10],
    ["d20", [17], 17],
    ["0d6", [], 0],
    ["1d0+4", [], 4],
    ["4dF", [-1, 0, 1, 1], 1],
    ["2D6", [1, 2], 3],
    ["(1+2)d4", [1, 2, 3], 6],
    ["(5/2)d4", [1, 2, 3], 6],
    ["1d(2*4)", [8], 8],
    ["(1d4)d6", [2, 5, 6], 11],
    ["4d6kh3", [1, 4, 5, 6], 15],
    ["4d6k3", [1, 4, 5, 6], 15],
    ["2d20kl1", [14, 3], 3],
    ["4d6dl1", [3, 1, 5, 6], 14],
    ["4d6d1", [3, 1, 5, 6], 14],
    ["4d6dh2", [3, 1, 5, 6], 4],
    ["3d6dl1dh1", [6, 1, 4], 4],
    ["2d6kh5", [2, 3], 5],
    ["2d6!", [6, 6, 1, 2], 15],
    ["1d6!>5", [5, 6, 4], 15],
    ["1d6!3", [3, 6], 9],
    ["2d6!kh1", [6, 3, 4], 6],
    ["2d6!!kh1", [6, 3, 4], 9],
    ["1d6!p", [6, 6, 3], 13],
    ["1d6r1", [1, 1, 4], 4],
    ["1d6r", [1, 4], 4],
    ["1d6r<2", [2, 1, 3], 3],
    ["1d6r1r3", [3, 1, 2], 2],
    ["1d6ro<2", [2, 1], 1],
    ["3d6>4", [3, 4, 6], 2],
    ["3d6<2", [1, 2, 3], 2],
    ["3d6=3", [3, 3, 4], 2],
    ["4d10>8f1", [1, 8, 9, 10], 2],
    ["3d10>8f<2", [1, 2, 5], -2],
    ["2d6!>6>5", [6, 5, 1], 2],
    ["3d6>4+10", [3, 4, 6], 12],
    ["5d6mt", [2, 2, 5, 5, 1], 2],
    ["5d6mt3", [2, 2, 2, 5, 5], 1],
    ["2d6m", [2, 2], 4],
    ["{3,7}kh1", [], 7],
    ["{3,7}kl1", [], 3],
    ["{1d6,0d0+4}kh1", [2], 4],
    ["{2d6,1d20}kh1", [5, 6, 9], 11],
    ["{2d6+1d8}kh2", [1, 5, 7], 12],
    ["{3d20+5}>21", [16, 15, 20], 2],
    ["{2d6,1d8,1d4}>7f<1", [3, 4, 8, 1], 1],
    ["{5}>3", [], 1],
    ["{{1d20,{2}}kl1,{0}}kh1", [9], 2],
    ["2+3*4", [], 14],
    ["(2+3)*4", [], 20],
    ["10-2-3", [], 5],
    ["7/2", [], 3.5],
    ["7%4", [], 3],
    ["2*3**2", [], 18],
    ["floor(7/2)+ceil(0.2)+round(2.5)+abs(-4)", [], 11],
    ["floor(-1.5)", [], -2],
    ["5+-2", [], 3],
    ["5-(-2)", [], 7],
    ["5-+2", [], 3],
    ["+2", [], 2],
    ["d%", [100], 100],
    ["2d%kh1%7", [3, 99], 1],
    ["5+(-2)", [], 3],
    ["-0", [], 0],
    ["1e3+.5", [], 1000.5],
    ["1d6[fire] + 3[STR, +1d4] - [note] 1", [4], 6],
    ["1d6+1)}", [4], 5],
    ["1d100-1cs1cf99", [50], 49],
  ])("%s with %j is %d", (expression, faces, total) => expect(roll(expression, faces).total).toBe(total));

  test("any sum of whole numbers agrees with JavaScript", () => {
    const { sum } = fc.letrec((tie) => ({
      sum: fc.oneof(
        { maxDepth: 4 },
        fc.integer({ min: -20, max: 20 }).map((n) => `(${n})`),
        fc.tuple(tie("sum"), fc.constantFrom("+", "-", "*"), tie("sum")).map((parts) => parts.join(" ")),
        tie("sum").map((inner) => `(${inner})`),
      ),
    }));
    const agrees = (text) => roll(text).total === new Function(`return ${text}`)();
    fc.assert(fc.property(sum, agrees), { seed: 1 });
  });
});

test("sorting orders the dice, and dropped dice stay listed", () => {
  const values = (expression) => roll(expression, [3, 1, 5]).terms[0].dice.map((die) => die.value);
  expect([values("3d6s"), values("3d6sd"), values("3d6kh1")]).toEqual([
    [1, 3, 5],
    [5, 3, 1],
    [3, 1, 5],
  ]);
});

test.each([
  ["1d20", [20], true, false],
  ["1d20", [1], false, true],
  ["1d20cs>19", [19], true, false],
  ["1d20cs10", [20], false, false],
  ["1d20cf<3", [3], false, true],
  ["2d20", [20, 1], true, true],
  ["2d20kh1", [20, 1], true, false],
  ["{1d20,1d20}kl1", [20, 5], false, false],
])("%s with %j: crit %s, fumble %s", (expression, faces, crit, fumble) => {
  const result = roll(expression, faces);
  expect([hasDie(result, "crit"), hasDie(result, "fumble")]).toEqual([crit, fumble]);
});

describe("what cannot be rolled is an error that quotes it", () => {
  test.each([
    ["", "it ends there"],
    ["1d20+", "it ends there"],
    ["1d20 + + 2", '"+ 2"'],
    ["5--2", 'two "-" signs meet'],
    ["5 + +2", 'two "+" signs meet'],
    ["1d20+()", '")"'],
    ["1d20+strong", '"strong"'],
    ["1d6zz", '"zz"'],
    ["1d6 2", '"2"'],
    ["1d6)+2", '"+2"'],
    ["max(1,2)", '"max(1,2)"'],
    ["1d", "number of sides"],
    ["3d6f1", "target number"],
    ["(-1)d6", "-1 dice"],
    ["1/0", "divides by zero"],
    ["{1d20,5}kh1", "Cannot mix sum and M rolls in a roll group"],
    ["{{1,2}kh1,5}kl1", "Cannot mix sum and M rolls in a roll group"],
    ["{1d6+1d8}>4", "only one set of dice"],
    ["1t[loot]", '"t[loot]"'],
    ["999999999d6", '"999999999d6": that is too many dice'],
    ["1d1!", "never stops"],
    ["1d6r<6", "never stops"],
    [`${"(".repeat(5000)}1`, "nests over"],
  ])("%.20s", (expression, message) => expect(() => seeded(expression)).toThrow(message));

  test("any text gives a finite total or a RollError", () => {
    const text = fc.string({ unit: fc.constantFrom(..."0123d6F!kh><+-*/(){},[] rf") });
    const isSound = (expression) => {
      try {
        return Number.isFinite(seeded(expression).total);
      } catch (error) {
        return error instanceof RollError;
      }
    };
    fc.assert(fc.property(text, isSound), { seed: 1, numRuns: 2000 });
  });

  test("a scripted face that the die lacks", () => {
    expect(() => roll("1d6", [7])).toThrow("a d6 shows 1 to 6");
  });
});

describe("fairness", () => {
  const chiSquare = (values, faces) => {
    const expected = values.length / faces.length;
    return faces.reduce((sum, face) => sum + (values.filter((v) => v === face).length - expected) ** 2 / expected, 0);
  };
  const upTo = (n) => Array.from({ length: n }, (_, index) => index + 1);
  const facesOf = (expression, seed) => seeded(expression, seed).terms[0].dice.map((die) => die.value);

  // Each bound is the 99.9th percentile of the chi-square distribution.
  test.each([
    ["6", upTo(6), 20.5],
    ["20", upTo(20), 43.8],
    ["F", [-1, 0, 1], 13.8],
  ])("every face of a d%s is as likely", (sides, faces, bound) => {
    const values = facesOf(`30000d${sides}`, 7);
    expect(new Set(values)).toEqual(new Set(faces));
    expect(chiSquare(values, faces)).toBeLessThan(bound);
  });

  test("a die says nothing about the next, nor a seed about its neighbour", () => {
    const values = facesOf("36000d6", 3);
    const pairs = upTo(18000).map((n) => (values[2 * n - 2] - 1) * 6 + values[2 * n - 1]);
    expect(chiSquare(pairs, upTo(36))).toBeLessThan(66.6);
    expect(
      chiSquare(
        upTo(3000).map((seed) => seeded("1d6", seed).total),
        upTo(6),
      ),
    ).toBeLessThan(20.5);
  });

  test("a seed repeats its dice", () => {
    expect(facesOf("20d20", 5)).toEqual(facesOf("20d20", 5));
    expect(facesOf("20d20", 5)).not.toEqual(facesOf("20d20", 6));
  });
});
