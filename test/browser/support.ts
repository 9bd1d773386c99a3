import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import type { Browser, BrowserContext, BrowserContextOptions, Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect, onTestFinished } from "vitest";
import { renderPlayPage } from "../../build/save/play-page.ts";
import { folderOf } from "../check/folder.ts";
import { launchChromium } from "./chromium.ts";

/**
 * Starts one Chromium for a test file. Each call of the result is a new visitor, with empty storage. Its `play` shows a
 * sheet with empty storage too, but more cheaply: unless it is given options, in one tab that the file's tests share.
 */
export function useBrowser() {
  let browser: Browser;
  let sharedTab: Page | undefined;
  const crashes: string[] = [];
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterEach(() => expect(crashes.splice(0)).toEqual([]));
  afterAll(() => browser?.close());

  async function newContext(options: BrowserContextOptions = {}) {
    const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
    context.setDefaultTimeout(15_000);
    return context.on("weberror", (failure) => crashes.push(String(failure.error())));
  }

  async function visitor(options?: BrowserContextOptions) {
    const context = await newContext(options);
    onTestFinished(() => context.close());
    return context;
  }

  async function play(sheet: Parameters<typeof pageFile>[0], options?: BrowserContextOptions) {
    if (options) return visit(await visitor(options), pageFile(sheet));
    // The page that is leaving may still save, so the next has an id of its own.
    await sharedTab?.evaluate(() => localStorage.clear());
    sharedTab ??= await (await newContext()).newPage();
    return show(sharedTab, pageFile({ ...sheet, id: randomUUID() }));
  }

  return Object.assign(visitor, { play });
}

/** Saves the offline page for a sheet, and returns its file: address. */
export function pageFile(sheet: Partial<Parameters<typeof renderPlayPage>[0]>) {
  const folder = folderOf({ "play.html": renderPlayPage({ name: "Test", html: "", css: "", ...sheet }) });
  return pathToFileURL(join(folder, "play.html")).href;
}

/** Waits until the workers are quiet and the character is saved. */
export const settled = (page: Page) => page.locator("#stage[aria-busy=false]").waitFor();

async function show(page: Page, address: string) {
  await page.goto(address);
  await settled(page);
  return { page, sheet: page.frameLocator("iframe[name=sheet]") };
}

/** Opens a page in a new tab. `sheet` finds things inside the sheet's frame. */
export const visit = async (context: BrowserContext, address: string) => show(await context.newPage(), address);

/** What axe finds wrong in the page and the sheet, a line for each element. */
export async function violations(page: Page) {
  for (const frame of page.frames()) {
    if (await frame.evaluate(() => "axe" in globalThis)) continue;
    await frame.evaluate(axe.source);
    // A page on disk has no origin for its frame to match.
    await frame.evaluate(() => globalThis.axe.configure({ allowedOrigins: ["<unsafe_all_origins>"] }));
  }
  const found = await page.evaluate(() => globalThis.axe.run({ preload: false, resultTypes: ["violations"] }));
  return found.violations.flatMap(({ id, nodes }) =>
    nodes.map(({ target, failureSummary }) => `${id}: ${target.join(" ")}: ${failureSummary}`),
  );
}

/** Makes a character and opens its sheet, which also selects its token. */
export async function newCharacter(page: Page, name: string) {
  await page.locator("#new-character").click();
  await page.getByRole("dialog").getByRole("textbox").fill(name);
  await page.keyboard.press("Enter");
  await page.locator("#characters").getByRole("radio", { name, exact: true, checked: true }).waitFor();
  await settled(page);
}

/** Opens a character's sheet, which also selects its token. */
export async function switchTo(page: Page, name: string) {
  await page.locator("#characters").getByRole("radio", { name, exact: true }).check();
  await settled(page);
}

/** Selects a character's token, or "None", and leaves the open sheet as it is. */
export async function selectToken(page: Page, name: string) {
  await page.getByRole("tab", { name: "Chat" }).click();
  await page.locator("#tokens").getByRole("radio", { name, exact: true }).check();
}

/** Presses that button on the newest card that has one. Not for a button that asks a query. */
export async function pressCard(page: Page, label: string) {
  await page.locator("#chat").getByRole("link", { name: label, exact: true }).last().click();
  await settled(page);
}

export const characterNames = (page: Page) => page.locator("#characters label").allTextContents();

/** The newest message in chat. */
export const lastMessage = (page: Page) => page.locator("#chat > .message").last();
