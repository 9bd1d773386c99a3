// Redraws the pictures: `npm run screenshots`.
import { mkdirSync } from "node:fs";
import { launchChromium } from "./chromium.ts";
import { openOurSheet } from "./our-sheet.ts";
import { shootStarters } from "./starter-screenshots.ts";

const browser = await launchChromium();

async function openFull(width, height, colorScheme) {
  const sheet = await openOurSheet(
    await browser.newContext({ viewport: { width, height }, colorScheme, reducedMotion: "reduce" }),
  );
  await sheet.fill();
  return sheet;
}

const gallery = await openFull(890, 1400, "light");
await gallery.page.mouse.move(0, 0);
await gallery.root.screenshot({ path: "dist/preview.png" });

// The picture is of a fight: Isaura attacks, and a golem answers her card.
const { page, quiet, press, named } = await openFull(1230, 900, "dark");
await page.locator("#new-character").click();
await page.getByRole("dialog").getByRole("textbox").fill("Golem");
await page.keyboard.press("Enter");
await page.locator("#characters").getByRole("radio", { name: "Golem", checked: true }).waitFor();
await quiet();
await press(named("act_foe_golem"));
await press(page.locator("#characters").getByRole("radio", { name: "Isaura Vell" }));
await press(named("roll_use"));
await page.locator("#tokens").getByRole("radio", { name: "Golem" }).check();
await press(page.locator("#chat").getByRole("link", { name: "Defend" }));
await page.mouse.move(0, 0);
mkdirSync("docs", { recursive: true });
await page.screenshot({ path: "docs/screenshot.png" });

await shootStarters(browser);
await browser.close();
