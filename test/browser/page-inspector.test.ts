import { expect, test } from "vitest";
import { answer, enter, openPanel, press, sample } from "./page-sample.ts";
import { newCharacter, pageFile, settled, useBrowser, visit } from "./support.ts";

const visitor = useBrowser();
const play = async (sheet = {}, options = {}) => visit(await visitor(options), pageFile({ ...sample, ...sheet }));
const linesOf = (page, action) => page.locator(".play-action", { hasText: action }).locator("li").allTextContents();

async function write(page, name, value) {
  await page.getByLabel("Attribute to write").fill(name);
  await page.getByLabel("Value to write").fill(value);
  await press(page, "Write");
  await settled(page);
}

test("the inspector lists and writes attributes, and gives each action's calls and errors", async () => {
  const { page, sheet } = await play();
  await page.getByRole("tab", { name: "Chat" }).press("ArrowRight");
  await write(page, "might", "9");
  await page.getByLabel("Filter attributes").fill("doub");
  await expect.poll(() => page.locator("#attributes dl").textContent()).toBe("double18");

  await press(sheet, "Break");
  await page.getByRole("alert").getByText("missing is not defined (line 16 of the sheet's HTML)").waitFor();
  await page.getByRole("tab", { name: "Activity 1 error" }).click();
  await page.getByText("set might").click();
  await page.getByText('setAttrs({ "double": 18 })').waitFor();
  expect(await page.locator("#activity summary").first().textContent()).toBe("click break0 calls, 1 error");
});

test("Attributes reads a name as it is meant, refuses one that means nothing, and deletes with an undo", async () => {
  const { page, sheet } = await play();
  await press(sheet, "+Add");
  await openPanel(page, "Attributes");
  await write(page, "attr_might", "9");
  await write(page, "might|max", "12");
  await write(page, "repeating_gear_$0_item", "ax");
  await write(page, "repeating_gear_$1_item", "bow");
  expect(await page.locator("#attribute-status").innerText()).toContain("There is no row $1");
  expect(await sheet.getByLabel("Item").last().inputValue()).toBe("ax");
  const names = await page.locator("#attributes dt").allTextContents();
  expect(names).toEqual(["character_name", "double", "might", "might_max", expect.stringMatching(/^repeating_gear_-/)]);

  await press(page, "Delete might");
  expect(await sheet.getByLabel("Might").inputValue()).toBe("1");
  await press(page, "Undo");
  expect(await sheet.getByLabel("Might").inputValue()).toBe("9");
});

test("the text of Copy JSON is pasted back in, and damaged text changes nothing", async () => {
  const { page, sheet } = await play({}, { permissions: ["clipboard-read", "clipboard-write"] });
  await enter(sheet.getByLabel("Might"), "4");
  await openPanel(page, "Attributes");
  await press(page, "Copy JSON");
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  await newCharacter(page, "Bo");
  await enter(sheet.getByLabel("Notes"), "Bo's");
  await press(page, "Paste JSON");
  await page.getByRole("dialog").getByRole("textbox").fill(copied.slice(0, -3));
  await page.keyboard.press("Enter");
  await page.getByRole("dialog").getByText("not JSON").waitFor();
  await answer(page, copied);
  await sheet.getByText("Double: 8").waitFor();
  expect(await sheet.getByLabel("Notes").inputValue()).toBe("");
  await press(page, "Undo");
  expect(await sheet.getByLabel("Notes").inputValue()).toBe("Bo's");
});

test("Activity says why a value changed, under the action that began it even when another came between", async () => {
  const slow = sample.html.replace(
    'on("clicked:break"',
    'on("change:notes", async () => { finishRoll((await startRoll("!?{Wait}")).rollId); setAttrs({ might: 5 }); });$&',
  );
  const { page, sheet } = await play({ html: slow });
  await sheet.getByLabel("Notes").fill("go");
  await sheet.getByLabel("Notes").blur();
  await page.getByRole("dialog").waitFor();
  await sheet.getByText("Raise").dispatchEvent("click");
  await sheet.getByText("Double: 4").waitFor();
  await answer(page, "1");
  await sheet.getByText("Double: 10").waitFor();
  await openPanel(page, "Activity");
  await page.getByLabel("Attribute whose changes to show").fill("Double");
  expect(await linesOf(page, "set notes")).toEqual(["on change:might, handler at line 14", "double: 4 → 10"]);
  expect(await linesOf(page, "click raise")).toEqual(["on change:might, handler at line 14", "double: 2 → 4"]);
});

test("Activity says how much of a long action it holds back, and shows it on request", async () => {
  const flood = 'on("clicked:go", () => { for (let n = 0; n < 250; n++) getAttrs(["a" + n], () => {}); });';
  const { page, sheet } = await play({
    html: `<button type="action" name="act_go">Go</button><script type="text/worker">${flood}</script>`,
  });
  await press(sheet, "Go");
  await openPanel(page, "Activity");
  await page.getByText("click go").click();
  await page.getByText("50 more lines").waitFor();
  await press(page, "Show more");
  expect((await linesOf(page, "click go")).at(-1)).toContain("a249");
});
