import { expect, test } from "vitest";
import { answer, enter, press, sample, styleOf } from "./page-sample.ts";
import { pageFile, settled, useBrowser, violations, visit } from "./support.ts";

const visitor = useBrowser();
const play = async (sheet = {}, options = {}) => visit(await visitor(options), pageFile({ ...sample, ...sheet }));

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

test("a roll asks its query, fills the turn order, and posts a card that only chat's rules style", async () => {
  const { page, sheet } = await play();
  await enter(sheet.getByLabel("Name"), "<i>Ada</i>");
  await press(sheet, "Hit");
  await page.getByRole("dialog", { name: "Bonus" }).press("Escape");
  await settled(page);
  await press(sheet, "Hit");
  await answer(page, "5");
  const card = page.locator("#chat .sheet-card");
  expect(await card.innerText()).toBe("<i>Ada</i> hits for 6 Again");
  expect([await styleOf(card, "color"), await styleOf(card, "fontStyle")]).toEqual(["rgb(0, 0, 128)", "normal"]);
  await expect.poll(() => page.locator("#turn-list").textContent()).toBe("<i>Ada</i>6");
  await card.getByRole("link", { name: "Again" }).click();
  await sheet.getByText("Double: 4").waitFor();

  await page.getByRole("switch", { name: "Dark" }).check();
  expect(await styleOf(card, "color")).toBe("rgb(0, 80, 0)");
  await page.reload();
  expect(await sheet.locator("body").getAttribute("class")).toBe("sheet-darkmode");
});

test("chat takes commands, and quotes one that it cannot roll", async () => {
  const { page } = await play();
  for (const text of ["/w gm [[3d1]]", "/roll 1d6 + banana"]) {
    await page.getByLabel("Chat message").fill(text);
    await page.keyboard.press("Enter");
  }
  expect(await page.locator("#chat .private").innerText()).toMatch(/\(to gm\):\s+3/);
  expect(await page.locator("#chat .error").innerText()).toContain("banana");
});

test("rows are added, dragged and deleted with the mouse", async () => {
  const { page, sheet } = await play();
  const items = () => sheet.locator(".repitem input").evaluateAll((fields) => fields.map(({ value }) => value));
  for (const item of ["ax", "bow", "cup"]) {
    await press(sheet, "+Add");
    await enter(sheet.getByLabel("Item").last(), item);
  }
  await press(sheet, "Modify");
  await sheet.locator(".repcontrol_move").last().dragTo(sheet.locator(".repitem").first());
  await sheet.getByRole("button", { name: "Delete row" }).nth(1).click();
  await page.reload();
  await settled(page);
  expect(await items()).toEqual(["cup", "bow"]);
});

test("the inspector lists and writes attributes, and gives each action's calls and errors", async () => {
  const { page, sheet } = await play();
  await page.getByRole("tab", { name: "Chat" }).press("ArrowRight");
  await page.getByLabel("Attribute to write").fill("might");
  await page.getByLabel("Value to write").fill("9");
  await press(page, "Write");
  await page.getByLabel("Filter attributes").fill("doub");
  await expect.poll(() => page.locator("#attributes dl").textContent()).toBe("double18");

  await press(sheet, "Break");
  await page.getByRole("alert").getByText("missing is not defined (line 16 of the sheet's HTML)").waitFor();
  await page.getByRole("tab", { name: "Activity 1 error" }).click();
  await page.getByText("set might").click();
  await page.getByText('setAttrs({ "double": 18 })').waitFor();
  expect(await page.locator("#activity summary").first().textContent()).toBe("click break0 calls, 1 error");
});

test("a stuck worker leaves the page alive, is named, and starts again", async () => {
  const { page, sheet } = await play();
  await press(sheet, "Hang");
  await sheet.getByLabel("Notes").fill("typed meanwhile");
  await page
    .getByRole("alert")
    .getByText(/Endless loop.*clicked:hang \(line 17/)
    .waitFor();
  await press(sheet, "Raise");
  await sheet.getByText("Double: 4").waitFor();
  expect(await sheet.getByLabel("Notes").inputValue()).toBe("typed meanwhile");
});

test("a syntax error is shown with its line, and no script of the sheet's runs in the page", async () => {
  const html = `<img src="" onerror="top.ran = 1"><script>top.ran = 1</script>\n<script type="text/worker">\nlet = = 1;</script>`;
  const { page } = await play({ html });
  expect(await page.getByRole("alert").innerText()).toMatch(/SyntaxError.*line 3 /);
  expect(await page.evaluate(() => window.ran)).toBeUndefined();
});

test("Copy HTML and Copy CSS give the files exactly", async () => {
  const { page } = await play({}, { permissions: ["clipboard-read", "clipboard-write"] });
  for (const kind of ["html", "css"]) {
    await press(page, `Copy ${kind.toUpperCase()}`);
    await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(sample[kind]);
  }
});

test("when the browser refuses the clipboard, the text is offered to copy by hand", async () => {
  const { page } = await play();
  await page.evaluate(() => Object.defineProperty(navigator, "clipboard", { value: undefined }));
  await press(page, "Copy CSS");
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

test("Enter in a field presses the sheet's first button, unless a disabled one comes before it", async () => {
  const open = await play();
  await open.sheet.getByLabel("Might").press("Enter");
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
    await page.getByLabel("Chat message").fill(text);
    await page.keyboard.press("Enter");
  }
  for (const tab of await page.getByRole("tab").all()) {
    await tab.click();
    expect(await violations(page)).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  }
});
