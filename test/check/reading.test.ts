import { describe, expect, test } from "vitest";
import { checkSheet } from "../../src/check/index.ts";
import { action, number, roll, section, template, text, verdicts, worker } from "./sheets.ts";

const fields = `${number("hp")}${section("gear", text("item"))}`;
const listening = (events) => `${fields}${worker(`on(${JSON.stringify(events)}, () => {});`)}`;
const card = template("t", '<p class="sheet-a">{{a}}</p>');
const styled = (css) => ({ html: card, css: `.sheet-rolltemplate-t p { top: 0 }\n${css}` });
const manifest = { html: "a.html", css: "a.css", preview: "a.png", legacy: false };
const listed = (changes) => ({
  html: "<p></p>",
  manifest: { ...manifest, ...changes },
  folder: ["a.html", "a.css", "a.png"],
});
const label = '\n<span data-i18n="hp">HP</span>';
const box = (value, more = "") => `<input type="checkbox" name="attr_b" value="${value}" ${more}>`;

// Each row makes a sheet from a piece: the first piece raises the finding, and its near twin raises none.
const cases = [
  ["worker-load error 2", "a syntax error", worker, "on('sheet:opened', () => {);", "on('sheet:opened', () => {});"],
  ["worker-load error 3", "a throw", worker, "\nconst a = null.b;", "\nconst a = () => null.b;"],
  ...[
    "chnage:hp",
    "changehp",
    "hp",
    "change:hp,",
    "change:hp\nchange:hp",
    "change:hpchange:hp",
    "change:attr_hp",
    "change:change:hp",
  ].map((event) => ["event-name error 2", JSON.stringify(event), listening, event, "Change:HP  sheet:opened \n"]),
  ["event-name error 2", "sheet:open", listening, "sheet:open", "sheet:opened"],
  [
    "event-name error 2",
    "an underscore for a colon",
    listening,
    "change:repeating_gear_item",
    "change:repeating_gear:item",
  ],
  ["event-name error 2", "a field in a removal", listening, "remove:repeating_gear:item", "remove:repeating_gear"],
  [
    "event-name warning 2",
    "a slip that loses nothing",
    listening,
    "add:hp change:hp",
    "change:hp change:_reporder:gear",
  ],
  ["event-name warning 2", "a stray word", listening, "ready", "page:intro mancerfinish:x"],
  [
    "event-name error 2",
    "a name built in a loop",
    (kind) => fields + worker(`for (const n of ["hp"]) on("${kind}:" + n, () => {});`),
    "changed",
    "change",
  ],
  [
    "dead-action warning 1",
    "no listener",
    (events) => action("a") + action("b") + listening(events),
    "clicked:a",
    "clicked:a clicked:b",
  ],
  ["dead-action warning 2", "no button", (more) => more + listening("clicked:a"), "", action("a")],
  [
    "dead-action warning 2",
    "a Charactermancer's button",
    (more) => more + listening("clicked:a"),
    "",
    `<charmancer class="sheet-charmancer-x">${action("a")}${action("b")}</charmancer>`,
  ],
  [
    "dead-action warning 1",
    "a button that $20 watches",
    (code) => `<button type="action" class="tab"></button>${worker(code)}`,
    "",
    '$20(".tab").on("click", () => {});',
  ],
  ["field-name error 1", "no prefix", (name) => `<input type="text" name="${name}">`, "hp", "attr_hp"],
  [
    "field-name error 1",
    "a misspelt prefix on a radio",
    (name) => `<input type="radio" name="${name}" value="1">`,
    "att_tab",
    "tab",
  ],
  ["field-name warning 1", "no name", (more) => `<textarea ${more}></textarea>`, "", "readonly"],
  ["input-type warning 1", "no type", (type) => `<input ${type} name="attr_a">`, "", 'type="TEXT"'],
  ["input-type warning 1", "a colour", (type) => `<input type="${type}" name="attr_a">`, "color", "range"],
  [
    "default-conflict warning 2",
    "two defaults",
    (n) => `${number("a", 'value="1"')}${text("b")}\n${number("a", `value="${n}"`)}`,
    2,
    1,
  ],
  ["default-conflict warning 2", "a copied field", (name) => `${text("eyes")}\n${text(name)}`, "eyes", "hair"],
  [
    "unknown-attribute warning 2",
    "a listener",
    listening,
    "change:hq",
    "change:hp_max change:item change:character_name",
  ],
  ["unknown-attribute warning 2", "a section", listening, "change:repeating_gaer", "change:repeating_gear"],
  ["unknown-attribute warning 1", "a roll", (name) => fields + roll("r", `[[@{${name}}]]`), "hq", "HP|max"],
  [
    "unknown-attribute warning 2",
    "what only a worker stores",
    (key) => worker(`on("change:dex_mod", () => setAttrs({ ${key}: 1 }));`),
    "other",
    '[self.stat + "_mod"]',
  ],
  ["checkbox-value error 1", "a box of 0", box, 0, 1],
  ["checkbox-value error 1", "a box of 0 that clears no pips", (pips) => box(0) + pips, "", box(1) + box(2)],
  ["section-name error 1", "an underscore", (name) => section(name, text("a")), "old_gear", "old-gear"],
  [
    "section-duplicate warning 2",
    "one name twice",
    (name) => `${section("a", text("x"))}\n${section(name, text("y"))}`,
    "A",
    "b",
  ],
  [
    "row-action-name error 1",
    "an underscore",
    (name) => section("s", action(name)) + worker(`on("clicked:repeating_s:${name}", () => {});`),
    "use_it",
    "use-it",
  ],
  ["roll-name warning 2", "two rolls", (dice) => `${roll("a", "[[1d6]]")}\n${roll("a", dice)}`, "[[1d8]]", "[[1d6]]"],
  ["roll-template error 1", "a missing template", (name) => roll("a", `&{template:${name}}`) + card, "u", "t"],
  [
    "roll-template error 2",
    "one that a worker names",
    (start) => worker(`${start} "&{template:u}";`),
    "const a =",
    "//",
  ],
  [
    "roll-template error 2",
    "an open section",
    (end) => roll("a", "&{template:t}") + template("t", `\n{{#a}}\n${end}`),
    "",
    "{{/a}}<!-- {{#b}} -->",
  ],
  [
    "roll-template warning 1",
    "an unknown function",
    (name) => template("t", `{{#${name}() r 1}}{{/${name}() r 1}}`),
    "rollLes",
    "^rollLess",
  ],
  ["css-rejected error 2", "a word", styled, ".medieval { top: 0 }", "/* medieval */ .old { color: transparent }"],
  ["css-rejected error 2", "an escape", styled, 'a::after { content: "\\2605" }', 'a::after { content: "★" }'],
  ["css-rejected warning 2", "a word once rejected", styled, ".description { top: 0 }", ".userscript-a { top: 0 }"],
  ["css-rejected warning 2", "a syntax error", styled, "a { top 0 }", "a { top: 0 }"],
  [
    "chat-css warning 2",
    "a bare class",
    (name) => styled(`.sheet-rolltemplate-t .${name} { top: 0 }`),
    "a",
    "sheet-a .fullcrit",
  ],
  [
    "chat-css warning 2",
    "a rooted selector",
    (root) => styled(`${root}.sheet-rolltemplate-t { top: 0 }`),
    ".charsheet ",
    "",
  ],
  [
    "chat-css warning 2",
    "a variable",
    (root) => styled(`${root} { --a: 0 } .sheet-rolltemplate-t b { top: var(--a) }`),
    ":root",
    ".sheet-rolltemplate-t",
  ],
  [
    "chat-css warning 1",
    "a class styled outside chat",
    (root) => styled(`${root} .sheet-a { top: 0 }`),
    "",
    ".sheet-rolltemplate-t",
  ],
  [
    "chat-css warning 2",
    "an at-rule first",
    (rest) => styled(`@media print { a { top: 0 } } ${rest}`),
    ".sheet-rolltemplate-t i { top: 0 }",
    "",
  ],
  [
    "html-stripped warning 1",
    "a picture",
    (html) => html,
    "<svg><path/><style></style></svg>",
    "<details><summary>a</summary></details>",
  ],
  ["html-stripped warning 1", "a handler", (name) => `<p ${name}="a">`, "onclick", "title"],
  ["html-stripped warning 1", "an emoji", (glyph) => `<p>${glyph}</p>`, "🎲", "●"],
  ["html-stripped warning 1", "a root tag", (html) => html, "<body>", "<!-- <body> --><header>"],
  [
    "html-stripped warning 1",
    "a modern tag in a legacy sheet",
    (legacy) => ({ html: "<section></section>", legacy }),
    true,
    false,
  ],
  ["manifest error null", "no legacy key", (legacy) => listed({ legacy }), undefined, false],
  ["manifest error 3", "a missing file", (css) => listed({ css }), "A.css", "a.css"],
  [
    "manifest error 2",
    "broken JSON",
    (end) => ({ html: "<p>", manifest: `${JSON.stringify(manifest).slice(0, -1)}\n${end}` }),
    ",}",
    "}",
  ],
  ["translation error 2", "a missing key", (key) => ({ html: label, translation: { [key]: "HP" } }), "HP", "hp"],
  [
    "translation error 3",
    "one in a template",
    (key) => ({ html: `\n${template("t", label)}`, translation: { [key]: "HP" } }),
    "x",
    "hp",
  ],
  [
    "translation error 3",
    "one on a Charactermancer page",
    (key) => ({
      html: `\n<charmancer class="sheet-charmancer-start">${label}</charmancer>`,
      translation: { [key]: "HP" },
    }),
    "x",
    "hp",
  ],
  [
    "translation error 1",
    "one in a placeholder, where there is one to show",
    (tag) => ({ html: `<${tag} name="attr_hp" data-i18n-placeholder="hp"></${tag}>`, translation: {} }),
    "textarea",
    "span",
  ],
  [
    "translation error 1",
    "one in a roll",
    (key) => ({ html: roll("a", "^{hp}"), translation: { [key]: "HP" } }),
    "x",
    "hp",
  ],
  [
    "translation warning 2",
    "one in a worker",
    (key) => ({ html: worker('const f = () => getTranslationByKey("hp");'), translation: { [key]: "HP" } }),
    "x",
    "hp",
  ],
  ["translation error 2", "no file", (translation) => ({ html: label, translation }), undefined, '\uFEFF{"hp": "HP"}'],
  [
    "translation error 1",
    "broken JSON",
    (translation) => ({ html: label, translation }),
    "{'hp': 'HP'}",
    '{"hp": "HP"}',
  ],
];

