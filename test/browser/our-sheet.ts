// Drives our own sheet in the offline page, for the browser tests and the screenshots.
import { pathToFileURL } from "node:url";
import { fullCharacter } from "../support/full-character.ts";

export const TABS = ["character", "advances", "orbs", "gear", "reversal", "guide", "settings"];

export async function openOurSheet(context, file = "dist/play.html") {
  const page = await context.newPage();
  const frame = page.frameLocator("iframe[name=sheet]");
  const quiet = () => page.locator("#stage[aria-busy=false]").waitFor();
  await page.goto(pathToFileURL(file).href);
  await quiet();

  async function press(locator) {
    await locator.click();
    await quiet();
  }
  async function type(locator, text) {
    await locator.fill(text);
    await locator.blur();
    await quiet();
  }
  /** Waits until the next press is no double click. */
  const pause = () => page.waitForTimeout(450);
  const named = (name) => frame.locator(`[name="${name}"]:visible`).first();
  const tab = (id) => press(frame.locator(`[type=radio][value=${id}]`));

  /** Imports a character in mid-campaign, opens the track and starts a game of Reversal, without visiting their tabs. */
  async function fill(character = fullCharacter) {
    await frame.locator("textarea[name=attr_transfer]").evaluate((area: HTMLTextAreaElement, text) => {
      area.value = text;
      area.dispatchEvent(new Event("change", { bubbles: true }));
      for (const name of ["import", "memory_card_1", "show_xp", "advance_skill"]) {
        area.ownerDocument.querySelector<HTMLElement>(`[name=act_${name}]`).click();
      }
    }, JSON.stringify(character));
    await quiet();
  }
  return { page, frame, root: frame.locator("#orbwright"), quiet, pause, press, type, named, tab, fill };
}
