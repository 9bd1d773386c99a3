// The starters, a sheet with no template, an extension's panels and the mixins for dots, as a player sees them.
import { expect, test } from "vitest";
import { createBuilder } from "../../build/compile/builder.ts";
import { everything, houseMagic, marked } from "../build/own-sheets.ts";
import { project } from "../support/project.ts";
import { driven, seer } from "./starter-sheet.ts";
import { pageFile, useBrowser, violations } from "./support.ts";

const newVisitor = useBrowser();

/** Opens a starter by its name, or else a sheet by its files. */
async function open(source) {
  const builder = createBuilder(typeof source === "string" ? `build/starters/${source}` : project(source));
  const { html, css, warnings } = await builder.build();
  expect(warnings).toEqual([]);
  return driven(await newVisitor({ colorScheme: "light" }), pageFile({ html, css }));
}

async function addRows({ frame, quiet }) {
  for (const button of await frame.locator(".repcontrol_add:visible").all()) await button.click().then(quiet);
}

async function expectFitAndAccessible({ page, root, frame }) {
  for (const width of [1280, 340]) {
    if (width < 1280) await page.getByRole("switch", { name: "Dark" }).click();
    await page.setViewportSize({ width, height: 900 });
    await frame.locator(width < 1280 ? "body.sheet-darkmode" : "body:not(.sheet-darkmode)").waitFor();
    expect(await violations(page)).toEqual([]);
    expect(await root.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
  }
}

test.each([
  ["an extension", { "sheet.ts": houseMagic }, addRows],
  ["d20", "d20", (sheet) => sheet.load({ ...seer, gold: 9000, strength: 99 })],
  ["plain", "plain", (sheet) => sheet.type("strength", "16")],
])("%s fits its window and passes axe, light and wide or dark and narrow", async (_, source, fill) => {
  const sheet = await open(source);
  await fill(sheet);
  await expectFitAndAccessible(sheet);
});

test("a drawn sheet is played by keyboard, says when its export is old, fits and passes axe", async () => {
  const sheet = await open({ "sheet.ts": everything });
  const { page, frame, named, quiet, press } = sheet;
  const warning = frame.getByText("The character has changed since this export.");
  await press("act_export");
  expect(await warning.isVisible()).toBe(false);

  await named("attr_character_name").focus();
  for (const key of ["Tab", "Tab", "Tab", "3", "Enter"]) await page.keyboard.press(key).then(quiet);
  expect([await named("attr_hp_max").textContent(), await warning.isVisible()]).toEqual(["24", true]);

  for (const key of [...Array(8).fill("Tab"), "Enter"]) await page.keyboard.press(key).then(quiet);
  expect(await named("attr_hp").inputValue()).toBe("24");
  await frame.getByRole("button", { name: "Undo Rest", exact: true }).press("Space").then(quiet);
  expect([await named("attr_hp").inputValue(), await frame.getByRole("status").textContent()]).toEqual([
    "0",
    "Undid Rest.",
  ]);

  await addRows(sheet);
  await sheet.type("level", "x");
  await expectFitAndAccessible(sheet);
});

test("dots, clocks and tabs follow the keys and the mouse, go back to 0, and keep their rows apart", async () => {
  const sheet = await open(marked);
  const { page, frame, quiet } = sheet;
  async function keys(...names) {
    for (const name of names) await page.keyboard.press(name).then(quiet);
  }
  /** How many marks of each group in view are painted in the accent colour. */
  const filled = () =>
    frame
      .locator(".ow-face-of-marks:visible")
      .evaluateAll((faces) =>
        faces.map(
          ({ children }) =>
            [...children].filter((mark) => getComputedStyle(mark).backgroundColor === "rgb(20, 96, 143)").length,
        ),
      );

  await frame.getByRole("radio", { name: "Hero" }).focus();
  await keys("Tab", "ArrowRight", "ArrowRight");
  expect(await filled()).toEqual([4, 1, 1]);
  await keys(...Array(4).fill("ArrowLeft"));
  expect(await filled()).toEqual([0, 1, 3]);

  await keys("Shift+Tab", "ArrowRight", "Tab", "Tab", "Space");
  expect(await filled()).toEqual([2]);
  await keys("Space");
  await addRows(sheet);
  await addRows(sheet);
  const segment = (row, value) => frame.locator(".repitem").nth(row).getByRole("radio", { name: value, exact: true });
  for (const [row, value] of [
    [0, "2"],
    [1, "5"],
  ])
    await segment(row, value).click().then(quiet);
  expect(await filled()).toEqual([0, 2, 5]);
  await segment(0, "0").click().then(quiet);
  expect(await filled()).toEqual([0, 0, 5]);
  await expectFitAndAccessible(sheet);
});
