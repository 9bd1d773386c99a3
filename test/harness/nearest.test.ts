import { expect, test } from "vitest";
import { didYouMean, nearest } from "../../src/harness/nearest.ts";

test("the nearest name ignores case, is the first of equals, and must be near", () => {
  expect(nearest("SPED", ["sheep", "speed", "spend"])).toBe("speed");
  expect(nearest("hp", ["strength"])).toBeUndefined();
  expect(nearest("sped", ["speeds"], 1)).toBeUndefined();
});

test("a suggestion that must be made offers a short list whole, and the nearest of a long one", () => {
  const many = Array.from({ length: 20 }, (_, index) => `skill_${index}`);
  expect(didYouMean("luck", ["might", "speed"])).toBe("");
  expect(didYouMean("luck", ["might", "speed"], { always: true })).toBe(" Choose from: might, speed.");
  expect(didYouMean("x7", many, { always: true })).toBe(' Did you mean "skill_7"?');
  expect(didYouMean("luck", [], { always: true })).toBe(" There are none to choose from.");
});
