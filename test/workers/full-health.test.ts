// When health follows its maximum.
import { expect, test } from "vitest";
import { inEveryEdition, openSource } from "../support/editions.ts";
import { expectSettled, exported, importText, wield, writesDuring } from "../support/play.ts";

const WATER = [0, 0, 0, 1];
const health = (sheet) => `${sheet.get("health")} of ${sheet.get("health_max")}`;

inEveryEdition((open) => {
  test("a foe that is made by hand is at full health, until it is hurt", async () => {
    const foe = await open();
    await foe.set("role", "foe");
    expect(await writesDuring(foe, () => foe.set("foe_health", 12))).toHaveLength(1);
    expect(health(foe)).toBe("12 of 12");
    await foe.set("foe_health", 4);
    expect(health(foe)).toBe("4 of 4");
    await foe.set("health", 3);
    await foe.set("foe_health", 12);
    expect(health(foe)).toBe("3 of 12");
    await expectSettled(foe);
  });

  test("a new hero's health follows Vigour both ways, through Undo, an edit and a deletion", async () => {
    const hero = await open();
    const { orb, gear } = await wield(hero, WATER);
    const seen = [health(hero)];
    for (const change of [
      () => hero.click("undo"),
      () => hero.click("redo"),
      () => orb.set("water", 3),
      () => gear.remove(),
      () => hero.click("undo"),
    ]) {
      await change();
      seen.push(health(hero));
    }
    expect(seen).toEqual(["8 of 8", "6 of 6", "8 of 8", "9 of 9", "6 of 6", "9 of 9"]);
  });
});

test.each([
  [{ health: 5 }, "5 of 8"],
  [{ health: "6?" }, "6? of 8"],
  [{ chapter: 1 }, "6 of 8"],
])("gear does not heal a hero with %j", async (attrs, expected) => {
  const hero = await openSource({ attrs });
  await wield(hero, WATER);
  expect(health(hero)).toBe(expected);
});

test("a wound outlasts a maximum that falls to it and rises again", async () => {
  const hero = await openSource();
  const { gear } = await wield(hero, WATER);
  await hero.set("health", 6);
  for (const isEquipped of [false, true]) await gear.set("equipped", isEquipped);
  for (const role of ["foe", "hero"]) await hero.set("role", role);
  expect(health(hero)).toBe("6 of 8");
  await hero.set("health", 8);
  for (const isEquipped of [false, true]) await gear.set("equipped", isEquipped);
  expect(health(hero)).toBe("8 of 8");
});

test("a hero who is made a foe by a slip, and back, has the health of before", async () => {
  const hero = await openSource({ attrs: { chapter: 3, foe_health: 12 } });
  await hero.set("role", "foe");
  expect(health(hero)).toBe("12 of 12");
  await hero.set("role", "hero");
  expect(health(hero)).toBe("6 of 6");
});

test("an import keeps the health that it names", async () => {
  const [hurt, sheet] = [await openSource(), await openSource()];
  await wield(hurt, WATER);
  await hurt.set("health", 6);
  await importText(sheet, await exported(hurt));
  expect(health(sheet)).toBe("6 of 8");
});
