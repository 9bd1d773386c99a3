// What an author waits for: from saving a file to seeing it, with the real command and Chromium.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { CLI, coldBuild } from "./builds.ts";
import { ms, printTable, race, ratio } from "./timing.ts";

/** Longer than the checking and saving that follow a save, so that each save finds the server at rest. */
const REST = 700;

async function startPlaying(cwd) {
  const server = spawn(process.execPath, [CLI, "play", "--no-open", "--port", "0"], { cwd });
  let output = "";
  while (!/http\S+ /.test(output)) output += await once(server.stdout, "data");
  server.stdout.resume();
  return { address: /http\S+/.exec(output)[0], stop: () => server.kill() };
}

/** Runs in the page. Resolves to the time at which a frame has been drawn in which the element has that `order`. */
function whenShown([selector, order]) {
  const isShown = () => {
    const element = document.querySelector("iframe[name=sheet]")?.contentDocument?.querySelector(selector);
    return element?.checkVisibility() && getComputedStyle(element).order === order;
  };
  window.shown = new Promise((resolve) => {
    const look = () => (isShown() ? setTimeout(() => resolve(Date.now())) : requestAnimationFrame(look));
    look();
  });
}

/** Runs in the page before its own script. `usable` is how long it took until the sheet was drawn and quiet. */
export function watchLoading() {
  window.usable = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (document.getElementById("stage")?.ariaBusy !== "false") return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
    });
    observer.observe(document, { subtree: true, attributeFilter: ["aria-busy"] });
  });
}

export const loading = (page) => () => page.reload().then(() => page.evaluate(() => window.usable));

const resting = (rival) => (round) => sleep(REST).then(() => rival(round));

/** Plays house rules for the orb game in the empty folder `dir`. Resolves to the time of its cold build. */
export async function benchScreen(browser, dir) {
  function save(file, text) {
    mkdirSync(dirname(join(dir, "sheet", file)), { recursive: true });
    writeFileSync(join(dir, "sheet", file), text);
  }
  save("style/_house.scss", "");
  save("parts/house.pug", "");
  const { address, stop } = await startPlaying(dir);
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    await page.addInitScript(watchLoading);
    await page.goto(address);
    const saving = (file, selector, textOf) => async (round) => {
      await page.evaluate(whenShown, [selector, `${round + 1}`]);
      const start = Date.now();
      save(file, textOf(round + 1));
      return (await page.evaluate(() => window.shown)) - start;
    };
    const times = await race(
      {
        cold: resting(coldBuild(dir, CLI, "build", "--out", "cold")),
        style: resting(saving("style/_house.scss", "h1", (order) => `h1 { order: ${order}; }`)),
        template: resting(saving("parts/house.pug", ".new", (order) => `p.new(style="order: ${order}") New`)),
        load: resting(loading(page)),
      },
      11,
      3,
    );
    await page.close();
    const row = (what, time) => [what, ms(time), ratio(time, times.cold)];
    printTable(
      ["the orb game", "time", "of a cold build"],
      [
        row("a cold build", times.cold),
        row("from saving a stylesheet to the new style on screen", times.style),
        row("from saving a template to the new element on screen", times.template),
        row("from loading the page to a sheet that can be used", times.load),
      ],
    );
    return times.cold;
  } finally {
    stop();
  }
}
