import { expect, test } from "vitest";
import { blockWith } from "../../support/docs.ts";
import { newCharacter, settled, useBrowser } from "../support.ts";
import { enter, itemsIn, openPanel, press } from "./sample.ts";

const visitor = useBrowser();
const html = `<div class="compendium-drop-target"><label>Last <input type="text" name="attr_last" accept="Name"></label></div>
<p>Weight: <span name="attr_weight"></span></p>
<fieldset class="repeating_gear"><div class="compendium-drop-target">
<label>Item <input type="text" name="attr_item" accept="Name"></label></div></fieldset>
<script type="text/worker">
on("change:last", ({ newValue }) => getCompendiumPage("Items:" + newValue, ({ data }) => setAttrs({ weight: data.Weight })));
</script>`;
const rope = { name: "Röpe", content: "50 feet.", data: { Category: "Items", Weight: "10" } };
const lamp = { name: "<b>Lamp</b>", data: { Category: "Items", Weight: "1" } };

async function play(sheet = {}) {
  const visited = await visitor.play({ html, ...sheet });
  await openPanel(visited.page, "Compendium");
  return { ...visited, status: visited.page.locator("#compendium-status") };
}

async function paste(page, text) {
  await page.getByLabel("Pages as JSON").fill(text);
  await press(page, "Add this text");
}

test("a pasted page is dropped by its button or by dragging, and the worker can look it up", async () => {
  const { page, sheet } = await play();
  await paste(page, JSON.stringify([rope, lamp]));
  await press(page, "Drop Röpe");
  await sheet.getByText("Weight: 10").waitFor();

  await press(sheet, "+Add");
  await sheet.getByLabel("Item").last().fill("ax");
  await press(sheet, "+Add");
  await press(page, "Drop Röpe");
  await page.getByRole("dialog").getByRole("combobox").selectOption("gear, row 2");
  await press(page.getByRole("dialog"), "Drop");
  await page.getByText(lamp.name).dragTo(sheet.locator(".repitem label").first());
  await expect.poll(() => itemsIn(sheet)).toEqual([lamp.name, rope.name]);
});

test("a file is read as editors save it, or refused with the cause", async () => {
  const { page, status } = await play();
  const text = JSON.stringify(rope, null, 2).replaceAll("\n", "\r\n");
  for (const [buffer, outcome] of [
    [Buffer.from(`\uFEFF${text}`), "Added 1 page"],
    [Buffer.from(text, "latin1"), "rope.json: It is not UTF-8"],
    [Buffer.from(`\uFEFF${text}`, "utf16le"), "Added 1 page"],
    [Buffer.from(text.slice(0, -1)), "rope.json: That is not JSON"],
    [Buffer.from("{}"), 'needs a "name"'],
  ]) {
    await page.locator("#compendium-file").setInputFiles({ name: "rope.json", mimeType: "application/json", buffer });
    await status.getByText(outcome).waitFor();
  }
  expect(await page.locator(".play-compendium-page").allTextContents()).toEqual(["RöpeItemsDrop"]);
});

test("a file that is dragged onto the sheet is dropped there", async () => {
  const { sheet } = await play();
  await sheet.getByLabel("Last").evaluate((field, text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "rope.json"));
    field.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, JSON.stringify(rope));
  await expect.poll(() => sheet.locator("p").innerText()).toBe("Weight: 10");
});

test("the manual's page can be dropped, and one that the worker looks for in vain is named", async () => {
  const { page, sheet } = await play();
  await paste(page, blockWith("docs/page.md", '"Rope"'));
  await press(page, "Drop Rope");
  await sheet.getByText("Weight: 10").waitFor();
  await enter(sheet.getByLabel("Last"), "Torch");
  expect(await page.locator("#notices").innerText()).toContain('looked for "Items:Torch"');
});

test("a sheet with no drop target says so", async () => {
  const { page, status } = await play({ html: "<p>Plain</p>" });
  await paste(page, JSON.stringify(rope));
  await press(page, "Drop Röpe");
  expect(await status.innerText()).toContain("compendium-drop-target");
});

test("each new character starts with the default settings of sheet.json", async () => {
  const manifest = { useroptions: [{ attribute: "last", type: "text", default: "Torch" }] };
  const { page, sheet } = await play({ manifest });
  expect(await sheet.getByLabel("Last").inputValue()).toBe("Torch");
  await newCharacter(page, "Bo");
  await page.reload();
  await settled(page);
  expect(await sheet.getByLabel("Last").inputValue()).toBe("Torch");
});
