// A sheet that has moved in keeps its markup, and the declarations must fit it.
import { expect, test } from "vitest";
import { readMarkup } from "../../../src/roll20/markup/index.ts";
import { openBuilt } from "../../support/editions.ts";
import { built, compiled } from "../../support/project.ts";
import { sheetOf } from "../own-sheets.ts";

const movedIn = (markup, ...lines) => ({
  "sheet.html": markup,
  "worker.js": "",
  "sheet.json": { html: "sheet.html", css: "sheet.css", preview: "a.png", legacy: false },
  "style/sheet.css": "p { color: teal; }\n",
  "sheet.ts": sheetOf(...lines),
});
const markupOf = (html) => html.slice(0, html.indexOf("<script"));
const withoutAdded = (html) => markupOf(html).replace(/\n<input [^>]*\bhidden\b[^>]*>|<span hidden.*?<\/span>/gs, "");
const named = (items) => items.map(({ section, name }) => `${section ?? ""}:${name}`);

const OLD = `<input type="number" name="attr_Strength" value="10">
<input type="text" name="attr_load" readonly><span name="attr_limit"></span>
<button type="action" name="act_rest"></button>
<fieldset class="repeating_Gear"><textarea name="attr_about"/><input type="text" name="attr_weight"></fieldset>
<rolltemplate class="sheet-rolltemplate-card"><div>{{roll}}</div></rolltemplate>
<fieldset class="repeating_gear"><button type="roll" name="roll_throw"></button></fieldset>
`;
const PORTED = [
  'const strength = s.whole("strength", { initial: 10 });',
  's.derived("limit", { strength }, (v) => 5 * v.strength);',
  's.action("rest", { changes: {} }, () => refuse("Not here."));',
  'const gear = s.section("gear"), weight = gear.whole("weight", { warn: false });',
  `gear.roll("throw", macro\`[[1d6 + \${weight}]]\`);`,
  'gear.action("halve", { changes: { weight } }, (v) => ({ weight: v.weight / 2 }));',
  's.derived("load", { all: gear.all(weight) }, (v) => v.all.reduce((a, b) => a + b, 1));',
];

test("old markup gains only what is hidden, in its own fieldsets too, and no second input", async () => {
  const { html, css, warnings, findings } = await built(movedIn(OLD, ...PORTED));
  expect([warnings, findings, css]).toEqual([[], [], "p { color: teal; }\n"]);
  expect(withoutAdded(html).replace(/ value="\[\[.*?"/, "")).toBe(`${OLD}\n`);
  const { controls, buttons } = readMarkup(html);
  const inputs = named(controls.filter(({ type }) => type !== "display"));
  expect(inputs.filter((name) => /strength$|load|limit|weight/i.test(name)).sort()).toEqual([
    ":Strength",
    ":limit",
    ":load",
    "gear:weight",
    "gear:weight_in_chat",
  ]);
  expect(named(buttons)).toEqual([":rest", "gear:halve", "gear:throw"]);

  const sheet = await openBuilt({ html, dice: [2] });
  expect([sheet.get("load"), sheet.get("limit")]).toEqual(["1", "50"]);
  const row = await sheet.addRow("gear", { weight: 8 });
  await row.click("halve");
  await row.click("throw");
  expect([sheet.get("load"), sheet.chat[0].text]).toEqual(["5", "6"]);
});

test.each([
  [
    '<input type="text" name="attr_x" value="10">',
    'whole("x", { max: 5 })',
    'starts as "10" here, but as "0"',
    'whole("x", { max: 10, initial: 10 })',
  ],
  ['<input type="text" name="attr_x">', 'whole("x", { initial: 3 })', 'starts as "" here, but as "3"', 'whole("x")'],
  ['<input type="text" name="attr_x" value="1d6">', 'whole("x")', 'starts as "1d6"', 'text("x", { initial: "1d6" })'],
  [
    '<input type="checkbox" name="attr_x" checked>',
    'flag("x")',
    'stores "on" here, but is ticked as "1"',
    'flag("x", { on: "on", initial: true })',
  ],
  [
    '<input type="checkbox" name="attr_x" value="1" checked>',
    'flag("x")',
    'starts as "1"',
    'flag("x", { initial: true })',
  ],
  [
    '<select name="attr_x"><option>a<option selected>b</select>',
    'choice("x", ["a"])',
    'can be "b" here, but cannot',
    'choice("x", ["a", "b"], { initial: "b" })',
  ],
  [
    '<select name="attr_x"><option>a</select>',
    'choice("x", ["a", "b"])',
    'cannot be "b" here, but can',
    'choice("x", ["a"])',
  ],
  [
    '<input type="radio" name="attr_x" value="a">',
    'choice("x", ["a"])',
    'starts as ""',
    'choice("x", ["a", ""], { initial: "" })',
  ],
  [
    '<input type="text" name="attr_x" value="1d6">',
    'formula("x")',
    'starts as "1d6"',
    'formula("x", { initial: "1d6" })',
  ],
  [
    '<input type="checkbox" name="attr_x" value="1"><input type="checkbox" name="attr_x">',
    'flag("x", { on: "on" })',
    'stores "1" here, but is ticked as "on"',
    'choice("x", ["1", "on", "0"], { initial: "0" })',
  ],
  [
    '<input type="radio" name="attr_x" value="4">',
    'whole("x", { min: 0, max: 3 })',
    'can be "4"',
    'whole("x", { min: 0, max: 4 })',
  ],
])("%s disagrees with %s", async (markup, declared, difference, fitting) => {
  const error = await compiled(movedIn(`<p>\n${markup}`, `s.${declared};`)).catch((thrown) => thrown);
  expect(error.message).toContain(`sheet.html:2: "x" ${difference}`);
  expect(error.message.split(/sheet\.ts:3\. This declaration would fit: /)[1]).toBe(fitting);
});

