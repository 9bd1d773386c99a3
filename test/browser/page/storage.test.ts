import { writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { renderPlayPage } from "../../../build/save/play-page.ts";
import secondRelease from "../../play/fixtures/216b885.json";
import firstRelease from "../../play/fixtures/e63dcc7.json";
import { characterNames, pageFile, settled, switchTo, useBrowser, visit } from "../support.ts";
import { answer, enter, itemsIn, press, sample, sampleWith, starterRow } from "./sample.ts";

const visitor = useBrowser();

test("named characters are made, renamed, switched, kept across a reload and deleted", async () => {
  const { page, sheet } = await visitor.play(sample);
  await enter(sheet.getByLabel("Name"), "Ada");
  await enter(sheet.getByLabel("Might"), "3");
  await press(page, "New");
  await answer(page, "Bo");
  await sheet.getByText("Double: 2").waitFor();
  await press(page, "Rename");
  await answer(page, "Bob");
  await expect.poll(() => characterNames(page)).toEqual(["Ada", "Bob"]);
  await sheet.getByLabel("Notes").pressSequentially("never left");
  await page.reload();
  await settled(page);
  expect([await sheet.getByLabel("Name").inputValue(), await sheet.getByLabel("Notes").inputValue()]).toEqual([
    "Bob",
    "never left",
  ]);

  await switchTo(page, "Ada");
  await sheet.getByText("Double: 6").waitFor();
  await press(page, "Delete");
  await press(page.getByRole("dialog", { name: "Delete Ada?" }), "Delete");
  await sheet.getByText("Double: 2").waitFor();
  await page.reload();
  expect(await characterNames(page)).toEqual(["Bob"]);
});

test("a field that a reload or a closed tab cuts short gets its change event, once", async () => {
  const counting = `on("change:notes", ({ previousValue, newValue, sourceType }) => getAttrs(["might"], ({ might }) =>
    setAttrs({ might: +might + 1, character_name: [previousValue, newValue, sourceType].join() })));`;
  const [context, address] = [await visitor(), pageFile(sampleWith(counting))];
  const { page, sheet } = await visit(context, address);
  await sheet.getByLabel("Notes").pressSequentially("a");
  for (const _ of ["cut short", "heard already"]) {
    await page.reload();
    await settled(page);
    expect(await sheet.locator(".double").innerText()).toBe("Double: 4");
  }
  await sheet.getByLabel("Notes").fill("b");
  await page.goto("about:blank");
  const next = await visit(context, address);
  expect([await characterNames(next.page), await next.sheet.locator(".double").innerText()]).toEqual([
    ["a,b,player"],
    "Double: 6",
  ]);
});

test("rows keep their places, whichever is named first", async () => {
  const { page, sheet } = await visitor.play(sample);
  for (const _ of [1, 2, 3]) await press(sheet, "+Add");
  await enter(sheet.locator(".repitem input").nth(2), "third");
  await enter(sheet.locator(".repitem input").nth(0), "first");
  await sheet.locator(".repitem input").nth(1).fill("second");
  await page.reload();
  await settled(page);
  expect(await itemsIn(sheet)).toEqual(["first", "second", "third"]);
});

test("two tabs on one character see each other's edits, and each keeps its own character", async () => {
  const [context, address] = [await visitor(), pageFile(sample)];
  const [one, two] = [await visit(context, address), await visit(context, address)];
  await enter(two.sheet.getByLabel("Notes"), "stored");
  await two.sheet.getByLabel("Notes").fill("still being typed");
  await enter(one.sheet.getByLabel("Might"), "5");
  await two.sheet.getByText("Double: 10").waitFor();
  await two.sheet.getByLabel("Notes").press("Tab");
  await expect.poll(() => one.sheet.getByLabel("Notes").inputValue()).toBe("still being typed");

  await press(two.page, "New");
  await answer(two.page, "Bo");
  await expect.poll(() => characterNames(one.page)).toEqual(["Character 1", "Bo"]);
  await one.page.reload();
  await one.sheet.getByText("Double: 10").waitFor();
});

test("full storage is warned of, until there is room again", async () => {
  const { page, sheet } = await visitor.play(sample);
  await page.evaluate(() => {
    for (let size = 2 ** 22; size >= 1; size /= 2) {
      try {
        localStorage[size] = "x".repeat(size);
      } catch {}
    }
  });
  await enter(sheet.getByLabel("Notes"), "too much");
  expect(await page.getByRole("alert").innerText()).toContain("storage is full");
  await page.evaluate(() => localStorage.removeItem(2 ** 22));
  await enter(sheet.getByLabel("Might"), "2");
  expect(await page.getByRole("alert").count()).toBe(0);
  await page.reload();
  expect(await sheet.getByLabel("Notes").inputValue()).toBe("too much");
});

test("blocked storage is warned of, and the sheet still plays", async () => {
  const context = await visitor();
  await context.addInitScript(() => {
    const get = () => {
      throw new DOMException("", "SecurityError");
    };
    Object.defineProperty(window, "localStorage", { get });
  });
  const { page, sheet } = await visit(context, pageFile(sample));
  await press(sheet, "Raise");
  await sheet.getByText("Double: 4").waitFor();
  expect(await page.getByRole("alert").innerText()).toContain("blocks local storage");
});

test("a damaged character is warned of, and left as it is", async () => {
  const { page, sheet } = await visit(await visitor(), pageFile(sample));
  const key = "orbwright/sample:character:-A";
  await page.evaluate((name) => localStorage.setItem(name, "{oops"), key);
  await page.reload();
  await enter(sheet.getByLabel("Might"), "2");
  expect(await page.getByRole("alert").innerText()).toContain(key);
  expect(await page.evaluate((name) => localStorage.getItem(name), key)).toBe("{oops");
});

test("a character deleted in one tab goes in the other, is replaced once, and can be brought back", async () => {
  const [context, address] = [await visitor(), pageFile(sampleWith(starterRow))];
  const one = await visit(context, address);
  await enter(one.sheet.getByLabel("Name"), "Ada");
  const two = await visit(context, address);
  await press(one.page, "Delete");
  await press(one.page.getByRole("dialog"), "Delete");
  await two.page.getByText("Ada was deleted in another tab").waitFor();
  expect([await characterNames(one.page), await characterNames(two.page)]).toEqual([["Character 2"], ["Character 2"]]);
  for (const { page } of [one, two]) await settled(page);
  await one.page.reload();
  await settled(one.page);
  expect([await itemsIn(one.sheet), await itemsIn(two.sheet)]).toEqual([["rope"], ["rope"]]);
  await press(two.page, "Bring back");
  await expect.poll(() => characterNames(one.page)).toEqual(["Character 2", "Ada"]);
});

test.each(["its id", "its file"])(
  "a sheet known by %s keeps its characters through a rename, and shares none",
  async (known) => {
    const context = await visitor();
    const idOf = (id) => (known === "its id" ? id : undefined);
    const address = pageFile({ ...sample, id: idOf("one") });
    await enter((await visit(context, address)).sheet.getByLabel("Name"), "Ada");
    const namesake = await visit(context, pageFile({ ...sample, id: idOf("two") }));
    expect(await characterNames(namesake.page)).toEqual(["Character 1"]);

    writeFileSync(new URL(address), renderPlayPage({ ...sample, id: idOf("one"), name: "Renamed" }));
    expect(await characterNames((await visit(context, address)).page)).toEqual(["Ada"]);
    await press(namesake.page, "Copy them here");
    await expect.poll(() => characterNames(namesake.page)).toEqual(["Character 1", "Ada"]);
  },
);

test.each([
  ["the first release", firstRelease],
  ["the second release", secondRelease],
])("the characters that %s stored open as they were left", async (_, stored) => {
  const context = await visitor();
  await context.addInitScript((items) => location.protocol === "file:" && Object.assign(localStorage, items), stored);
  const html = '<fieldset class="repeating_gear"><input type="text" name="attr_name"></fieldset>';
  const { page, sheet } = await visit(context, pageFile({ name: "Orbwright", id: "my-game", html }));
  expect(await page.locator("#characters label:has(:checked)").innerText()).toBe("Bo");
  await switchTo(page, "Adèle «Ash»");
  expect([await itemsIn(sheet), await page.getByRole("switch").isChecked()]).toEqual([["Sword", "Shield"], true]);
});