const read = (sheet) => verdicts({ ...(typeof sheet === "string" ? { html: sheet } : sheet), play: false });

describe.each(cases)("%s: %s", (verdict, _, sheetWith, faulty, sound) => {
  test("is raised", async () => expect(await read(sheetWith(faulty))).toEqual([verdict]));
  test("is not raised by its twin", async () => expect(await read(sheetWith(sound))).toEqual([]));
});

test("a worker whose type is not the tag's last attribute is never found", async () => {
  expect(await read('<script type="text/worker" id="a"></script>')).toEqual([
    "worker-load error 1",
    "html-stripped warning 1",
  ]);
});

test("a finding quotes the text, says what the player sees, and suggests the mend", async () => {
  expect(await checkSheet({ html: listening("chnage:hp"), play: false })).toEqual([
    {
      rule: "event-name",
      severity: "error",
      file: "sheet.html",
      line: 2,
      column: 5,
      message: expect.stringMatching(/"chnage:hp" never fires.*left as it was\. Write "change:hp"/),
    },
  ]);
});

test("JSON of any shape is a finding, never a crash", async () => {
  expect(await read({ html: label, translation: "[".repeat(50_000), manifest: "null" })).toEqual([
    "manifest error 1",
    "translation error 1",
  ]);
  expect(await read({ html: label, translation: '{"hp": {"toString": 1}}' })).toEqual(["translation error 2"]);
});

test("a misnamed translation file is named", async () => {
  const [{ message }] = await checkSheet({ html: label, folder: ["translations.json"], play: false });
  expect(message).toContain('"translations.json"');
});

test("repeats are one finding, and errors come first", async () => {
  const html = `<input name="attr_a">\n<input name="attr_d">\n<input name="attr_c">\n${box(0)}`;
  const findings = await checkSheet({ html, play: false });
  expect(findings).toMatchObject([{ rule: "checkbox-value" }, { rule: "input-type", line: 1, repeats: [2, 3] }]);
});

test("a rule can be switched off, and wrong options are refused", async () => {
  expect(await checkSheet({ html: box(0), ignore: ["checkbox-value"] })).toEqual([]);
  await expect(checkSheet({ html: "", ignore: ["checkbox"] })).rejects.toThrow('Did you mean "checkbox-value"');
  await expect(checkSheet({})).rejects.toThrow("needs the text of the sheet");
  await expect(checkSheet({ html: "", seed: 0.5 })).rejects.toThrow("whole number");
});
