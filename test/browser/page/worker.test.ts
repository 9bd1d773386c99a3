import { expect, onTestFinished, test } from "vitest";
import { serveLive } from "../../../build/serve/live.ts";
import { builtSource } from "../../../build/serve/sources.ts";
import { folderOf } from "../../check/folder.ts";
import { pageFile, settled, useBrowser, visit } from "../support.ts";
import { enter, press, sample } from "./sample.ts";

const visitor = useBrowser();
const play = (sheet) => visitor.play({ ...sample, ...sheet });

/** With a clock that the test can wind on. */
async function playOnClock() {
  const context = await visitor();
  await context.clock.install();
  return visit(context, pageFile(sample));
}

test("a stuck worker leaves the page alive, is named, and starts again", async () => {
  const { page, sheet } = await playOnClock();
  await press(sheet, "Hang");
  await sheet.getByLabel("Notes").fill("typed meanwhile");
  await page.clock.runFor(4200);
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

test("a sheet that starts the Charactermancer is not met with silence", async () => {
  const { page } = await play({
    html: '<script type="text/worker">on("sheet:opened", () => startCharactermancer("intro"));</script>',
  });
  expect(await page.locator("#notices").innerText()).toContain("Charactermancer");
});

test("a character with 1,000 rows opens, and its last row is drawn, follows its attribute and takes typing", async () => {
  const context = await visitor();
  await context.addInitScript(() => {
    if (location.protocol !== "file:") return;
    const rows = Array.from({ length: 1000 }, (_, place) => [`repeating_gear_-R${place}_item`, `item ${place}`]);
    localStorage["orbwright/sample:character:-A"] = JSON.stringify({ format: 2, attrs: Object.fromEntries(rows) });
  });
  const html = sample.html.replace(
    "</script>",
    'on("sheet:opened change:repeating_gear", (info) => setAttrs({ "repeating_gear_-R998_item": info.newValue ?? "opened" }, { silent: true }));$&',
  );
  const { page, sheet } = await visit(context, pageFile({ ...sample, html }));
  const item = (place) => sheet.locator(".repitem").nth(place).locator("input");
  expect([await sheet.locator(".repitem").count(), await page.getByRole("alert").count()]).toEqual([1000, 0]);
  expect([await item(998).inputValue(), await item(999).inputValue()]).toEqual(["opened", "item 999"]);
  await enter(item(999), "rope");
  expect(await item(998).inputValue()).toBe("rope");
});

test("a page that sleeps for longer than the time limit does not blame the worker, starting or at work", async () => {
  const context = await visitor();
  await context.clock.install();
  await context.exposeBinding("sleep", () => context.clock.fastForward(10_000));
  await context.addInitScript(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message) {
      void window.sleep().then(() => postMessage.call(this, message));
    };
  });
  const { page, sheet } = await visit(context, pageFile(sample));
  await sheet.getByText("Double: 2").waitFor();
  expect(await page.getByRole("alert").count()).toBe(0);
});

test("a worker has no origin, and so none of the page's storage, and no way to fetch", async () => {
  const html = `<span name="attr_seen"></span><script type="text/worker">on("sheet:opened", () => {
    const inherited = [];
    for (let scope = self; (scope = Object.getPrototypeOf(scope)); ) inherited.push(...Object.getOwnPropertyNames(scope));
    const reach = inherited.filter((name) => /^(fetch|indexedDB|caches|importScripts)$/.test(name));
    setAttrs({ seen: [origin, typeof localStorage, typeof indexedDB, ...reach].join() });
  });</script>`;
  const server = await serveLive(builtSource(folderOf({ "hero.html": html }), {}), 0, () => {});
  onTestFinished(server.close);
  const { page, sheet } = await visit(await visitor(), server.address);
  await settled(page);
  expect(await sheet.locator("span").innerText()).toBe("null,undefined,undefined");
});
