// Seeded fights between one hero and the standard foes, for the tables in docs/game.md, which states the method.

import { seededRandom } from "../../src/harness/dice/roller.ts";
import { healthAfter, resolveBlow } from "../../src/rules/fights.ts";
import { bestBonus } from "../../src/rules/gear.ts";
import { range } from "../../src/rules/numbers.ts";
import { bonusesOf, readOrb } from "../../src/rules/orbs.ts";
import { game } from "../support/game.ts";

const FIGHTS = 2000;
const FAIR = 0.75;
const MOST_FOES = 9;

/** The chapters ended when a hero who puts every advance into Skills gains a skill point. */
const CHAPTERS = [0, 3, 6, 10];

function statsAt(chapter) {
  const points = 4 * (chapter + 1);
  // Three pure orbs, of Fire, Earth and Water, as even as they can be.
  const wielded = [0, 1, 3].map((element, index) => {
    const orb = readOrb(range(4).map((each) => (each === element ? Math.ceil((points - index) / 3) : 0)));
    return { bonuses: bonusesOf(orb, game) };
  });
  return Object.fromEntries(game.stats.map((id) => [id, bestBonus(id, wielded, game).amount]));
}

/** Each spends the same points, and every later point on the skill that attacks. */
const FIGHTERS = {
  Might: (raises) => ({ attack: 3 + raises, defence: 2, wits: 1, damage: 1 }),
  Finesse: (raises) => ({ attack: 3 + raises, defence: 3 + raises, wits: 3, damage: 1 }),
  "Finesse, with damage 0": (raises) => ({ ...FIGHTERS.Finesse(raises), damage: 0 }),
};

const heroAt = (chapter, fighter) => ({ ...statsAt(chapter), ...FIGHTERS[fighter](CHAPTERS.indexOf(chapter)) });

function wins(hero, foe, count, roll) {
  let health = game.baseHealth + hero.vigour;
  const standing = range(count).map(() => foe.health);
  let isHerosTurn = roll() + hero.wits + hero.speed >= foe.initiative;
  for (; health > 0 && standing.length > 0; isHerosTurn = !isHerosTurn) {
    if (isHerosTurn) {
      const attack = { total: roll() + hero.attack, damage: hero.damage, power: hero.power };
      standing[0] = healthAfter(standing[0], resolveBlow(attack, { total: foe.defence, guard: foe.guard }).harm);
      if (standing[0] === 0) standing.shift();
    } else {
      for (const _ of standing) {
        const defence = { total: roll() + hero.defence, guard: hero.guard };
        health = healthAfter(health, resolveBlow({ total: foe.attack, damage: foe.damage }, defence).harm);
      }
    }
  }
  return health > 0;
}

function winRate(hero, foe, count) {
  const random = seededRandom(1);
  const die = () => Math.floor(random() * 3) - 1;
  const roll = () => die() + die() + die() + die();
  return range(FIGHTS).filter(() => wins(hero, foe, count, roll)).length / FIGHTS;
}

const percent = (rate) => `${Math.round(100 * rate)}%`;

function fairFight(hero, foe) {
  let count = 0;
  while (count < MOST_FOES && winRate(hero, foe, count + 1) >= FAIR) count++;
  const rate = percent(winRate(hero, foe, count || 1));
  return count ? `${count}${count === MOST_FOES ? " or more" : ""} (${rate})` : `none (${rate} against one)`;
}

const line = (cells) => `| ${cells.join(" | ")} |\n`;
const table = (head, rows) => `${line(head)}|${"---|".repeat(head.length)}\n${rows.map(line).join("")}`;

export const fairFights = () =>
  table(
    ["chapters ended", ...game.foes.map(({ id }) => id)],
    CHAPTERS.map((chapter) => [chapter, ...game.foes.map((foe) => fairFight(heroAt(chapter, "Might"), foe))]),
  );

/** Fights that are hard at their chapter: the chapter, the foe and how many. */
const HARD_FIGHTS = [
  [0, "golem", 1],
  [3, "renegade", 1],
  [6, "renegade", 2],
  [10, "renegade", 3],
];

export const fightersCompared = () =>
  table(
    ["chapters ended", "against", ...Object.keys(FIGHTERS)],
    HARD_FIGHTS.map(([chapter, id, count]) => {
      const foe = game.foes.find((each) => each.id === id);
      const rates = Object.keys(FIGHTERS).map((fighter) => percent(winRate(heroAt(chapter, fighter), foe, count)));
      return [chapter, `${count} × ${id}`, ...rates];
    }),
  );
