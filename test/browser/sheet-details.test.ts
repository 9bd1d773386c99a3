import { expect, test } from "vitest";
import { fullCharacter } from "../support/full-character.ts";
import { openOurSheet } from "./our-sheet.ts";
import { useBrowser } from "./support.ts";

const visitor = useBrowser();
const phone = { viewport: { width: 360, height: 1400 } };

test("on a phone, a long name and concept wrap, and can still be typed in", async () => {
  const { frame, type } = await openOurSheet(await visitor(phone));
  const text = "A ferry pilot who bottles storms and sells them back to the sky";
  for (const place of [frame.locator(".ow-name"), frame.locator(".ow-concept")]) {
    const { height } = await place.boundingBox();
    await place.click();
    await type(place.locator("input"), text);
    const shown = place.locator("span");
    expect([await shown.innerText(), await shown.isVisible()]).toEqual([text, true]);
    expect(await shown.evaluate((span) => span.scrollWidth <= span.clientWidth)).toBe(true);
    expect((await place.boundingBox()).height).toBeGreaterThan(height);
  }
});

const EDITS = {
  orbs: ["orbs", { earth: "3", fire: "2", wind: "x", name: "Ember" }],
  gear: ["gear", { name: "Axe", damage: "2", sockets: "3" }],
  traits: ["character", { name: "Bold", text: "Dares" }],
  extras: ["character", { name: "Coin", text: "Luck" }],
};

test.each([360, 1280])("at %i px, the fields of a new row stay in place as they are first edited", async (width) => {
  const { frame, tab, press, type } = await openOurSheet(await visitor({ viewport: { width, height: 3000 } }));
  for (const [name, [place, edits]] of Object.entries(EDITS)) {
    const list = frame.locator(`.ow-list-${name}`);
    await tab(place);
    await press(list.locator(".repcontrol_add:visible, .ow-add"));
    const fields = await list.locator(".repitem :is(input[type=text], textarea)").all();
    const places = () => Promise.all(fields.map((field) => field.boundingBox()));
    const before = await places();
    for (const [field, text] of Object.entries(edits)) {
      await type(list.locator(`.repitem :is(input[type=text], textarea)[name=attr_${field}]`), text);
      expect([name, field, await places()]).toEqual([name, field, before]);
    }
  }
  // Roll20 draws its Delete button with an icon font.
  const remove = frame.locator(".ow-list-traits .repcontrol_del");
  expect(await remove.evaluate((button) => getComputedStyle(button).font)).toMatch(/Pictos/);
});

test("an added orb is there after a reload, and a 5 typed into its Fire is 5", async () => {
  const { page, frame, quiet, tab, press, named } = await openOurSheet(await visitor());
  await tab("orbs");
  await press(frame.getByRole("button", { name: "Add an orb" }));
  await page.reload();
  await quiet();
  await named("attr_fire").click();
  await page.keyboard.type("5");
  await page.keyboard.press("Enter");
  await quiet();
  expect([await named("attr_worth").innerText(), await frame.locator(".ow-orb-row:visible").count()]).toEqual(["5", 1]);
});

test("a second click on Undo or Redo never lands on the other", async () => {
  const { page, quiet, pause, tab, press, named } = await openOurSheet(await visitor());
  await tab("advances");
  for (const name of ["end_chapter", "advance_extras"]) await press(named(`act_${name}`));
  await pause();
  await press(named("act_end_chapter"));
  const chapters = [];
  for (const [name, share] of Object.entries({ undo: 0.05, redo: 0.95 })) {
    const { x, y, width, height } = await named(`act_${name}`).boundingBox();
    for (let click = 0; click < 3; click++) {
      await page.mouse.click(x + width * share, y + height / 2);
      await quiet();
    }
    chapters.push(await named("attr_chapter").innerText());
  }
  expect(chapters).toEqual(["0", "2"]);
});

test("a double click ends one chapter, and the question that slides under it is not ticked", async () => {
  const { frame, quiet, tab, press, named } = await openOurSheet(await visitor(phone));
  await tab("advances");
  const question = frame.locator(".ow-chapter label").last();
  // The moment is drawn out, since a slow machine would miss it.
  await question.evaluate((label) => label.style.setProperty("animation-delay", "100s"));
  await named("act_end_chapter").dblclick();
  await quiet();
  await question.click({ force: true });
  expect([await named("attr_chapter").innerText(), await question.isChecked()]).toEqual(["1", false]);
  await question.evaluate((label) => label.style.removeProperty("animation-delay"));
  await press(question);
  expect(await question.isChecked()).toBe(true);
});

