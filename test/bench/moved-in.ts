// A large published sheet, made up here, from a save to the screen once it has moved in.
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CLI } from "./builds.ts";
import { raceSave } from "./screen.ts";
import { ms, printTable, ratio } from "./timing.ts";

const SIZE = 1_000_000;
const TABS = 10;

const skillMarkup = (n) => `<div class="skill">
  <button type="roll" name="roll_skill${n}" value="&{template:default} {{name=Skill ${n}}} {{who=@{character_name}}} {{roll=[[1d20 + @{skill${n}_total}]]}} {{notes=@{skill${n}_notes}}}"></button>
  <span class="skill-name">Skill ${n}</span>
  <input type="number" class="skill-ranks" name="attr_skill${n}_ranks" value="0" title="The ranks bought in skill ${n}">
  <input type="checkbox" class="skill-trained" name="attr_skill${n}_trained" value="3" title="Whether skill ${n} is trained">
  <input type="number" class="skill-total" name="attr_skill${n}_total" value="0" title="The bonus of skill ${n}" readonly>
  <input type="text" class="skill-notes" name="attr_skill${n}_notes" value="" placeholder="Notes on skill ${n}">
</div>
`;

const skillCode = (n) => `on("change:skill${n}_ranks change:skill${n}_trained", function () {
  getAttrs(["skill${n}_ranks", "skill${n}_trained"], function (values) {
    var ranks = parseInt(values.skill${n}_ranks, 10) || 0;
    var trained = parseInt(values.skill${n}_trained, 10) || 0;
    setAttrs({ skill${n}_total: ranks + trained });
  });
});
`;

/** Skills on tabs, of which one shows, each skill with a handler. */
function largeSheet() {
  const count = Math.ceil(SIZE / TABS / (skillMarkup(100) + skillCode(100)).length);
  const tabs = Array.from({ length: TABS }, (_, tab) => Array.from({ length: count }, (_, n) => tab * count + n));
  const pages = tabs.map(
    (skills, tab) => `<div class="page page-${tab}">\n${skills.map(skillMarkup).join("")}</div>\n`,
  );
  const shown = tabs.map((_, tab) => `.tab[value="${tab}"]:checked ~ .page-${tab} { display: block; }\n`);
  const radios = tabs.map(
    (_, tab) => `<input type="radio" class="tab" name="attr_tab" value="${tab}"${tab ? "" : " checked"}>\n`,
  );
  const script = `<script type="text/worker">\n${tabs.flat().map(skillCode).join("")}</script>\n`;
  return {
    "large.html": ["<h1>Skills</h1>\n", ...radios, ...pages, script].join(""),
    "large.css": [".page { display: none; }\n", ...shown].join(""),
  };
}

/** Works in the empty folder `dir`. */
export async function benchMovedIn(browser, dir) {
  mkdirSync(join(dir, "old"), { recursive: true });
  for (const [name, text] of Object.entries(largeSheet())) writeFileSync(join(dir, "old", name), text);
  execFileSync(process.execPath, [CLI, "init", "new", "--from", "old"], { cwd: dir, stdio: ["ignore", "ignore", 2] });
  const saves = {
    "its markup": ["sheet/sheet.html", ".new", (order) => `<p class="new" style="order: ${order}">New</p>`],
    "its CSS": ["sheet/style/sheet.css", "h1", (order) => `h1 { order: ${order}; }`],
  };
  const rows = [];
  for (const [what, saving] of Object.entries(saves)) {
    const { cold, save } = await raceSave(browser, join(dir, "new"), ...saving);
    rows.push([`from saving ${what} to the screen`, ms(save), ms(cold), ratio(save, cold)]);
  }
  printTable(["a moved-in sheet of 1 MB", "time", "its cold build", "ratio"], rows);
}
