import { expect, test } from "vitest";
import { boxNames, findRank, rankLabel, rankOf, ranksUpTo } from "../../src/rules/ladder.ts";
import { tinyGame as game } from "../support/tiny-game.ts";

test("the ladder names a value, and its ends name whatever lies beyond", () => {
  expect([-9, -1, 0, 1, 2, 40].map((value) => rankOf(value, game).id).join(" ")).toBe("Weak Weak Plain Able Deft Deft");
  expect(rankLabel(1, game)).toEqual({ key: "rank-able" });
});

test("a rank is found in any case", () => {
  expect(findRank(" aBLE ", game.ladder)).toEqual({ id: "Able", value: 1 });
  expect(findRank("Grand", game.ladder)).toBeUndefined();
});

test("the ranks on offer run from 0 to the top", () => {
  expect(ranksUpTo(1, game).map(({ id }) => id)).toEqual(["Plain", "Able"]);
});

test("a group of boxes is named for the rank being left", () => {
  expect(boxNames(game.tracks[0], game)).toEqual([["ap_plain_0"], ["ap_able_0", "ap_able_1"]]);
});
