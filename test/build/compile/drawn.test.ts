// What the mixins draw, and what the build draws where no template does.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { checkSheet } from "../../../src/check/index.ts";
import { readMarkup } from "../../../src/roll20/markup/index.ts";
import { openBuilt } from "../../support/editions.ts";
import { built, compiled } from "../../support/project.ts";
import { everything, houseMagic, marked, sheetOf } from "../own-sheets.ts";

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
  const sheet = await openBuilt({ html: (await compiled({ "sheet.ts": everything })).html, attrs: { hp: 8 } });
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
  const { html } = await compiled({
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
  const sheet = await openBuilt({ html: (await compiled({ "sheet.ts": houseMagic, "sheet.pug": template })).html });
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

test("a renamed Redo is drawn, and a key that is put together shows its word", async () => {
  const { html } = await compiled({
    "sheet.ts": sheetOf(
      's.use(undo({ redo: "again" })); const mood = s.choice("mood", ["calm", "wild"]);',
      's.action("rage", { changes: { mood } }, () => ({ mood: "wild" }));',
      's.derived("own", { mood }, (v) => word(["ui", v.mood].join("-")));',
      's.derived("ours", { mood }, (v) => word("ui-" + (v.mood === "calm" ? "character" : "extension")));',
    ),
    "lang/en.json": { "ui-calm": "At peace", "ui-wild": "Raging" },
  });
  const sheet = await openBuilt({ html });
  for (const button of ["rage", "undo", "again"]) await sheet.click(button);
  expect([sheet.get("own"), sheet.get("ours")]).toEqual(["Raging", "House rules"]);
  expect(namesIn(sheet.document.querySelector(".ow-bar")).filter((name) => name.startsWith("act_"))).toEqual([
    "act_undo",
    "act_again",
  ]);
});

test("mixins ignore case, take pug's forms of attribute, and leave every name free for a template's own", async () => {
  const template = `- const drawField = 1, macro = 2
+field("LEVEL")&attributes({ class: ["a", { b: true, c: false }], style: { order: drawField }, size: macro })
+action("Rest")
+rows("Gear")
  +roll("THROW")`;
  const { html } = await compiled({ "sheet.ts": everything, "sheet.pug": template });
  expect(html).toContain(
    '<input class="ow-number a b" type="text" name="attr_level" value="1" aria-label="Level" style="order:1;" size="2">' +
      '<button type="action" name="act_rest">Rest</button><fieldset class="repeating_gear"><button type="roll" name="roll_throw"',
  );
});

test("each fieldset of a section holds the inputs that its own buttons name", async () => {
  const { html } = await compiled({
    "sheet.ts": sheetOf(
      'const gear = s.section("gear"), die = gear.whole("die", { initial: 6 }); gear.text("name"); gear.text("unseen");',
      `gear.roll("throw", macro\`[[1d\${die}]]\`); gear.roll("use", { changes: { die } }, () => refuse("Worn."));`,
    ),
    "sheet.pug": `+rows("gear")
  +roll("throw")
  +roll("use")
  button(type="roll" value="@{Name} @{selected|unseen}")
+rows("gear")
  +field("name")
  +field("die")
  +roll("use")`,
  });
  const rows = html.match(/<fieldset.*?<\/fieldset>/gs).map((fieldset) => readMarkup(fieldset).sections.get("gear"));
  for (const { fields, buttons } of rows) {
    const called = [...buttons.values()].flatMap(({ value }) => value.match(/(?<=@\{)[\w-]+(?=\})/g) ?? []);
    expect(called.length).toBeGreaterThan(0);
    expect(called.filter((name) => name !== "character_id" && !fields.has(name))).toEqual([]);
  }
  expect(rows.map(({ fields }) => [fields.has("name"), fields.has("unseen")])).toEqual([
    [true, false],
    [true, true],
  ]);

  const sheet = await openBuilt({ html, dice: [3], quirks: { hiddenDefaultsAreBlank: true } });
  const row = await sheet.addRow("gear");
  for (const button of ["throw", "use"]) await row.click(button);
  expect([sheet.chat[0].text, sheet.get("notice")]).toEqual(["3", "Worn."]);
});

/** Each input as its type's first letter and its value, with a star if it is ticked. */
const inputsOf = (html, name) =>
  readMarkup(html)
    .controls.filter((each) => each.name === name)
    .map(({ type, value, checked }) => `${type[0]}${value}${checked ? "*" : ""}`)
    .join(" ");

test("a field gets an input for each value, and checkboxes where it is drawn again", async () => {
  const { html, css, warnings, findings } = await built(marked);
  expect([...warnings, ...findings]).toEqual([]);
  expect(["stress", "wits", "calm", "mood", "load", "tab", "progress"].map((name) => inputsOf(html, name))).toEqual([
    "r0 r1 r2* r3 r4 r5 r6 r7 r8 r9 c1 c2* c3 c4 c5 c6 c7 c8 c9",
    "r1* r2 r3 r4 r5",
    "r0 r1 r2* r3",
    "r-1 r0* r1",
    "rlight rnormal* rheavy",
    "rhero* rprojects chero* cprojects",
    "r0* r1 r2 r3 r4 r5 r6",
  ]);
  expect(css).toContain("#orbwright .ow-marks .ow-clock-6 > :nth-child(6)");
});

test.each([
  ['+dots("any")', 'An input for each value of "any" needs a range. Give it a "min" and a "max", at most 100 apart.'],
  ['+clock("notes")', 'An input for each value of "notes" needs a range. Give the mixin its highest value too'],
  ['+dots("few", 4)', '"few" goes up to 3, and not to 4.'],
  ['+track("mood")', '"mood" can be below 0, which +track cannot show. Use +radios.'],
  ['+page("tab", "c")', '"tab" has no option "c". It has: a, b.'],
])("%s fails the build", async (call, cause) => {
  const declared = sheetOf(
    's.whole("any", { min: 0 }); s.whole("few", { min: 0, max: 3 }); s.whole("mood", { min: -1, max: 1 });',
    's.text("notes"); s.choice("tab", ["a", "b"]);',
  );
  await expect(compiled({ "sheet.ts": declared, "sheet.pug": `p\n${call}` })).rejects.toThrow(`sheet.pug:2: ${cause}`);
});

test("pages need no tabs, where an action turns them or a flag shows one", async () => {
  const { html, warnings } = await compiled({
    "sheet.ts": sheetOf(
      'const tab = s.choice("tab", ["a", "b", "c"]); s.flag("more", { on: "on" });',
      's.action("on", { changes: { tab } }, () => ({ tab: "b" }));',
    ),
    "sheet.pug": '+action("on")\n+page("tab", "b")\n+page("more", true)',
  });
  const sheet = await openBuilt({ html });
  const before = sheet.get("tab");
  await sheet.click("on");
  expect([warnings, before, sheet.document.querySelector(".ow-page-switch").checked]).toEqual([[], "a", true]);
  expect(inputsOf(html, "more")).toBe("con");
});

test("with no engine, the mixin is given the values", async () => {
  const template = '+dots("a", 2)\n+clock("b", 2)(value=1)\n+tabs("c", ["x", "y"])\n+page("c", "x")';
  const { html, findings } = await built({ "worker.ts": "", "sheet.pug": template });
  expect([findings, ...["a", "b", "c"].map((name) => inputsOf(html, name))]).toEqual([
    [],
    "r0* r1 r2",
    "r0 r1* r2",
    "rx* ry cx",
  ]);
});
