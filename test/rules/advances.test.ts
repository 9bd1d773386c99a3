import { expect, test } from "vitest";
import { buyAdvance, endChapter, grantOf } from "../../src/rules/advances.ts";
import { game } from "../support/game.ts";

const [skills] = game.tracks;
const progress = (changes) => ({ xp: 0, chapter: 1, freeAdvances: 0, advancing: true, ...changes });
const buy = (changes, advances = 0) => buyAdvance(progress(changes), skills, advances, game);

test("a free advance is spent before XP", () => {
  expect(buy({ xp: 9, freeAdvances: 1 }).value).toEqual(progress({ xp: 9 }));
  expect(buy({ xp: 10 }).value).toEqual(progress({ xp: 5 }));
});

test("advancing closes when nothing more can be bought", () => {
  expect(buy({ xp: 9 }).value).toEqual(progress({ xp: 4, advancing: false }));
  expect(buy({ xp: 5 }).value).toEqual(progress({ advancing: false }));
  expect(buy({ freeAdvances: 2 }).value).toEqual(progress({ freeAdvances: 1 }));
});

test("a purchase is refused when closed, full or too dear", () => {
  expect(buy({ xp: 9, advancing: false }).reason.key).toBe("advances-closed");
  expect(buy({ xp: 9 }, 21).reason.key).toBe("track-full");
  expect(buy({ xp: 9 }, 20).ok).toBe(true);
  expect(buy({ xp: 4 }).reason).toEqual({ key: "too-little-xp", vars: { price: 5, xp: 4 } });
});

test("once the XP has run out, the price is the reason", () => {
  const closed = (changes) => buy({ advancing: false, ...changes }).reason;
  expect(closed({ xp: 3 })).toEqual({ key: "too-little-xp", vars: { price: 5, xp: 3 } });
  for (const changes of [{ chapter: 0 }, { freeAdvances: 1 }, { xp: 5 }]) {
    expect(closed(changes).key).toBe("advances-closed");
  }
});

test("a chapter ends unless a count would pass its limit", () => {
  expect(endChapter(progress({ xp: 9996, advancing: false }), 3).value).toEqual(
    progress({ xp: 9999, chapter: 2, freeAdvances: 1 }),
  );
  for (const name of ["xp", "chapter", "freeAdvances"]) {
    expect(endChapter(progress({ [name]: 9999 }), 1).reason).toEqual({ key: "count-too-high", vars: { max: 9999 } });
  }
});

test("a track grants its base, and more for each level", () => {
  expect(grantOf({ base: 4, perLevel: 3 }, 2)).toBe(10);
});