test("each disagreement names its own declaration, though its name is put together or used twice", async () => {
  const markup = `<input name="attr_size" value="3">
<fieldset class="repeating_gear"><input name="attr_size" value="1"></fieldset>
<input name="attr_wit_base" value="2">`;
  const declared = [
    's.whole("size", { initial: 3 });',
    's.section("gear").whole("size");',
    'for (const stat of ["wit"]) s.whole(stat + "_base");',
  ];
  const { message } = await compiled(movedIn(markup, ...declared)).catch((thrown) => thrown);
  expect(message.match(/sheet\.\w+:\d/g)).toEqual(["sheet.html:3", "sheet.ts:5", "sheet.html:2", "sheet.ts:4"]);
});

test("what agrees in meaning builds: a blank and 0, a number's spelling, a tick's value, a mirror", async () => {
  const markup = `<input type="number" name="attr_a"><input type="text" name="attr_b" value="+2">
<input type="checkbox" name="attr_c" value="on" checked><input type="checkbox" name="attr_d" value="2">
<input type="text" name="attr_e"><input type="text" name="attr_e" disabled>
<input type="radio" name="attr_f" value="a"><select name="attr_g"><option>a<option selected>b</select>`;
  const declared = [
    's.whole("a"); s.decimal("b", { initial: 2 }); s.flag("c", { on: "on", initial: true }); s.whole("d"); s.text("e");',
    's.choice("f", ["a", ""], { initial: "" }); s.choice("g", ["b", "a"]);',
  ];
  expect((await compiled(movedIn(markup, ...declared))).warnings).toEqual([]);
});

