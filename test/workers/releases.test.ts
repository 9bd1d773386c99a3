// Each release's own sheet made the characters and exports in its folder of fixtures. Never edit or regenerate them.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { openBuilt } from "../support/editions.ts";
import { expectSettled, expectValues, exported, importText } from "../support/play.ts";

const read = (release, name) => readFileSync(`test/fixtures/release-${release}/${name}`, "utf8");
const stored = (release, name) => JSON.parse(read(release, `${name}.json`));

describe.each([
  { release: 1, steps: 7 },
  { release: 2, steps: 9 },
])("release $release", ({ release, steps }) => {
  test("a stored character opens whole", async () => {
    const sheet = await openBuilt({ attrs: stored(release, "hero") });
    expect(await exported(sheet)).toMatchObject(stored(release, "export"));
    expectValues(sheet, { trait_rank: "Good", memory_state_0: "up" });
    await expectSettled(sheet);
  });

  test("an export comes in whole", async () => {
    const sheet = await openBuilt();
    await importText(sheet, read(release, "export.json"));
    expect(await exported(sheet)).toMatchObject(stored(release, "export"));
  });

  test("Undo goes back through the stored history as the release itself does, and Redo returns", async () => {
    const attrs = stored(release, "hero");
    const [old, sheet] = [await openBuilt({ html: read(release, "sheet.html"), attrs }), await openBuilt({ attrs })];
    const states = [];
    while (old.get("undo_label")) {
      states.push(await exported(sheet));
      for (const each of [old, sheet]) await each.click("undo");
      expect(await exported(sheet)).toMatchObject(await exported(old));
    }
    expect([states.length, sheet.get("undo_label")]).toEqual([steps, ""]);
    for (const state of states.reverse()) {
      await sheet.click("redo");
      expect(await exported(sheet)).toEqual(state);
    }
  });
});

test("the second release's stored Redo is taken", async () => {
  const sheet = await openBuilt({ attrs: stored(2, "hero") });
  await sheet.click("redo");
  expect([sheet.get("notice"), sheet.rows("orbs").length]).toEqual(["Redid copying Steam.", 5]);
});

test("the second release's stored defence can still be rerolled", async () => {
  const sheet = await openBuilt({ attrs: stored(2, "hero"), dice: [1, 1, 1, 1] });
  await sheet.rows("extras")[0].click("reroll");
  expectValues(sheet, { health: 6, notice: "The attack misses." });
});

test("the second release's wounded foe opens as it was, and Undo heals it", async () => {
  const sheet = await openBuilt({ attrs: stored(2, "foe") });
  expectValues(sheet, { role: "foe", health: 7, health_max: 10, foe_guard: 3, "ow-foe-label": "Toll-bridge golem" });
  await sheet.click("undo");
  expectValues(sheet, { health: 10 });
});
