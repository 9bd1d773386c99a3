// How the harness and the page slow down from 20 orbs to 200.
import { JSDOM } from "jsdom";
import { openSheet } from "../../src/harness/index.ts";
import { openOurSheet } from "../browser/our-sheet.ts";
import { COLD_HEADS, ofCold } from "./release.ts";
import { loading, watchLoading } from "./screen.ts";
import { ms, printTable, race, ratio } from "./timing.ts";

function withOrbs(count) {
  const attrs = {
    xp: 999,
    advancing: 1,
    forge_ratio: "1:0:0:2",
    "repeating_gear_-Gear_equipped": 1,
    "repeating_orbs_-Orb1000_gear": "-gear",
  };
  for (let index = 0; index < count; index++) attrs[`repeating_orbs_-Orb${1000 + index}_fire`] = index + 1;
  return attrs;
}

export async function benchOpening(html) {
  const times = await race(
    { parse: () => void new JSDOM(html).window.close(), open: async () => void (await openSheet({ html })).close() },
    25,
    5,
  );
  printTable(
    ["opening the orb game", "a warm jsdom parse", "`openSheet`", "ratio"],
    [["HTML it has seen", ms(times.parse), ms(times.open), ratio(times.open, times.parse)]],
  );
}

/** Each is one thing that a player does: the control, its orb row if it has one, and what is typed. */
const actions = {
  "edit a loose orb": (round) => ["attr_wind", 5, round + 1],
  "edit a socketed orb": (round) => ["attr_fire", 0, round + 2],
  "end a chapter": () => ["act_end_chapter"],
  "buy an advance": () => ["act_advance_skill"],
  "copy an orb": () => ["act_copy", 3],
  "undo the copy": () => ["act_undo"],
  export: () => ["act_export"],
  import: () => ["act_import"],
};
const ROUNDS = 7;

/** Resolves to the times by action, and to each character's export. */
async function timeHarness(html) {
  const [few, many] = await Promise.all([20, 200].map((count) => openSheet({ html, attrs: withOrbs(count) })));
  const opening = (attrs) => async () => void (await openSheet({ html, attrs })).close();
  const times = { open: await race({ few: opening(few.attrs()), many: opening(many.attrs()) }, ROUNDS) };
  for (const [what, action] of Object.entries(actions)) {
    const doing = (sheet) => async (round) => {
      const [name, index, text] = action(round);
      const target = index === undefined ? sheet : sheet.rows("orbs")[index];
      await (text ? target.set(name.slice(5), text) : target.click(name.slice(4)));
    };
    times[what] = await race({ few: doing(few), many: doing(many) }, ROUNDS);
  }
  const exports = [few, many].map((sheet) => sheet.get("transfer"));
  few.close();
  many.close();
  return { times, exports };
}

/** Runs in the page: from the event until the workers are quiet and the sheet is laid out. */
async function timeInPage([name, index, text]) {
  // Any sooner, End chapter would take the press for half of a double click.
  if (name === "act_end_chapter") await new Promise((resolve) => setTimeout(resolve, 500));
  const stage = document.getElementById("stage");
  const sheet = stage.querySelector("iframe").contentDocument;
  const scope = index === undefined ? sheet : sheet.querySelectorAll("[data-groupname=repeating_orbs] .repitem")[index];
  const control = scope.querySelector(`[name=${name}]`);
  const quiet = new Promise((resolve, reject) => {
    setTimeout(reject, 30_000, new Error(`The page did not settle after ${name}.`));
    new MutationObserver(() => stage.ariaBusy === "false" && resolve()).observe(stage, { attributes: true });
  });
  const start = performance.now();
  if (text) Object.assign(control, { value: text }).dispatchEvent(new Event("change", { bubbles: true }));
  else control.click();
  await quiet;
  sheet.body.getBoundingClientRect();
  return performance.now() - start;
}

async function timePage(browser, exports) {
  const pages = [];
  for (const text of exports) {
    const context = await browser.newContext({ viewport: { width: 1280, height: 800 } });
    await context.addInitScript(watchLoading);
    const sheet = await openOurSheet(context);
    await sheet.fill(JSON.parse(text));
    await sheet.tab("orbs");
    pages.push(sheet.page);
  }
  const [few, many] = pages;
  const times = { open: await race({ few: loading(few), many: loading(many) }, ROUNDS) };
  for (const [what, action] of Object.entries(actions)) {
    const doing = (page) => (round) => page.evaluate(timeInPage, action(round));
    times[what] = await race({ few: doing(few), many: doing(many) }, ROUNDS);
  }
  for (const page of pages) await page.context().close();
  return times;
}

/** `cold` is the time of the orb game's cold build. */
export async function benchScaling(browser, html, cold, slowness) {
  const harness = await timeHarness(html);
  const page = await timePage(browser, harness.exports);
  const cells = ({ few, many }) => [ms(few), ms(many)];
  printTable(
    ["the orb game", "harness, 20 orbs", "200 orbs", "page, 20 orbs", "200 orbs", ...COLD_HEADS],
    Object.entries(page).map(([what, times]) => [
      what,
      ...cells(harness.times[what]),
      ...cells(times),
      ...ofCold(times.many, cold, slowness),
    ]),
  );
}
