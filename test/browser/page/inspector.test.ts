import { expect, test } from "vitest";
import { newCharacter, settled, useBrowser } from "../support.ts";
import { answer, enter, itemsIn, openPanel, press, sample, sampleWith, say, starterRow } from "./sample.ts";

const visitor = useBrowser();
const play = (sheet = {}, options = undefined) => visitor.play({ ...sample, ...sheet }, options);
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
  await page.getByLabel("Filter attributes").fill("@{doub");
  await expect.poll(() => page.locator("#attributes dl").textContent()).toBe("double18");
  await page.getByLabel("Filter attributes").fill("attr_notes");
  await page.getByText('notes is not stored yet, and reads as "".').waitFor();

  await press(sheet, "Break");
  await page.getByRole("alert").getByText("missing is not defined (line 16 of the sheet's HTML)").waitFor();
  await page.getByRole("tab", { name: "Activity 1 error" }).click();
  await page.getByText("set might").click();
  await page.getByText('setAttrs({ "double": 18 })').waitFor();
  expect(await page.locator("#activity summary").first().textContent()).toBe(
    "Character 1: click break0 calls, 1 error",
  );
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

test("undoing a paste also takes back what the worker made of it, and can itself be undone", async () => {
  const { page, sheet } = await play(
    sampleWith(
      `${starterRow} on("sheet:opened", () => getAttrs(["notes"], ({ notes }) => notes && setAttrs({ length: notes.length })));`,
    ),
  );
  await openPanel(page, "Attributes");
  const stored = () => settled(page).then(() => page.locator("#attributes dl").textContent());
  const before = await stored();
  await press(page, "Paste JSON");
  await answer(page, '{ "might": 4, "notes": "pasted" }');
  await sheet.getByText("Double: 8").waitFor();
  await enter(sheet.getByLabel("Might"), "5");
  const after = await stored();
  await press(page, "Undo");
  expect([await stored(), await itemsIn(sheet)]).toEqual([before, ["rope"]]);
  await press(page, "Redo");
  expect(await stored()).toBe(after);
});

test("Activity names each action's character, and shows one character's alone", async () => {
  const { page, sheet } = await play();
  await enter(sheet.getByLabel("Might"), "3");
  await newCharacter(page, "Bo");
  await enter(sheet.getByLabel("Might"), "7");
  await say(page, "%{Character 1|raise}");
  await settled(page);
  await openPanel(page, "Activity");
  await page.getByLabel("Attribute whose changes to show").fill("@{might}");
  const shown = () => page.locator("#activity :is(summary b, .play-changed):visible").allTextContents();
  const [raised, bos, own] = [
    ["Bo: ", `Character 1's might: "3" → 4`],
    ["Bo: ", 'might: "1" → "7"'],
    ["Character 1: ", 'might: "1" → "3"'],
  ];
  expect(await shown()).toEqual([...raised, ...bos, ...own]);
  await page.locator("#activity-characters").getByLabel("Character 1").check();
  expect(await shown()).toEqual([...raised, ...own]);
  const hint = () => page.locator("#activity").evaluate((list) => getComputedStyle(list, "::before").content);
  expect(await hint()).toBe("none");
  await page.getByLabel("Attribute whose changes to show").fill("luck");
  expect([await shown(), await hint()]).toEqual([[], '"No activity matches the filter."']);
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
  await sheet.getByLabel("Might").evaluate((field) => {
    field.value = "2";
    field.dispatchEvent(new Event("change", { bubbles: true }));
  });
  await sheet.getByText("Double: 4").waitFor();
  await answer(page, "1");
  await sheet.getByText("Double: 10").waitFor();
  await openPanel(page, "Activity");
  await page.getByLabel("Attribute whose changes to show").fill("attr_Double");
  expect(await linesOf(page, "set notes")).toEqual(["on change:might, handler at line 14", "double: 4 → 10"]);
  expect(await linesOf(page, "set might")).toEqual(["on change:might, handler at line 14", "double: 2 → 4"]);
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
