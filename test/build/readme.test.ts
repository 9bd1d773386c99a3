import { expect, test } from "vitest";
import { blockWith, runExample } from "../support/docs.ts";
import { html, openBuilt } from "../support/editions.ts";
import { clickTimes, expectValues, exported } from "../support/play.ts";
import { built } from "../support/project.ts";

test("the README's sheet is whole, with Undo and export", async () => {
  const made = await built({ "sheet.ts": blockWith("README.md", "defineSheet") });
  const sheet = await openBuilt({ html: made.html, attrs: { strength: 6 }, dice: [10] });
  await sheet.click("attack");
  await clickTimes(sheet, "spend_luck", 4);
  expectValues(sheet, { luck: 0, notice: "No luck left" });
  await sheet.click("undo");
  expect([sheet.chat[0].rolls[0].total, (await exported(sheet)).luck, made.warnings]).toEqual([8, "1", []]);
});

test("the README's test prints what it says", () => {
  const code = blockWith("README.md", "openSheet");
  expect(runExample(code, { "dist/sheet.html": html })).toMatchObject({ status: 0, stdout: "Fair\n" });
});
