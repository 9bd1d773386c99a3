// How the harness and the page slow down from 20 orbs to 200.
import { JSDOM } from "jsdom";
import { openSheet } from "../../src/harness/index.ts";
import { launchChromium } from "../browser/chromium.ts";
import { openOurSheet } from "../browser/our-sheet.ts";
import { withOrbs } from "./calls.ts";
import { against, ms, printTable, race } from "./timing.ts";

const row = (what, { few, many }) => [what, ms(few), ms(many), against(many / few, 12)];

export async function benchOpening(html) {
  const times = await race(
    { parse: () => new JSDOM(html).window.close(), open: async () => (await openSheet({ html })).close() },
    25,
    5,
  );
  printTable(
    ["harness", "warm jsdom parse", "openSheet", "ratio"],
    [["HTML it has seen", ms(times.parse), ms(times.open), against(times.open / times.parse, 0.2)]],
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

export async function benchHarness(html) {
  const [few, many] = await Promise.all([20, 200].map((count) => openSheet({ html, attrs: withOrbs(count) })));
  const opening = (attrs) => async () => (await openSheet({ html, attrs })).close();
  const rows = [row("open", await race({ few: opening(few.attrs()), many: opening(many.attrs()) }, ROUNDS))];
  for (const [what, action] of Object.entries(actions)) {
    const doing = (sheet) => (round) => {
      const [name, index, text] = action(round);
      const target = index === undefined ? sheet : sheet.rows("orbs")[index];
      return text ? target.set(name.slice(5), text) : target.click(name.slice(4));
    };
    rows.push(row(what, await race({ few: doing(few), many: doing(many) }, ROUNDS)));
  }
  printTable(["in the harness", "20 orbs", "200 orbs", "ratio"], rows);
  const saved = [few.get("transfer"), many.get("transfer")];
  few.close();
  many.close();
  return saved;
}

/** Runs in the page: from the event until the workers are quiet and the sheet is laid out. */
async function timeInPage([name, index, text]) {
  const stage = document.getElementById("stage");
  const sheet = stage.querySelector("iframe").contentDocument;
  const scope = index === undefined ? sheet : sheet.querySelectorAll("[data-groupname=repeating_orbs] .repitem")[index];
  const control = scope.querySelector(`[name=${name}]`);
  const quiet = new Promise((resolve) => {
    new MutationObserver(() => stage.ariaBusy === "false" && resolve()).observe(stage, { attributes: true });
  });
  const start = performance.now();
  if (text) Object.assign(control, { value: text }).dispatchEvent(new Event("change", { bubbles: true }));
  else control.click();
  await quiet;
  sheet.body.getBoundingClientRect();
  return performance.now() - start;
}

export async function benchPage(saved) {
  const browser = await launchChromium();
  const [few, many] = await Promise.all(
    saved.map(async (text) => {
      const sheet = await openOurSheet(await browser.newContext());
      await sheet.fill(JSON.parse(text));
      await sheet.tab("orbs");
      return sheet;
    }),
  );
  const opening =
    ({ page, quiet }) =>
    () =>
      page.reload().then(quiet);
  const rows = [row("open", await race({ few: opening(few), many: opening(many) }, ROUNDS))];
  for (const [what, action] of Object.entries(actions)) {
    const doing =
      ({ page }) =>
      (round) =>
        page.evaluate(timeInPage, action(round));
    rows.push(row(what, await race({ few: doing(few), many: doing(many) }, ROUNDS)));
  }
  printTable(["in the page", "20 orbs", "200 orbs", "ratio"], rows);
  await browser.close();
}
