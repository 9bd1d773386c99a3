import { expect, test } from "vitest";
import { seededRandom } from "../../src/harness/dice/roller.ts";
import { flipped, openBuilt, openSource, unknowns } from "../support/editions.ts";
import { expectSettled } from "../support/play.ts";

const numbers = [0, 1, 2, 3, 5, 12, "", "+2", "x", 1000];
const rowValues = {
  orbs: { name: ["Ash", ""], fire: numbers, wind: numbers, selected: [1, 1, 0] },
  gear: { name: ["Axe"], sockets: [0, 1, 3], equipped: [1, 1, 0], skill: ["wits"] },
  traits: { name: ["Bold"], text: ["}}"] },
  extras: { name: ["Magpie"], used: [1, 0] },
};
const values = {
  xp: [30, ...numbers],
  skill_advances: numbers,
  trait_rank: ["Poor", "Great"],
  might: [0, 4],
  tab: ["orbs", "reversal"],
  question_goal: [1],
  forge_ratio: ["1:1:5:2", "2 0 0 0"],
};
const buttons =
  "end_chapter advance_skill advance_extras forge_orb forge_orb merge_orbs merge_orbs undo undo export import memory_card_0 memory_card_1".split(
    " ",
  );
const rowButtons = { orbs: ["copy", "unsocket"], gear: ["socket"], traits: ["show"], extras: ["show"] };

/** Plays bursts of overlapping actions. */
async function playAtRandom(sheet, seed) {
  const random = seededRandom(seed);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const edit = (target, choices) => {
    const name = pick(Object.keys(choices));
    return target.set(name, pick(choices[name]));
  };

  function act() {
    const section = pick(["orbs", "orbs", "orbs", "gear", "gear", "traits", "extras"]);
    const row = pick(sheet.rows(section));
    const inRow = row && [
      () => edit(row, rowValues[section]),
      () => edit(row, rowValues[section]),
      () => (rowButtons[section][0] === "show" ? undefined : row.click(pick(rowButtons[section]))),
      () => (random() < 0.5 ? row.remove() : sheet.reorder(section, [row])),
    ];
    const add = () => sheet.addRow(section, { name: "New" });
    return pick([
      () => sheet.click(pick(buttons)),
      () => sheet.click(pick(buttons)),
      () => edit(sheet, values),
      add,
      ...(inRow ?? []),
    ])();
  }

  for (let burst = 0; burst < 30; burst++) {
    for (const { reason } of await Promise.allSettled(Array.from({ length: 1 + (burst % 5) }, act))) {
      // An earlier action of the burst may have taken the row away.
      if (reason && !/is no longer on the sheet/.test(reason.message)) throw reason;
    }
    await expectSettled(sheet);
  }
  expect(sheet.errors).toEqual([]);
  for (const section of Object.keys(rowValues)) for (const { id } of sheet.rows(section)) expect(id).toMatch(/[A-Z]/);
}

test.each([1, 2])("after overlapping play with seed %i, reopening writes nothing", async (seed) => {
  await playAtRandom(await openSource({ seed }), seed);
});

// Any two of the first sixteen unknowns differ in one of these mixes.
test.each([0, 1, 2, 3])("the same holds in the built sheet, with mix %i of the unknowns", async (bit) => {
  const quirks = flipped(unknowns.filter((_, index) => ((index >> bit) & 1) === 0));
  await playAtRandom(await openBuilt({ seed: bit, quirks }), 100 + bit);
});
