// Redraws the pictures: `npm run screenshots`.
import { mkdirSync } from "node:fs";
import { launchChromium } from "./chromium.ts";
import { openOurSheet } from "./our-sheet.ts";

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

const { page, press, named, tab } = await openFull(1230, 860, "dark");
await press(named("roll_finesse"));
await press(named("roll_show"));
await tab("gear");
await press(named("roll_use"));
await tab("orbs");
await page.mouse.move(0, 0);
mkdirSync("docs", { recursive: true });
await page.screenshot({ path: "docs/screenshot.png" });

await browser.close();
