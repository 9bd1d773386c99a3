// What an author waits for: from saving a file to seeing it, with the real command and Chromium.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { CLI, coldBuild } from "./builds.ts";
import { COLD_HEADS, ofCold } from "./release.ts";
import { ms, printTable, race } from "./timing.ts";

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

const building = (dir) => resting(coldBuild(dir, CLI, "build", "--out", "cold"));

/** Plays the project in `dir`, for as long as `use` takes. It gets the page, and what makes a rival of a save. */
async function playing(browser, dir, use) {
  const { address, stop } = await startPlaying(dir);
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    await page.addInitScript(watchLoading);
    await page.goto(address);
    function saving(file, selector, addition) {
      const text = readFileSync(join(dir, file), "utf8");
      return resting(async (round) => {
        await page.evaluate(whenShown, [selector, `${round + 1}`]);
        const start = Date.now();
        writeFileSync(join(dir, file), `${text}\n${addition(round + 1)}\n`);
        return (await page.evaluate(() => window.shown)) - start;
      });
    }
    return await use(page, saving).finally(() => page.close());
  } finally {
    stop();
  }
}

/** Races a cold build with a save to a project's `file`. `addition(n)` must give `selector` the CSS `order` n. */
export const raceSave = (browser, dir, file, selector, addition) =>
  playing(browser, dir, (_, saving) => race({ cold: building(dir), save: saving(file, selector, addition) }, 7, 2));

/** Plays house rules for the orb game in the empty folder `dir`. Resolves to the time of its cold build. */
export async function benchScreen(browser, dir, slowness) {
  const [style, template] = ["sheet/style/_house.scss", "sheet/parts/house.pug"];
  for (const file of [style, template]) {
    mkdirSync(dirname(join(dir, file)), { recursive: true });
    writeFileSync(join(dir, file), "");
  }
  const times = await playing(browser, dir, (page, saving) => {
    const rivals = {
      cold: building(dir),
      style: saving(style, "h1", (order) => `h1 { order: ${order}; }`),
      template: saving(template, ".new", (order) => `p.new(style="order: ${order}") New`),
      load: resting(loading(page)),
    };
    return race(rivals, 11, 3);
  });
  const row = (what, time) => [what, ms(time), ...ofCold(time, times.cold, slowness)];
  printTable(
    ["the orb game", "time", ...COLD_HEADS],
    [
      row("a cold build", times.cold),
      row("from saving a stylesheet to the new style on screen", times.style),
      row("from saving a template to the new element on screen", times.template),
      row("from loading the page to a sheet that can be used", times.load),
    ],
  );
  return times.cold;
}
