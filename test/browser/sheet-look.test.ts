import { join } from "node:path";
import { expect, test } from "vitest";
import { command } from "../build/command.ts";
import { fullCharacter } from "../support/full-character.ts";
import { project } from "../support/project.ts";
import { openOurSheet, TABS } from "./our-sheet.ts";
import { newCharacter, pressCard, useBrowser, violations } from "./support.ts";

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

/** Each tab has a grid of its own, so showing them all at once changes none. */
const showEveryTab = (root) =>
  root.evaluate((sheet) => {
    for (const tab of sheet.querySelectorAll(".ow-tab")) tab.style.display = "grid";
  });

test("in either theme, axe finds nothing on any tab, card or foe", async () => {
  const { page, frame, root, fill, tab, press, named } = await openOurSheet(await visitor({ reducedMotion: "reduce" }));
  async function expectSound(state) {
    for (const isDark of [true, false]) {
      await page.getByRole("switch", { name: "Dark" }).setChecked(isDark);
      expect([state, isDark, await violations(page)]).toEqual([state, isDark, []]);
    }
  }
  await showEveryTab(root);
  await expectSound("a new character");

  await fill({ ...troubled, health: 4 });
  await press(frame.locator("[name=act_award]:visible").last());
  await press(frame.locator("summary:visible"));
  await press(frame.locator("[name=roll_use]:visible").last());
  for (const name of ["act_invoke", "roll_menu", "roll_show", "roll_might"]) await press(named(name));
  await named("attr_health").fill("?");
  await tab("settings");
  await expectSound("a troubled character");

  await press(named("roll_strike"));
  await newCharacter(page, "Golem");
  await press(named("act_foe_golem"));
  await press(frame.locator("summary:visible"));
  await pressCard(page, "Defend");
  await press(named("roll_foe_attack"));
  await press(named("act_undo"));
  await expectSound("a foe");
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
  const dir = lang === "en" ? "." : project();
  if (lang !== "en") await command(["build", dir, "--lang", lang]);
  const { page, root, fill, tab, press, named } = await openOurSheet(await visitor(), join(dir, "dist/play.html"));
  async function expectTidy(id) {
    for (const width of [360, 490, 690, 890, 1740]) {
      await page.setViewportSize({ width, height: 4000 });
      expect([id, width, await root.evaluate(layoutFaults)]).toEqual([id, width, []]);
    }
  }
  await fill(troubled);
  // A roll and an Undo bring out the buttons that wait for them.
  for (const name of ["roll_might", "act_reroll", "act_undo"]) await press(named(name));
  await press(root.locator("summary:visible"));
  // Gear is also tried with Roll20's delete and drag controls showing.
  await tab("gear");
  await root.locator(".repcontrol_edit:visible").click();
  await tab("settings");
  await showEveryTab(root);
  await expectTidy("hero");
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

test("a button that hides itself keeps the keyboard's focus until that moves on", async () => {
  const { page, frame, root, quiet, fill, tab, press, named } = await openOurSheet(await visitor());
  const focused = () => root.evaluate(() => document.activeElement.name);
  await fill({ ...fullCharacter, xp: 20 });
  await press(named("roll_might"));
  await press(named("act_undo"));
  for (const [place, name] of [
    ["character", "act_redo"],
    ["character", "act_invoke"],
    ["character", "act_reroll"],
    ["orbs", "act_unsocket"],
    ["gear", "act_unsocket"],
    ["advances", "act_done_advancing"],
  ]) {
    await tab(place);
    const button = await named(name).elementHandle();
    await page.keyboard.press("Shift");
    await button.press("Enter");
    await quiet();
    expect([await focused(), await button.isVisible()]).toEqual([name, true]);
    await page.keyboard.press("Tab");
    expect([name, await button.isVisible(), await root.locator(":focus").count()]).toEqual([name, false, 1]);
  }

  // Roll20 takes a deleted row's button away, and the browser goes on from where it stood.
  await tab("orbs");
  await press(frame.locator(".repcontrol_edit:visible"));
  await frame.locator(".repcontrol_del:visible").nth(1).press("Enter");
  await quiet();
  await page.keyboard.press("Tab");
  expect(await frame.locator(".ow-list-orbs .repitem").nth(1).locator(":focus").count()).toBe(1);
});
