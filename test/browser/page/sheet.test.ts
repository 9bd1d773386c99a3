import { expect, test } from "vitest";
import { settled, useBrowser, violations } from "../support.ts";
import { answer, enter, itemsIn, press, sample, say, styleOf } from "./sample.ts";

const visitor = useBrowser();
const play = (sheet = {}, options = undefined) => visitor.play({ ...sample, ...sheet }, options);

test("from disk and offline, the workers answer typing, clicks and the key that a visible button claims", async () => {
  const { page, sheet } = await play({}, { offline: true });
  await enter(sheet.getByLabel("Might"), "4");
  await sheet.getByText("Double: 8").waitFor();
  await press(sheet, "Raise");
  await sheet.getByText("Double: 10").waitFor();
  await page.keyboard.press("Escape");
  await sheet.getByText("Double: 12").waitFor();
  await page.getByLabel("Chat message").press("Escape");
  await settled(page);
  expect(await sheet.getByLabel("Might").inputValue()).toBe("7");
});

test("a press that also leaves a field rolls with the totals that follow from it", async () => {
  const roll = '<button type="roll" value="Rolled @{double} [Again](`Again @&amp;#123;double&amp;#125;)">Roll</button>';
  const { page, sheet } = await play({ html: roll + sample.html }, { hasTouch: true });
  const presses = [
    () => sheet.getByText("Roll").tap(),
    () => sheet.getByText("Roll").click(),
    () => page.keyboard.press("Enter"),
    () => page.locator("#chat a").last().click(),
  ];
  for (const [place, pressAtOnce] of presses.entries()) {
    await sheet.getByLabel("Might").fill(`${place + 2}`);
    await pressAtOnce();
    await settled(page);
  }
  const said = await page.locator("#chat .content").allInnerTexts();
  expect(said).toEqual(["Rolled 4 Again", "Rolled 6 Again", "Rolled 8 Again", "Again 10"]);
});

test("rows are added, dragged and deleted with the mouse", async () => {
  const { page, sheet } = await play();
  for (const item of ["ax", "bow", "cup"]) {
    await press(sheet, "+Add");
    await enter(sheet.getByLabel("Item").last(), item);
  }
  await press(sheet, "Modify");
  await sheet.locator(".repcontrol_move").last().dragTo(sheet.locator(".repitem").first());
  await sheet.getByRole("button", { name: "Delete row" }).nth(1).click();
  await page.reload();
  await settled(page);
  expect(await itemsIn(sheet)).toEqual(["cup", "bow"]);
});

test("Copy HTML and Copy CSS give the files exactly, or offer them if the browser refuses", async () => {
  const { page } = await play({}, { permissions: ["clipboard-read", "clipboard-write"] });
  for (const kind of ["html", "css"]) {
    await press(page, `Copy ${kind.toUpperCase()}`);
    await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(sample[kind]);
  }
  await page.evaluate(() => Object.defineProperty(navigator, "clipboard", { value: undefined }));
  await page.locator("#copy-css").click();
  expect(await page.getByRole("alert").getByRole("textbox").inputValue()).toBe(sample.css);
});

test("the frame has Roll20's base styles and its own width", async () => {
  const { page, sheet } = await play({
    html: '<input type="number" name="attr_a" class="mine"><p>Text</p>',
    css: ".charsheet input.mine { width: 99px; } p { margin: 2rem; color: var(--dark-surface1); } @media (max-width: 400px) { p { margin: 0; } }",
  });
  await page.getByLabel("Width of the sheet").selectOption("Roll20's width");
  expect(await styleOf(sheet.locator(".charsheet"), "width")).toBe("830px");
  expect([await styleOf(sheet.locator("input"), "width"), await styleOf(sheet.locator("p"), "margin")]).toEqual([
    "45.5px",
    "20px",
  ]);
  expect(await styleOf(sheet.locator("p"), "color")).toBe("rgb(31, 31, 31)");
  await page.getByLabel("Width of the sheet").selectOption("Phone width");
  expect(await styleOf(sheet.locator("p"), "margin")).toBe("0px");
});

