import { expect, test } from "vitest";
import { fullCharacter } from "../support/full-character.ts";
import { openOurSheet } from "./our-sheet.ts";
import { useBrowser } from "./support.ts";

const visitor = useBrowser();
const phone = { viewport: { width: 360, height: 1400 } };

test("Roll20's Delete button keeps its icon font", async () => {
  const { frame, press } = await openOurSheet(await visitor());
  await press(frame.locator(".ow-list-traits .repcontrol_add"));
  const font = await frame
    .locator(".ow-list-traits .repcontrol_del")
    .evaluate((button) => getComputedStyle(button).font);
  expect(font).toMatch(/Pictos/);
});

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

test.each([360, 1280])("at %i px, an orb's fields stay in place while its points are typed", async (width) => {
  const { frame, tab, press, type } = await openOurSheet(await visitor({ viewport: { width, height: 1400 } }));
  await tab("orbs");
  await press(frame.locator(".ow-list-orbs .repcontrol_add"));
  const fields = frame.locator(".ow-list-orbs .repitem input[type=text]");
  const places = async () => Promise.all((await fields.all()).map((field) => field.boundingBox()));
  const before = await places();
  for (const [name, text] of [
    ["earth", "3"],
    ["fire", "2"],
    ["wind", "x"],
  ]) {
    await type(frame.locator(`.repitem input[name=attr_${name}]`), text);
    expect([name, await places()]).toEqual([name, before]);
  }
});

test("print shows the whole character from any tab, dark on light, with no controls", async () => {
  const { page, root, frame, fill, tab } = await openOurSheet(await visitor({ colorScheme: "dark" }));
  await fill();
  await tab("reversal");
  await page.emulateMedia({ media: "print" });
  const headings = await frame.locator("#orbwright h2:visible").allInnerTexts();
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
  expect(await frame.locator("button:visible:not(.ow-skill-roll)").count()).toBe(0);
  expect(await root.innerText()).toContain(fullCharacter.character_name);
  expect(await root.evaluate((sheet) => getComputedStyle(sheet).color)).toBe("rgb(36, 32, 58)");
});
