import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { serveLive } from "../../build/serve/live.ts";
import { builtSource, projectSource } from "../../build/serve/sources.ts";
import { folderOf } from "../check/folder.ts";
import { answer, enter, press, sample, styleOf } from "./page-sample.ts";
import { newCharacter, settled, useBrowser, violations, visit } from "./support.ts";

const visitor = useBrowser();

async function playLive(source) {
  const server = await serveLive(source, 0, () => {});
  onTestFinished(server.close);
  return { ...(await visit(await visitor(), server.address)), server };
}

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
  const dir = folderOf({ "sheet/game.json": '{ "format": 1 }' });
  const { page, sheet } = await playLive(projectSource(dir, {}));
  const name = sheet.locator("input[name=attr_character_name]:visible").first();
  await enter(name, "Ada");
  writeFileSync(join(dir, "sheet/game.json"), '{\n"format": }');
  await page.getByText(/game\.json:2/).waitFor();
  expect(await name.inputValue()).toBe("Ada");
  writeFileSync(join(dir, "sheet/game.json"), '{ "format": 1 }');
  await page.getByText("The build failed").waitFor({ state: "detached" });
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
