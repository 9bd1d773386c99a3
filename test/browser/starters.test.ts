// The starters, a sheet with no template and an extension's panels, as a player sees them.
import { expect, test } from "vitest";
import { everything, houseMagic } from "../build/own-sheets.ts";
import { orbwright, project } from "../support/project.ts";
import { openBuilt, seer } from "./starter-sheet.ts";
import { useBrowser, violations } from "./support.ts";

const newVisitor = useBrowser();

function builtProject(files, template) {
  const dir = project(files);
  if (template) orbwright(["init", dir, "--template", template]);
  expect(orbwright(["build", dir])).toMatchObject({ status: 0, stderr: "" });
  return dir;
}

async function addRows({ frame, quiet }) {
  for (const button of await frame.locator(".repcontrol_add:visible").all()) await button.click().then(quiet);
}

const LOOKS = [
  { colorScheme: "light", viewport: { width: 1280, height: 900 } },
  { colorScheme: "dark", viewport: { width: 340, height: 900 } },
];

test.each([
  [
    "a drawn sheet",
    { "sheet.ts": everything },
    undefined,
    (sheet) => addRows(sheet).then(() => sheet.type("level", "x")),
  ],
  ["an extension", { "sheet.ts": houseMagic }, undefined, addRows],
  ["d20", {}, "d20", (sheet) => sheet.load({ ...seer, gold: 9000, strength: 99 })],
  ["plain", {}, "plain", (sheet) => sheet.type("strength", "16")],
])("%s fits its window and passes axe, light and wide or dark and narrow", async (_, files, template, fill) => {
  const dir = builtProject(files, template);
  for (const look of LOOKS) {
    const sheet = await openBuilt(await newVisitor(look), dir);
    await fill(sheet);
    expect(await violations(sheet.page)).toEqual([]);
    expect(await sheet.root.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
  }
});

test("a drawn sheet is played by keyboard, and says when its export is old", async () => {
  const { page, frame, named, quiet, press } = await openBuilt(
    await newVisitor(),
    builtProject({ "sheet.ts": everything }),
  );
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
});