test("a control shows where and when it is needed", async () => {
  const { frame, fill, tab, press, named } = await openOurSheet(await visitor());
  const parts = [
    ".ow-welcome",
    ".ow-roles",
    ".ow-redo",
    ".ow-invoke",
    ".ow-reroll",
    ".ow-hit",
    ".ow-ledger",
    ".ow-foe",
  ];
  async function onShow() {
    const counts = await Promise.all(parts.map((part) => frame.locator(`${part}:visible`).count()));
    return parts.filter((_, index) => counts[index]).join(" ");
  }
  expect(await onShow()).toBe(".ow-welcome .ow-roles");
  await tab("advances");
  expect(await onShow()).toBe(".ow-welcome");
  await press(named("act_end_chapter"));
  await tab("character");
  expect(await onShow()).toBe("");
  await fill();
  expect(await onShow()).toBe("");
  await press(named("roll_might"));
  expect(await onShow()).toBe(".ow-invoke .ow-reroll");
  await press(named("act_invoke"));
  await press(named("act_reroll"));
  expect(await onShow()).toBe("");
  await press(named("act_undo"));
  await tab("settings");
  expect(await onShow()).toBe(".ow-roles .ow-redo");
  await press(named("act_foe_hound"));
  expect(await onShow()).toBe(".ow-roles .ow-foe");
});

const pagesOf = async (page) => (await page.pdf({ format: "A4" })).toString("latin1").match(/\/Type \/Page\b/g).length;

test("a hero in mid-campaign prints on two pages, and a foe's numbers on one", async () => {
  const { page, fill, tab, press, named } = await openOurSheet(await visitor());
  await fill();
  expect(await pagesOf(page)).toBe(2);
  await tab("settings");
  await press(named("act_foe_golem"));
  expect(await pagesOf(page)).toBe(1);
  await page.emulateMedia({ media: "print" });
  await page.locator("#orbwright").waitFor();
  expect(await page.locator("#orbwright h2:visible").allInnerTexts()).toEqual(["Foe"]);
  expect(await page.locator("[name=attr_foe_guard]:visible").inputValue()).toBe("3");
  expect(await page.locator(".ow-foe:visible").innerText()).toMatch(/Toll-bridge golem.*Owes the ferry a favour/s);
});

test("print shows the whole character from any tab, dark on light, with no controls", async () => {
  const { page, fill, tab } = await openOurSheet(await visitor({ colorScheme: "dark" }));
  const name = "A name that runs on and on ".repeat(8).trim();
  const lists = ["traits", "extras", "gear", "orbs"].map((list) => `repeating_${list}`);
  const longer = lists.map((list) => [list, [...fullCharacter[list], { name }]]);
  await fill({ ...fullCharacter, ...Object.fromEntries(longer), advancing: 0, free_advances: 2 });
  await tab("reversal");
  await page.emulateMedia({ media: "print" });
  // The page prints a copy of the sheet, outside its frame.
  const root = page.locator("#orbwright");
  await root.waitFor();
  const headings = await root.locator("h2:visible").allInnerTexts();
  expect(headings).toEqual(
    expect.arrayContaining([
      "Skills",
      "Traits",
      "Extras",
      "Notes",
      "Your ranks",
      "Achievements",
      "Your orbs",
      "Your gear",
    ]),
  );
  expect(headings.filter((heading) => /Reversal|Recipe|Corrections|Rolling/.test(heading))).toEqual([]);
  expect(await root.locator("button:visible:not(.ow-skill-roll)").count()).toBe(0);
  const text = await root.innerText();
  for (const part of [/Isaura Vell/, /Defence \+5\. Initiative \+6\./, /Attack \+5, damage 3/, /Free advances\s+2/]) {
    expect(text).toMatch(part);
  }
  const names = root.locator(".ow-printed:visible", { hasText: name });
  expect(await names.evaluateAll((all) => all.map((each) => each.scrollWidth <= each.clientWidth))).toEqual(
    lists.map(() => true),
  );
  expect(await root.evaluate((sheet) => getComputedStyle(sheet).color)).toBe("rgb(36, 32, 58)");
});
