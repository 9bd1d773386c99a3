// Totals that go wrong, and inputs that follow a total.
import { expect, onTestFinished, test, vi } from "vitest";
import { undo } from "../../src/engine/index.ts";
import { expectSettled, expectValues, writesDuring } from "../support/play.ts";
import { play } from "./support.ts";

test("a total that is no number is logged, shows 0, and holds up no other", async () => {
  const log = vi.spyOn(console, "error").mockImplementation(() => {});
  onTestFinished(() => log.mockRestore());
  const sheet = await play((s) => {
    const n = s.whole("n", { initial: 4 });
    s.derived("root", { n }, (v) => Math.sqrt(v.n));
    s.derived("twice", { n }, (v) => 2 * v.n);
  });
  await sheet.set("n", -1);
  expectValues(sheet, { root: 0, twice: -2 });
  expect(log.mock.calls).toEqual([['The derivation of "root" gave NaN, so "root" shows 0.']]);
});

test.each([0, 1])("a total that is text or a number by turns reads back, starting from %i", async (initial) => {
  const sheet = await play((s) => {
    const n = s.whole("n", { initial });
    const shown = s.derived("shown", { n }, (v) => v.n || "none");
    s.derived("said", { shown }, (v) => `is ${v.shown}`);
  });
  const saidAt = async (n) => sheet.set("n", n).then(() => sheet.get("said"));
  expect([await saidAt(3), await saidAt(0)]).toEqual(["is 3", "is none"]);
});

function hero(s) {
  s.use(undo());
  const [level, hp, speed] = [s.whole("level", { initial: 1 }), s.whole("hp", { initial: 5 }), s.whole("speed")];
  s.derived("sprint", { speed }, (v) => 2 * v.speed);
  const most = s.derived("most", { level }, (v) => 5 * v.level);
  s.onChange(most, { reads: { most }, changes: { hp } }, (v, previous) => (v.hp === previous ? { hp: v.most } : {}));
  s.suggest(
    speed,
    s.derived("usual", { level }, (v) => 10 * (v.level - 1)),
  );
  s.action("rise", { changes: { level } }, (v) => ({ level: v.level + 1 }));
}

test("an input follows a total in the same write and the same step", async () => {
  const sheet = await play(hero);
  expect(await writesDuring(sheet, () => sheet.click("rise"))).toMatchObject([{ hp: "10", speed: "10", sprint: "20" }]);
  await sheet.click("undo");
  expectValues(sheet, { level: 1, hp: 5, speed: 0, sprint: 0 });
  await sheet.set("hp", 2);
  await sheet.set("level", 3);
  expectValues(sheet, { hp: 2, most: 15 });
  await expectSettled(sheet);
});

test("a player may overrule a suggestion, and blanking gives it back", async () => {
  const sheet = await play(hero);
  await sheet.set("speed", 7);
  await sheet.click("rise");
  await sheet.reopen();
  expectValues(sheet, { speed: 7, sprint: 14 });
  await sheet.set("speed", "");
  expectValues(sheet, { speed: 10, sprint: 20 });
});

test("a flag stores its own ticked value, and keeps one that it was not asked to change", async () => {
  const declare = (s) => {
    const [lit, old] = [s.flag("lit", { on: "on" }), s.flag("old")];
    s.derived("glow", { lit }, (v) => v.lit, { on: "yes" });
    s.action("light", { changes: { lit, old } }, (v) => ({ lit: !v.lit, old: v.old }));
  };
  const sheet = await play(declare, { attrs: { old: "on" } });
  await sheet.click("light");
  expectValues(sheet, { lit: "on", glow: "yes", old: "on" });
  await sheet.click("light");
  expectValues(sheet, { lit: 0, glow: 0, old: "on" });
});