test.each([
  [
    '<input type="text" name="attr_x" value="@{a} + @{b}" disabled>',
    's.whole("x");',
    /html:1: "x" .* auto-calc .*sheet\.ts:3 .*derived\("x", \{ a, b \}/,
  ],
  [
    '<input type="text" name="attr_x" value="@{a}" disabled>',
    's.derived("x", {}, () => 1);',
    /html:1: "x" .* auto-calc .*readonly/,
  ],
  [
    '<input type="checkbox" name="attr_x">',
    's.derived("x", {}, () => true);',
    /html:1: "x" stores "on" .* fit: derived\("x", uses, fn, \{ on: "on" \}\)/,
  ],
  [
    '<input type="number" name="attr_Notice">',
    's.whole("x");',
    /html:1: The engine keeps .* "notice".*names: \{ "notice": /,
  ],
])("%s fails the build", async (markup, declared, message) => {
  await expect(compiled(movedIn(markup, declared))).rejects.toThrow(message);
});

test("a declared roll replaces its old button's macro, and says so", async () => {
  const markup = "<p>\n<button type='roll' value='[[1d4]]' name='roll_x'>Go</button>";
  const { html, warnings } = await compiled(movedIn(markup, 's.roll("x", macro`[[1d6]]`);'));
  expect(readMarkup(html).buttons.map(({ value }) => value)).toEqual(["[[1d6]]"]);
  expect(warnings).toEqual([
    expect.stringMatching(/sheet\.html:2: The roll "x" sends the macro that .*sheet\.ts:3 declares/),
  ]);
});

test("a declared roll's button finds its inputs in its own fieldset, and an old entity moves nothing", async () => {
  const first = '<fieldset class="repeating_gear"><input name="attr_weight"></fieldset>';
  const buttons = '<button type="roll" value="?{a|b&#44 c&amp;}"/><button type="roll" name="roll_throw"/>';
  const markup = `${first}<fieldset class="repeating_gear">${buttons}</fieldset><p>End</p>`;
  const { html } = await compiled(movedIn(markup, ...PORTED.slice(3, 5)));
  expect(withoutAdded(html).replace(/ value="\[\[.*?"/, "")).toBe(`${markup}\n`);
  expect(html.match(/<fieldset.*?<\/fieldset>/gs).map((rows) => rows.includes("attr_weight_in_chat"))).toEqual([
    false,
    true,
  ]);
});

test("the engine's renamed fields and buttons are drawn, and leave the old names to the sheet", async () => {
  const names = { notice: "status", undo: "back", undo_label: "last", transfer: "box", export: "save" };
  const files = {
    ...movedIn('<input name="attr_notice"><input name="attr_undo_label">'),
    "sheet.pug": "include sheet.html\n+status\n+transfer",
    "sheet.ts": sheetOf("s.use(undo(), transfer());").replace(/\);\n$/, `, ${JSON.stringify({ names })});`),
    "worker.js": "var old;",
  };
  const sheet = await openBuilt({ html: (await compiled(files)).html, attrs: { notice: "Mine" } });
  for (const button of ["save", "back"]) await sheet.click(button);
  const shown = (selector) => sheet.document.querySelector(selector);
  expect([shown(".ow-notice").textContent, shown(".ow-transfer").value, sheet.get("notice")]).toEqual([
    "There is nothing to undo.",
    expect.stringContaining('"format":1'),
    "Mine",
  ]);
});

test("a drop fills the old target, and the engine's fields stay out of a section that is never closed", async () => {
  const markup = '<div class="compendium-drop-target"></div><fieldset class="repeating_gear"><input name="attr_name">';
  const declared = 'const got = s.text("got"); s.onDrop({ changes: { got } }, (_, { name }) => ({ got: name }));';
  const { html } = await compiled(movedIn(markup, declared));
  expect([withoutAdded(html).trim(), [...readMarkup(html).sections.get("gear").fields.keys()]]).toEqual([
    markup,
    ["name"],
  ]);
  const sheet = await openBuilt({ html });
  await sheet.drop({ name: "Rope" });
  expect(sheet.get("got")).toBe("Rope");
});

test.each([
  ["whispered", "", ["Not here."]],
  ["shown", '<span name="attr_notice"></span>', []],
])("a refusal is %s", async (_, line, whispers) => {
  const sheet = await openBuilt({ html: (await compiled(movedIn(OLD + line, ...PORTED))).html });
  await sheet.click("rest");
  expect(sheet.chat.map(({ text }) => text)).toEqual(whispers);
});

test("a legacy, translated sheet gains the engine's words and the mixins' rules, and its translations stay", async () => {
  const files = {
    ...movedIn(
      '<p data-i18n="tired"></p>',
      's.use(undo(), transfer()); s.whole("luck", { min: 0, max: 3 });',
      's.action("run", { changes: {} }, () => refuse(word("tired")));',
    ),
    "sheet.pug": 'include sheet.html\n+status\n+dots("luck")\n+action("run")\n+transfer',
    "worker.js": "var old;",
    "sheet.json": { html: "sheet.html", css: "sheet.css", preview: "a.png", legacy: true },
    "translation.json": { tired: "Too tired.", unsaid: "Never said.", "ui-undo": "Oops" },
    "translations/de.json": { tired: "Zu müde." },
  };
  const { html, css, translation, otherTranslations, findings } = await built(files);
  expect(Object.entries(translation).slice(0, 3)).toEqual(Object.entries(files["translation.json"]));
  expect([translation["ui-redo"], translation["undo-nothing"]]).toEqual(["Redo", "There is nothing to undo."]);
  expect([findings, otherTranslations.size, html.includes("Never said"), markupOf(html).includes("orbwright")]).toEqual(
    [[], 0, false, false],
  );
  expect([
    css.includes(".charsheet .sheet-ow-marks {"),
    css.includes(".sheet-ow-step >"),
    css.includes(".ow-"),
  ]).toEqual([true, true, false]);

  const sheet = await openBuilt({ html, translation: { ...translation, ...files["translations/de.json"] } });
  await sheet.click("run");
  expect(sheet.get("notice")).toBe("Zu müde.");
});

test("a finding or a disagreement in included HTML is at that file's own line", async () => {
  const files = { "sheet.ts": sheetOf('s.whole("x");'), "sheet.pug": "p\ndiv\n  include parts/old.html" };
  const box = '<p>\r\n😀\r\n  <input type="checkbox" name="attr_a" value="0">';
  await expect(built({ ...files, "parts/old.html": box })).rejects.toThrow(/^\S*old\.html:3: /);
  // A sheet that was made here built with two defaults in earlier releases.
  const { warnings } = await compiled({ ...files, "parts/old.html": '\n<input type="text" name="attr_x" value="2">' });
  expect(warnings).toEqual([expect.stringMatching(/old\.html:2: "x" starts as "2" here/)]);
});
