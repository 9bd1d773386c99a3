// Each starter, as `init` writes it. .ci/installs does the same from the packed tarball.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createBuilder } from "../../build/compile/builder.ts";
import { openBuilt } from "../support/editions.ts";
import { project } from "../support/project.ts";
import { npmRun, startedFolder } from "./author.ts";
import { command } from "./command.ts";

test.each(["blank", "d20", "plain"])("%s type-checks, builds, passes its tests and gives no finding", async (name) => {
  const dir = await startedFolder(name);
  expect(await npmRun(dir, "typecheck")).toEqual({ status: 0, output: "" });
  const tested = await npmRun(dir, "test");
  expect(tested).toEqual({ status: 0, output: expect.stringMatching(/pass [1-9]|\d passed/) });
  expect(tested.output).not.toContain("warning");
  expect((await command(["check", dir])).stdout).toMatch(/^No findings/);

  // A bonus below 0, where Roll20 is at its strictest.
  const html = readFileSync(join(dir, "dist/sheet.html"), "utf8");
  const sheet = await openBuilt({ html, dice: [10], quirks: { abilityCallsNest: false, doubledPlusRolls: false } });
  await sheet.set("strength", 6);
  await sheet.click(name === "d20" ? "strength" : "check");
  expect(sheet.chat[0].rolls[0].total).toBe(8);
});

test("the d20 starter reads what a compendium prints, and what a player types or answers", async () => {
  const builder = createBuilder("build/starters/d20");
  const { html, compendium } = await builder.build();
  const sheet = await openBuilt({ html, quirks: { abilityCallsNest: false, doubledPlusRolls: false } });
  for (const page of compendium) await sheet.drop(page);
  for (const Weight of ["1/2 lb.", "1,000 lb.", "0,5", "1½", "8 oz."]) {
    await sheet.drop({ name: Weight, data: { Category: "Items", Weight } });
  }
  expect(sheet.rows("pack").map((row) => row.get("weight"))).toEqual(["2.5", "0.5", "1000", "0.5", "1.5", "0"]);
  expect([sheet.get("notice"), sheet.rows("spells")[0].get("circle")]).toEqual([
    "Added 8 oz., which weighs “8 oz.”. Fill that in, in pounds.",
    "1",
  ]);

  await sheet.set("odds", "ask");
  await sheet.set("dice", "+1d4");
  sheet.answer("Odds", "Hindered");
  sheet.answer("Bonus", "+2");
  sheet.scriptDice(17, 4, 3);
  for (const button of ["stealth", "free"]) await sheet.click(button);
  expect(sheet.chat.map(({ rolls }) => rolls[0].total)).toEqual([4, 5]);
});

test("Roll20's globals are typed", async () => {
  const dir = await startedFolder("plain");
  const mistakes = [
    'getAttrs(["hp"], (v) => v.hpp);',
    "setAttrs({ hp: undefined });",
    'on("change:hp", (e) => e.value);',
  ];
  writeFileSync(join(dir, "sheet/worker.ts"), `${mistakes.join("\n")}\nexport {};`);
  expect((await npmRun(dir, "typecheck")).output.match(/(?<=worker\.ts\()\d/g)).toEqual(["1", "2", "3"]);
});

test("an unknown template is refused before anything is written", async () => {
  const dir = join(project(), "game");
  const { status, stderr } = await command(["init", dir, "--template", "d2"]);
  expect([status, stderr, existsSync(dir)]).toEqual([2, expect.stringContaining('Did you mean "d20"?'), false]);
});
