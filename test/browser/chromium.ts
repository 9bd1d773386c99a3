import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const names = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "chrome.exe"];

// The address bar's two pages would double the cost of every window. The rest are from Playwright's list, which this replaces.
const unwanted =
  `WebUIOmniboxPopup WebUIOmniboxAimPopup SpareRendererForSitePerProcess PaintHolding MediaRouter LensOverlay
  OptimizationHints DestroyProfileOnBrowserClose AvoidUnnecessaryBeforeUnloadCheckSync`.split(/\s+/);

/** Starts the system's Chrome or Chromium, which can reach nothing but this machine. */
export function launchChromium() {
  const onPath = (process.env.PATH ?? "").split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const executablePath = process.env.CHROME_PATH || onPath.find(existsSync);
  if (!executablePath) throw new Error("No Chrome or Chromium is on PATH. Install one, or set CHROME_PATH to it.");
  const args = [
    "--disable-gpu",
    "--disable-quic",
    `--disable-features=${unwanted}`,
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
  ];
  return chromium.launch({ executablePath, args });
}
