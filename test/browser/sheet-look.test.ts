import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { fullCharacter } from "../support/full-character.ts";
import { orbwright, project } from "../support/project.ts";
import { openOurSheet, TABS } from "./our-sheet.ts";
import { pressCard, useBrowser, violations } from "./support.ts";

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

describe.each(["light", "dark"])("in the %s theme, axe finds nothing", (colorScheme) => {
  const open = async () => openOurSheet(await visitor({ colorScheme, reducedMotion: "reduce" }));

  test.each([
    ["a new character", undefined],
    ["a troubled character", troubled],
  ])("on any tab of %s", async (_, character) => {
    const { page, fill, tab } = await open();
    if (character) await fill(character);
    for (const id of TABS) {
      await tab(id);
      expect([id, await violations(page)]).toEqual([id, []]);
    }
  });

  test("on any card, after a roll, or on a foe", async () => {
    const { page, frame, fill, tab, press, named } = await open();
    await fill();
    await tab("orbs");
    await press(named("act_award"));
    await tab("character");
    await press(frame.locator("summary:visible"));
    for (const name of ["roll_menu", "roll_show", "roll_use", "act_invoke", "roll_might"]) await press(named(name));
    expect(await violations(page)).toEqual([]);

    await tab("settings");
    await press(named("act_foe_golem"));
    await press(frame.locator("summary:visible"));
    await press(named("roll_foe_attack"));
    await pressCard(page, "Defend");
    await press(named("act_undo"));
    expect(await violations(page)).toEqual([]);
  });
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
    // An attack's row has no box of its own, so its button is held to the panel.
    const around = element.parentElement
      .closest(".ow-card, button, .ow-list .repitem, li, .ow-panel, .ow-header, #orbwright")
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
  const { page, root, fill, tab, press, named } = await openOurSheet(await visitor(), join(dir, "dist/play.html"));
  async function expectTidy(id) {
    for (const width of [360, 490, 690, 890, 1740]) {
      await page.setViewportSize({ width, height: 4000 });
      expect([id, width, await root.evaluate(layoutFaults)]).toEqual([id, width, []]);
    }
  }
  await fill(troubled);
  // A roll and an Undo bring out the buttons that wait for them.
  for (const name of ["roll_use", "act_reroll", "act_undo"]) await press(named(name));
  await press(root.locator("summary:visible"));
  for (const id of TABS) {
    await tab(id);
    // Gear is also tried with Roll20's delete and drag controls showing.
    if (id === "gear") await root.locator(".repcontrol_edit:visible").click();
    await expectTidy(id);
  }
  await press(named("act_foe_renegade"));
  await press(root.locator("summary:visible"));
  await expectTidy("foe");
});

test("the keyboard reaches every tab and control, and focus always shows", async () => {
  const { page, frame, root, quiet, fill, press, named } = await openOurSheet(await visitor());
  /** Tabs on from the control that has the focus. */
  async function expectReached(id, part) {
    const controls = await frame
      .locator(part)
      .locator(":is(input, select, textarea, summary, button:not(.ow-beside), [tabindex='0']):visible")
      .count();
    expect(controls > 0 || id === "guide").toBe(true);
    const reached = new Set();
    for (let count = 0; count < controls; count++) {
      await page.keyboard.press("Tab");
      const { place, outline } = await root.evaluate((sheet, within) => {
        const focused = document.activeElement;
        const place = focused.closest(within) ? [...sheet.querySelectorAll("*")].indexOf(focused) : -1;
        return { place, outline: getComputedStyle(focused).outline };
      }, part);
      expect([id, outline]).toEqual([id, expect.stringContaining("solid 2px")]);
      reached.add(place);
    }
    expect([id, reached.size, reached.has(-1)]).toEqual([id, controls, false]);
  }

  await fill();
  await press(named("roll_might"));
  await frame.locator("summary:visible").press("Enter");
  await named("act_take_hit").waitFor();
  for (const id of TABS) {
    await frame.locator(".ow-tabs :checked").focus();
    if (id !== TABS[0]) await page.keyboard.press("ArrowRight");
    await quiet();
    // Undo comes between the tabs and the panel.
    await page.keyboard.press("Tab");
    await expectReached(id, `.ow-tab-${id}, .ow-roles`);
  }
  await named("act_foe_hound").press("Enter");
  await named("roll_foe_attack").waitFor();
  await named("act_undo").focus();
  await expectReached("foe", ".ow-foe, .ow-roles");
});
