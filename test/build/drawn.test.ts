// What the build draws where no template does.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { checkSheet } from "../../src/check/index.ts";
import { openBuilt } from "../support/editions.ts";
import { built } from "../support/project.ts";
import { everything, houseMagic, sheetOf } from "./own-sheets.ts";

/** The names of the controls and values that a player can see in an element. */
const namesIn = (element) =>
  [...element.querySelectorAll("[name]:not([type=hidden], .ow-problem)")]
    .filter((each) => !each.closest("[hidden], fieldset"))
    .map((each) => each.getAttribute("name"));

const panelOf = (sheet, heading) =>
  [...sheet.document.querySelectorAll("h2")].find((each) => each.textContent === heading)?.parentElement;

test("a sheet with no template shows what its author declared, and nothing of the engine's", async () => {
  const { html, css, warnings } = await built({ "sheet.ts": everything });
  const sheet = await openBuilt({ html });
  await sheet.addRow("gear");
  expect(namesIn(sheet.document.body).join(" ").replaceAll("attr_", "")).toBe(
    "character_name notice act_undo undo_label act_redo redo_label level hp hp_max calling homeland inspired wounded " +
      "notes load roll_check act_rest name weight roll_throw act_halve transfer act_export act_import",
  );
  const element = (name) => sheet.document.querySelector(`[name=attr_${name}]`);
  expect([element("notes").type, element("calling").value, element("inspired").checked]).toEqual([
    "textarea",
    "mage",
    true,
  ]);
  expect(element("homeland").closest("label").textContent).toBe('Home <b> & "away"');
  expect([warnings, await checkSheet({ html, css })]).toEqual([[], []]);
});

test("a derived box that a player ticks goes back", async () => {
  const sheet = await openBuilt({ html: (await built({ "sheet.ts": everything })).html, attrs: { hp: 8 } });
  await sheet.set("wounded", true);
  expect(sheet.document.querySelector("[name=attr_wounded]").checked).toBe(false);
});

test("a template's derived field is read-only, unless an edit to it acts", async () => {
  const { html } = await built({
    "sheet.ts": sheetOf(
      'const feet = s.whole("feet"); s.derived("inches", { feet }, (v) => 12 * v.feet);',
      'const yards = s.derived("yards", { feet }, (v) => v.feet / 3);',
      "s.onEdit(yards, { changes: { feet } }, (_, typed) => ({ feet: 3 * (Number.parseInt(typed, 10) || 0) }));",
    ),
    "sheet.pug": '+field("inches")\n+field("yards")',
  });
  const sheet = await openBuilt({ html });
  await sheet.set("yards", 2);
  const fixed = [...sheet.document.querySelectorAll("[readonly]")].map(({ name, value }) => [name, value]);
  expect(fixed).toEqual([["attr_inches", "72"]]);
});

test("an author's template gets the plain look, which a stylesheet can load and recolour", async () => {
  const files = { "sheet.ts": sheetOf('s.whole("luck"); s.text("secret");'), "sheet.pug": '+labelled("luck")' };
  const plain = await built(files);
  expect(namesIn((await openBuilt({ html: plain.html })).document.querySelector("#orbwright"))).toEqual(["attr_luck"]);
  const own = await built({ ...files, "style/sheet.scss": '@use "orbwright" with ($light: (accent: teal));' });
  expect(own.css).toBe(plain.css.replace("--accent: #14608f", "--accent: teal"));
  expect((await built({ ...files, "style/sheet.css": "p { color: teal; }" })).css).toBe("p { color: teal; }");
});

test("an extension's panels end the Character tab, and its fields join undo and export", async () => {
  const { html, findings, warnings } = await built({ "sheet.ts": houseMagic });
  const sheet = await openBuilt({ html, attrs: { xp: 3 } });
  const trait = await sheet.addRow("traits", { uses: 2 });
  await sheet.addRow("allies", { name: "Wren" });
  const [first, last] = [...sheet.document.querySelector(".ow-tab-character").children].slice(-2);
  expect([namesIn(first), namesIn(last), findings, warnings]).toEqual([
    ["attr_luck", "attr_fortune", "roll_omen", "act_buy_luck"],
    ["attr_name", "attr_loyal"],
    [],
    [],
  ]);
  expect(namesIn(sheet.document.querySelector(`[data-reprowid="${trait.id}" i]`)).at(-1)).toBe("attr_uses");

  await sheet.click("buy_luck");
  await sheet.click("export");
  expect(JSON.parse(sheet.get("transfer"))).toMatchObject({
    luck: "1",
    xp: "1",
    repeating_traits: [{ uses: "2" }],
    repeating_allies: [{ name: "Wren" }],
  });
  await sheet.click("undo");
  expect([sheet.get("luck"), sheet.get("xp")]).toEqual(["0", "3"]);
});

test("what a template places is left out of the panels", async () => {
  const { html } = await built({
    "sheet.ts": houseMagic,
    "parts/house.pug": '+labelled("luck")\n+state("fortune")\n+roll("omen")\n+rows("allies")\n  +field("name")',
  });
  const sheet = await openBuilt({ html });
  const ally = await sheet.addRow("allies");
  expect([namesIn(panelOf(sheet, "House rules")), panelOf(sheet, "Allies")]).toEqual([["act_buy_luck"], undefined]);
  expect(namesIn(sheet.document.querySelector(`[data-reprowid="${ally.id}" i]`))).toEqual(["attr_name", "attr_loyal"]);
});

test.each([
  ["of the first release", readFileSync("test/build/fixtures/templates-1/sheet.pug", "utf8"), ".ow-tab-character"],
  ["with no tabs", '#orbwright\n  div\n    +field("xp")\ninclude parts/card.pug', "#orbwright"],
])("a GM's sheet.pug %s gets the panel too", async (_, template, holder) => {
  const sheet = await openBuilt({ html: (await built({ "sheet.ts": houseMagic, "sheet.pug": template })).html });
  expect(panelOf(sheet, "House rules").parentElement.matches(holder)).toBe(true);
});

test("a house.pug can draw every name that the first release had", async () => {
  const old = readFileSync("test/fixtures/release-1/sheet.html", "utf8").replace(/<script[\s\S]*/, "");
  const MIXINS = { attr: ["field", "area", "labelled", "check", "show", "state"], act: ["action"], roll: ["roll"] };
  const calls = (markup, indent) =>
    [...new Set(markup.match(/(?<= name=")(attr|act|roll)_[^"]+/g))].flatMap((name) => {
      const [kind, ...rest] = name.split("_");
      return MIXINS[kind].map((mixin) => `${indent}+${mixin}("${rest.join("_")}")`);
    });
  const ROWS = /<fieldset class="repeating_(\w+)">([\s\S]*?)<\/fieldset>/g;
  const rows = [...old.matchAll(ROWS)].flatMap(([, name, row]) => [`  +rows("${name}")`, ...calls(row, "    ")]);
  const lines = ['+panel("ui-skills")', '  p!= word("ui-undo")', ...calls(old.replace(ROWS, ""), "  "), ...rows];
  expect(lines.length).toBeGreaterThan(1000);
  expect((await built({ "parts/house.pug": lines.join("\n") })).html).toContain('<textarea name="attr_xp"');
});