test("Enter in a field or a row's field presses the sheet's first button, unless a disabled one comes before it", async () => {
  const open = await play();
  await open.sheet.getByLabel("Might").press("Enter");
  await open.page.getByRole("dialog", { name: "Bonus" }).waitFor();
  expect(await open.page.locator("#notices").innerText()).toContain("Enter in a field pressed");
  await answer(open.page, "0");
  await press(open.sheet, "+Add");
  await open.sheet.getByLabel("Item").last().press("Enter");
  await open.page.getByRole("dialog", { name: "Bonus" }).waitFor();
  const guarded = await play({ html: `<button hidden disabled></button>${sample.html}` });
  await guarded.sheet.getByLabel("Might").fill("3");
  await guarded.page.keyboard.press("Enter");
  await guarded.sheet.getByText("Double: 6").waitFor();
  expect(await guarded.page.getByRole("dialog").count()).toBe(0);
});

test("a row's Delete is drawn by the icon font, which a sheet's own font on buttons takes away", async () => {
  const widthOfDelete = async (css) => {
    const { sheet } = await play({ css: `.repcontrol_del { padding: 0; border: 0; } ${css}` });
    await press(sheet, "+Add");
    await press(sheet, "Modify");
    return sheet.getByRole("button", { name: "Delete row" }).evaluate(async (button) => {
      await button.ownerDocument.fonts.ready;
      return button.offsetWidth;
    });
  };
  expect(await widthOfDelete("")).toBe(13);
  expect(await widthOfDelete(".charsheet button { font: inherit; }")).toBeLessThan(10);
});

test("a legacy sheet gets its prefixes and words, and loses styles that the filter rejects", async () => {
  const legacy = { html: '<p class="a" data-i18n="hi"></p>', translation: { hi: "Hallo" }, legacy: true };
  const styled = await play({ ...legacy, css: ".sheet-a { order: 2; } .a { order: 3; }" });
  expect(await styleOf(styled.sheet.getByText("Hallo"), "order")).toBe("2");
  const rejected = await play({ ...legacy, css: ".sheet-a { order: 2; } .sheet-medieval { order: 3; }" });
  expect(await styleOf(rejected.sheet.getByText("Hallo"), "order")).toBe("0");
  expect(await rejected.page.getByRole("alert").innerText()).toContain('"eval"');
});

test("printing gives the sheet alone, as it stands, in its print styles and over as many pages as it needs", async () => {
  const { page, sheet } = await play({
    html: `${sample.html}<select name="attr_pick"><option>a</option><option>b</option></select><p class="long">End</p>`,
    css: "@media print { button { display: none !important; } .long { break-before: page; } }",
  });
  await enter(sheet.getByLabel("Notes"), "typed");
  await sheet.getByRole("combobox").selectOption("b");
  expect(String(await page.pdf()).match(/\/Type \/Page\b/g)).toHaveLength(2);

  await page.emulateMedia({ media: "print" });
  await page.getByText("End", { exact: true }).waitFor();
  expect([await page.getByLabel("Notes").inputValue(), await page.getByRole("combobox").inputValue()]).toEqual([
    "typed",
    "b",
  ]);
  expect(await page.getByRole("button").count()).toBe(0);
  await page.emulateMedia({ media: null });
  await expect.poll(() => page.locator(".charsheet").count()).toBe(0);
});

test("a sheet with no dark styles starts light on a dark system, and a picture that fails is explained", async () => {
  const html = '<img alt="" src="https://pictures.invalid/crest.png">';
  const { page } = await play({ html, css: "" }, { colorScheme: "dark", offline: true });
  await page.getByText("A picture from the web did not load").waitFor();
  expect(await page.getByRole("switch", { name: "Dark" }).isChecked()).toBe(false);
});

test("axe looks inside the sheet's frame too", async () => {
  const { page } = await play({ html: '<input type="text" name="attr_nameless">' });
  expect(await violations(page)).toEqual([expect.stringMatching(/^label: iframe input/)]);
});

test.each([
  ["light", 360],
  ["dark", 360],
  ["light", 1400],
  ["dark", 1400],
])("in %s at %i px nothing scrolls sideways, and axe finds nothing on any panel", async (colorScheme, width) => {
  const { page, sheet } = await play(
    { css: `${sample.css} label { box-sizing: border-box; }`, translation: {} },
    { colorScheme, viewport: { width, height: 740 } },
  );
  await press(sheet, "Break");
  await press(sheet, "Hit");
  await page.getByRole("dialog").waitFor();
  expect(await violations(page)).toEqual([]);
  await answer(page, "1");
  for (const text of ["&{template:default} {{name=Test}} {{roll=[[1d6]]}}", "/w gm [[1]]", "/r 1d6", "/r x"]) {
    await say(page, text);
  }
  for (const tab of await page.getByRole("tab").all()) {
    await tab.click();
    expect(await violations(page)).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  }
});
