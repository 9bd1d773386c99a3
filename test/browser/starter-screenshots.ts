// The pictures of sheets other than the orb game, for `npm run screenshots`.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { driven, seer } from "./starter-sheet.ts";

async function openStarter(browser, template, viewport) {
  const dir = mkdtempSync(join(tmpdir(), "orbwright-"));
  for (const args of [
    ["init", dir, "--template", template],
    ["build", dir],
  ]) {
    const { status, stderr } = spawnSync(process.execPath, ["lib/cli.js", ...args], { encoding: "utf8" });
    if (status !== 0) throw new Error(stderr);
  }
  const context = await browser.newContext({ viewport, colorScheme: "light" });
  const sheet = await driven(context, pathToFileURL(join(dir, "dist/play.html")).href);
  rmSync(dir, { recursive: true });
  return sheet;
}

export async function shootStarters(browser) {
  const blank = await openStarter(browser, "blank", { width: 900, height: 600 });
  await blank.root.screenshot({ path: "build/base/stand-in.png" });

  const { page, root, load, press } = await openStarter(browser, "d20", { width: 1230, height: 1100 });
  await load(seer);
  for (const button of ["roll_lookout", "roll_attack", "act_cast"]) await press(button);
  await root.evaluate((element) => element.scrollIntoView());
  await page.mouse.move(0, 0);
  await page.screenshot({ path: "docs/d20.png" });
}
