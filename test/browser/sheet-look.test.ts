import { join } from "node:path";
import { expect, test } from "vitest";
import { fullCharacter } from "../support/full-character.ts";
import { orbwright, project } from "../support/project.ts";
import { openOurSheet, TABS } from "./our-sheet.ts";
import { useBrowser, violations } from "./support.ts";

const visitor = useBrowser();

/** A character that raises every warning, with names that have nowhere to break. */
const troubled = {
  ...fullCharacter,
  chapter: 0,
  xp: 9999,
  health: "?",
  lore: 8,
  free_advances: "x",
  memory_size: 36,
  repeating_gear: [{ name: "W".repeat(70), sockets: 0, damage: "x", equipped: 1 }, ...fullCharacter.repeating_gear],
  repeating_orbs: [
    { name: "M".repeat(70), fire: 999, gear: 3, selected: 1 },
    { fire: "x" },
    ...fullCharacter.repeating_orbs,
  ],
};

test.each(["light", "dark"])("axe finds nothing on any tab or card in the %s theme", async (colorScheme) => {
  const { page, fill, tab, press, named } = await openOurSheet(await visitor({ colorScheme, reducedMotion: "reduce" }));
  for (const character of [undefined, troubled]) {
    if (character) await fill(character);
    for (const name of character ? ["roll_defend", "roll_show"] : []) await press(named(name));
    for (const id of TABS) {
      await tab(id);
      expect([id, await violations(page)]).toEqual([id, []]);
    }
  }
});

/** Runs in the sheet's frame. */
function layoutFaults(root) {
  const name = (element) => `${element.tagName}.${element.className}[${element.getAttribute("name")}]`;
  const faults =
    document.documentElement.scrollWidth > document.documentElement.clientWidth ? ["scrolls sideways"] : [];
  const shown = [...root.querySelectorAll("*")].filter(
    (each) => each.checkVisibility() && !each.closest(".ow-unseen, .ow-orb, option"),
  );
  for (const element of shown) {
    const box = element.getBoundingClientRect();
    const around = element.parentElement
      .closest(".ow-card, button, .repitem, li, .ow-panel, .ow-header, #orbwright")
      .getBoundingClientRect();
    if (box.width && (box.left < around.left - 1.5 || box.right > around.right + 1.5))
      faults.push(`${name(element)} sticks out`);
    if (
      !element.matches("input, select, textarea, .ow-card") &&
      getComputedStyle(element).overflowX !== "visible" &&
      element.scrollWidth > element.clientWidth + 1
    ) {
      faults.push(`${name(element)} is clipped`);
    }
  }
  const controls = shown.filter((each) => each.matches("input, select, textarea, button:not(.ow-beside)"));
  controls.forEach((control, index) => {
    const a = control.getBoundingClientRect();
    for (const other of controls.slice(0, index)) {
      const b = other.getBoundingClientRect();
      const overlap = Math.min(
        Math.min(a.right, b.right) - Math.max(a.left, b.left),
        Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top),
      );
      if (overlap > 1) faults.push(`${name(control)} overlaps ${name(other)}`);
    }
  });
  return faults;
}

test.each(["en", "de"])("in %s, nothing is clipped, overlaps or scrolls sideways from 360 to 1400 px", async (lang) => {
  const dir = project();
  orbwright(["build", dir, "--lang", lang]);
  const { page, root, fill, tab } = await openOurSheet(await visitor(), join(dir, "dist/play.html"));
  await fill(troubled);
  for (const id of TABS) {
    await tab(id);
    // Gear is also tried with Roll20's delete and drag controls showing.
    if (id === "gear") await root.locator(".repcontrol_edit:visible").click();
    for (const width of [360, 490, 690, 890, 1740]) {
      await page.setViewportSize({ width, height: 4000 });
      expect([id, width, await root.evaluate(layoutFaults)]).toEqual([id, width, []]);
    }
  }
});

test("the keyboard reaches every tab and control, and focus always shows", async () => {
  const { page, frame, root, quiet, fill } = await openOurSheet(await visitor());
  await fill();
  for (const id of TABS) {
    await frame.locator(".ow-tabs :checked").focus();
    if (id !== TABS[0]) await page.keyboard.press("ArrowRight");
    await quiet();
    const controls = await frame
      .locator(`.ow-tab-${id}`)
      .locator("input:visible, select:visible, textarea:visible, button:visible:not(.ow-beside)")
      .all();
    expect(controls.length > 0 || id === "guide").toBe(true);
    // Undo comes between the tabs and the panel.
    await page.keyboard.press("Tab");
    const reached = new Set();
    for (const _ of controls) {
      await page.keyboard.press("Tab");
      const { place, outline } = await root.evaluate((sheet) => ({
        place: [...sheet.querySelectorAll("*")].indexOf(document.activeElement),
        outline: getComputedStyle(document.activeElement).outline,
      }));
      expect([id, outline]).toEqual([id, expect.stringContaining("solid 2px")]);
      reached.add(place);
    }
    expect([reached.size, reached.has(-1)]).toEqual([controls.length, false]);
  }
});
