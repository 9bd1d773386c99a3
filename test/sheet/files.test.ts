import { readFileSync } from "node:fs";
import { fireEvent, within } from "@testing-library/dom";
import { expect, test } from "vitest";
import { filesIn } from "../../build/project/files.ts";
import { html, openBuilt } from "../support/editions.ts";

const read = (path) => readFileSync(path, "utf8");
const css = read("dist/sheet.css");
const script = /<script type="text\/worker">(.*?)<\/script>/s.exec(html)[1];

test("the sheet has one script, of plain ASCII, without the Orb class", () => {
  expect(html.match(/<script/g)).toHaveLength(1);
  expect(script).toMatch(/^[\n -~]+$/);
  expect(script).not.toContain("level needs a ratio");
});

test("the files keep clear of all that Roll20 is said to dislike", () => {
  expect(html).not.toMatch(/eval|<table|\r|data-i18n|https?:|[\u{10000}-\u{10ffff}]/iu);
  expect(css).toMatch(/^[\n -~]+$/);
  expect(css).not.toMatch(/script|url\(|\\|\/\*|position: fixed/);
  expect(css.lastIndexOf(".sheet-rolltemplate")).toBeLessThan(css.indexOf("@"));
});

test("the workers say only words that the table has, and the table has none that nothing says", () => {
  const source = filesIn(["src/rules", "src/workers", "build/game", "sheet"], /\.(ts|pug)$/)
    .map(read)
    .join("\n");
  const english = { ...JSON.parse(read("sheet/lang/en.json")), "ui-game-name": "from game.json" };
  const said = [...source.matchAll(/(?:message|refuse|word)\("([\w-]+)"/g)].map(([, key]) => key);
  const shared = JSON.parse(read("build/base/lang/en.json"));
  expect(said.filter((key) => !(key in english || key in shared))).toEqual([]);
  const byData =
    /^(rank|track|grant|skill|stat|element|question|achievement|recipe|foe|flavour|field|orb|unnamed|ui-(field|tab|option|stat|guide|role))-|^ui-(instructions|level|tier|worth|moves|peeks|traits|extras|\w+-empty)$/;
  expect(Object.keys(english).filter((key) => !byData.test(key) && !source.includes(`"${key}"`))).toEqual([]);
});

test("the grid has 51 boxes that nothing can tick, under its headings", async () => {
  const { document } = await openBuilt({ attrs: { skill_advances: 7, trait_advances: 1 } });
  const boxes = [...document.querySelectorAll("input.no-click")];
  expect(boxes).toHaveLength(51);
  expect(boxes.every((box) => box.hidden && !box.disabled && box.value === "1")).toBe(true);
  expect(boxes.filter((box) => box.checked)).toHaveLength(8);
  const headings = [...document.querySelectorAll(".ow-grid-heading")].map(({ textContent }) => textContent);
  expect(headings).toEqual(["Ranks", "Fair", "Good", "Great", "Superb", "Spectacular", "End"]);
  expect(document.querySelector(".ow-grid").textContent).toContain("Skills: Great, 1 of 4 toward Superb");
});

test("the DOM drives and shows the character", async () => {
  const sheet = await openBuilt();
  const screen = within(sheet.document.body);
  fireEvent.change(screen.getByLabelText("XP"), { target: { value: "12" } });
  await sheet.settle();
  fireEvent.click(screen.getByText("End chapter"));
  await sheet.settle();
  expect(sheet.document.querySelector("[role=status]").textContent).toContain("Chapter 1 ended");
  expect(screen.getByText("Undo ending chapter 1").closest("button").name).toBe("act_undo");
  expect(sheet.get("xp")).toBe("12");
});

test("the Guide says how an orb is socketed", () => {
  expect(/ow-tab-guide.*?ow-tab-settings/s.exec(html)[0]).toContain("press Socket on a piece of gear");
});

test("every fieldset holds an input for each row's field that its buttons name", () => {
  const fieldsets = [...html.matchAll(/<fieldset class="(repeating_\w+)">(.*?)<\/fieldset>/gs)];
  const inputsIn = (markup) =>
    [...markup.matchAll(/<(?:input|select|textarea)[^>]* name="attr_([\w-]+)"/g)].map(([, name]) => name);
  const outside = inputsIn(html.replace(/<fieldset.*?<\/fieldset>/gs, ""));
  expect(fieldsets.filter(([, name]) => name === "repeating_gear")).toHaveLength(2);
  for (const [, section, markup] of fieldsets) {
    const named = [...markup.matchAll(/@\{([\w-]+)\}/g)].map(([, name]) => name);
    const held = [...inputsIn(markup), ...outside, "character_id"];
    expect([section, named.length > 0, named.filter((name) => !held.includes(name))]).toEqual([section, true, []]);
  }
});
