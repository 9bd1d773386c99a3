import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { serveLive } from "../../../build/serve/live.ts";
import { builtSource, projectSource } from "../../../build/serve/sources.ts";
import { folderOf } from "../../check/folder.ts";
import { newCharacter, settled, useBrowser, violations, visit } from "../support.ts";
import { answer, enter, openPanel, press, sample, styleOf } from "./sample.ts";

const visitor = useBrowser();

async function playLive(source) {
  const server = await serveLive(source, 0, () => {});
  onTestFinished(server.close);
  return { ...(await visit(await visitor(), server.address)), server };
}

async function whyChanged(page, name) {
  await openPanel(page, "Activity");
  await page.getByLabel("Attribute whose changes to show").fill(name);
  return page.locator(".play-cause:visible").allTextContents();
}

const declarations = `import { defineSheet } from "orbwright/sheet";
export default defineSheet((s) => {
  const might = s.whole("might", { initial: 1 });
  s.derived("double", { might }, (v) => v.might * 2);
  s.action("raise", { changes: { might } }, (v) => ({ might: v.might + 1 }));
});`;

test("saving a file updates the page and keeps the character, and the checker's findings show", async () => {
  const dir = folderOf({ "hero.html": sample.html, "hero.css": sample.css });
  const { page, sheet, server } = await playLive(builtSource(dir, {}));
  await enter(sheet.getByLabel("Might"), "4");

  writeFileSync(join(dir, "hero.css"), `${sample.css} .double { order: 7; }`);
  await expect.poll(() => styleOf(sheet.locator(".double"), "order"), { timeout: 20_000 }).toBe("7");

  await sheet.getByLabel("Notes").pressSequentially("still being typed");
  const faulty = '<label>Box <input type="checkbox" name="attr_box" value="0"></label>';
  writeFileSync(join(dir, "hero.html"), sample.html.replace("might * 2", "might * 3") + faulty);
  await sheet.getByText("Double: 12").waitFor();
  expect(await sheet.getByLabel("Notes").inputValue()).toBe("still being typed");
  await page.getByText("The checker found 1 error").click();
  await page.getByText("(checkbox-value)").waitFor();
  expect(await violations(page)).toEqual([]);

  await server.close();
  await page.getByText("The server has stopped").waitFor();
});

test("a build error shows beside the last good sheet, until it is mended", async () => {
  const dir = folderOf({ "sheet/sheet.ts": declarations });
  const { page, sheet } = await playLive(projectSource(dir, {}));
  const might = sheet.locator("input[name=attr_might]:visible");
  await enter(might, "4");
  writeFileSync(join(dir, "sheet/sheet.ts"), declarations.replace("export", "exprot"));
  await page.getByText(/sheet\.ts:2/).waitFor();
  expect(await might.inputValue()).toBe("4");
  writeFileSync(join(dir, "sheet/sheet.ts"), declarations);
  await page.getByText("The build failed").waitFor({ state: "detached" });
});

test("on an engine sheet, Activity and errors name the author's own declarations and lines", async () => {
  const faulty = declarations.replace(
    /\}\);$/,
    '  s.action("slip", { changes: { might } }, (hero) => hero.luck());\n$&',
  );
  const { page, sheet } = await playLive(projectSource(folderOf({ "sheet/sheet.ts": faulty }), {}));
  await press(sheet, "Raise");
  await settled(page);
  expect(await whyChanged(page, "@{might}")).toEqual(['action "raise" (sheet.ts:5)']);
  expect(await whyChanged(page, "double")).toEqual(['derivation of "double" (sheet.ts:4)']);
  await press(sheet, "Slip");
  await page.getByRole("alert").getByText("hero.luck is not a function (sheet.ts:6)").waitFor();
});

test("a sheet that has moved in follows its files, offers its pages, and names the author's own lines", async () => {
  const worker = 'on("change:last", () => setAttrs({ seen: "once" }));\non("clicked:go", () => rollTheBones());\n';
  const dir = folderOf({
    "sheet/sheet.html": `<div class="compendium-drop-target"><input type="text" name="attr_last" accept="Name"></div>
<span name="attr_seen"></span><button type="action" name="act_go">Go</button>`,
    "sheet/worker.js": worker,
    "sheet/compendium.json": '{ "name": "Rope" }',
  });
  const { page, sheet } = await playLive(projectSource(dir, {}));
  await press(sheet, "Go");
  await page.getByText("rollTheBones is not defined (sheet/worker.js:2)").waitFor();
  await openPanel(page, "Compendium");
  await press(page, "Drop Rope");
  await sheet.getByText("once").waitFor();

  writeFileSync(join(dir, "sheet/worker.js"), `\n\n${worker.replace("once", "twice")}`);
  await page.getByText("rollTheBones is not defined").waitFor({ state: "detached" });
  writeFileSync(join(dir, "sheet/compendium.json"), '{ "name": "Lamp" }');
  await press(page, "Drop Lamp");
  await sheet.getByText("twice").waitFor();
  expect(await page.locator(".play-compendium-page").count()).toBe(1);
  expect(await whyChanged(page, "seen")).toEqual([
    "on change:last, handler at sheet/worker.js:3",
    "on change:last, handler at sheet/worker.js:1",
  ]);
});

test("a save leaves an open query and the turn order as they are, and the answer still counts", async () => {
  const asking = sample.html.replace(
    'on("clicked:raise", ',
    '$&() => startRoll("&{template:default} {{by=[[?{By} &{tracker}]]}}", ({ rollId, results }) => { finishRoll(rollId); setAttrs({ might: results.by.result }); })); on("unused", ',
  );
  const dir = folderOf({ "hero.html": asking, "hero.css": sample.css });
  const { page, sheet } = await playLive(builtSource(dir, {}));
  await press(sheet, "Hit");
  await answer(page, "2");
  await newCharacter(page, "Bo");
  await press(sheet, "Raise");
  await page.getByRole("dialog").getByRole("textbox").fill("7");
  writeFileSync(join(dir, "hero.html"), `${asking}<p>Saved</p>`);
  await sheet.getByText("Saved").waitFor();
  expect(await page.locator("#turn-list").textContent()).toBe("Character 13");

  await page.keyboard.press("Enter");
  await sheet.getByText("Double: 14").waitFor();
  await expect.poll(() => page.locator("#turn-list").textContent()).toBe("Bo7Character 13");
  await settled(page);
  await page.reload();
  expect(await sheet.getByLabel("Might").inputValue()).toBe("7");
});
