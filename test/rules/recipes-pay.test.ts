// A set of orbs beats another if it gives more to at least one stat or skill, after the caps. A recipe pays if, within
// 60 points, some set of up to three orbs that holds it beats every set of no more worth that doesn't.
import { expect, test } from "vitest";
import { bestBonus } from "../../src/rules/gear.ts";
import { range, sum } from "../../src/rules/numbers.ts";
import { bonusesOf, raiseRatio, readOrb } from "../../src/rules/orbs.ts";
import { triangular } from "../../src/rules/triangular.ts";
import { game } from "../support/game.ts";

const MOST_POINTS = 60;
const targets = [...game.stats, ...game.skills];

// A bonus of n is n bits of its target's own, so the best of two is their OR, and a search of all sets is quick.
const widths = targets.map((id) => (game.skills.includes(id) ? game.skillCap : game.statCap));
const bitsOf = (amounts) =>
  amounts.reduce((bits, amount, index) => bits | ((2 ** amount - 1) << sum(widths.slice(0, index))), 0);

/** The cheapest orb of each tier and ratio. A composite is left out, since a pure orb gives more for less. */
function orbsOf(rules) {
  const blends = range(15).map((mix) => range(4).map((element) => ((mix + 1) >> element) & 1));
  return [...blends, ...rules.recipes.map(({ ratio }) => ratio)]
    .flatMap((ratio) => range(10).map((tier) => raiseRatio(ratio, triangular(tier + 1))))
    .filter((points) => sum(points) <= MOST_POINTS)
    .map((points) => {
      const orb = readOrb(points, rules.recipes);
      const wielded = [{ bonuses: bonusesOf(orb, rules) }];
      return { ...orb, bits: bitsOf(targets.map((id) => bestBonus(id, wielded, rules).amount)) };
    });
}

/** For each total of bonuses that up to three of the orbs can give, the least worth that gives it. */
function cheapestSets(firsts, others) {
  const cheapest = new Map();
  const keep = (bits, worth) => worth < (cheapest.get(bits) ?? MOST_POINTS + 1) && cheapest.set(bits, worth);
  for (const { bits, worth } of firsts) keep(bits, worth);
  for (const _ of range(2)) {
    for (const [bits, worth] of [...cheapest]) for (const orb of others) keep(bits | orb.bits, worth + orb.worth);
  }
  return [...cheapest].map(([bits, worth]) => ({ bits, worth })).sort((a, b) => a.worth - b.worth);
}

function pays(id, orbs) {
  const own = orbs.filter(({ recipe }) => recipe === id);
  const others = orbs.filter(({ recipe }) => recipe !== id);
  const rivals = cheapestSets(others, others);
  const matches = (rival, set) => rival.worth <= set.worth && (set.bits & ~rival.bits) === 0;
  return cheapestSets(own, orbs).some((set) => !rivals.some((rival) => matches(rival, set)));
}

const released = {
  iron: { guard: 3 },
  phoenix: { power: 2, vigour: 2 },
  deluge: { vigour: 3, guard: 2 },
};

test("every recipe pays", () => {
  expect(sum(widths)).toBeLessThanOrEqual(32);
  const orbs = orbsOf(game);
  expect(game.recipes.filter(({ id }) => !pays(id, orbs))).toEqual([]);
});

test("iron, phoenix and deluge would not pay with one point less", () => {
  const weaker = (recipe) => ({
    ...recipe,
    gives: Object.entries(released[recipe.id]).map(([to, amount]) => ({ to, amount })),
  });
  const recipes = game.recipes.map((recipe) => (released[recipe.id] ? weaker(recipe) : recipe));
  const orbs = orbsOf({ ...game, recipes });
  expect(recipes.map(({ id }) => id).filter((id) => !pays(id, orbs))).toEqual(Object.keys(released));
});
