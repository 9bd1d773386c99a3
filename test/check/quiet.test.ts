import { expect, test } from "vitest";
import { checkSheet } from "../../src/check/index.ts";
import { action, formula, number, output, roll, section, select, template, text, verdicts, worker } from "./sheets.ts";

const pip = (value) => `<input type="checkbox" name="attr_pips" value="${value}">`;
const needsPayload = worker('on("clicked:hit", (event) => setAttrs({ sum: event.originalRollId.length }));');
const card = roll("r", "&{template:default} {{Next=[Strike](~selected|hit||abc)}}");
const seeded = section("kit", number("n") + text("kind", "readonly")).concat(
  worker(
    'on("change:repeating_kit:n", () => getAttrs(["repeating_kit_kind"], (v) => v.repeating_kit_kind[0].trim()));',
  ),
);

test.each([
  ["a hidden button that only a card calls", card + action("hit", "hidden") + output("sum") + needsPayload],
  [
    "one that the CSS hides",
    { html: card + action("hit", 'class="aside"') + output("sum") + needsPayload, css: ".aside { display: none }" },
  ],
  ["one in a hidden wrapper", `${card}<div hidden>${action("hit")}</div>${output("sum")}${needsPayload}`],
  [
    "a button that a roll button calls",
    roll("r", "%{selected|hit}") + action("hit", "hidden") + worker('on("clicked:hit", () => {});'),
  ],
  [
    "a button that a hidden twin serves",
    action("hit") + action("hit-action", "hidden") + worker('on("clicked:hit-action", () => {});'),
  ],
  [
    "a loop that registers spare listeners",
    action("a1") + worker('for (const n of [1, 2]) on("clicked:a" + n, () => {});'),
  ],
  [
    "a list that counts past its last button",
    action("b1") + action("b2") + worker('on("clicked:b1 clicked:b2 clicked:b3", () => {});'),
  ],
  [
    "an import field that is given a word",
    text("a") + worker('on("change:a", (event) => JSON.parse(/^S/.test(event.newValue) ? event.newValue : 0));'),
  ],
  ["a 0 that clears pips", pip(0) + pip(1) + pip(2)],
  [
    "Roll20's dark colours",
    { html: template("t", ""), css: ".sheet-rolltemplate-t { color: var(--dark-primarytext) }" },
  ],
  [
    "an exception in a section with no Add button",
    { html: seeded, css: '.repcontrol[data-groupname="repeating_kit"] { display: none }' },
  ],
  [
    "one whose wrapper hides the button",
    { html: `<div class="fixed">${seeded}</div>`, css: ".fixed .repcontrol_add { display: none }" },
  ],
  [
    "an exception that needs an absent name to be left out",
    number("a") +
      worker(
        'on("change:a", () => getAttrs(["note"], (v) => v.note.trim())); self.keep = (out) => { out.note = ""; };',
      ),
  ],
  ["a section shown twice", `<h3>Kit</h3>${section("kit", text("item"))}<h3>Kit</h3>${section("kit", text("item"))}`],
  [
    "a section shown and edited apart",
    section("kit", '<span name="attr_item"></span>') + section("kit", text("item") + text("note")),
  ],
  [
    "a formula that the worker passes on",
    number("a") +
      formula("b", "@{a}*2") +
      output("c") +
      worker('on("change:a", () => getAttrs(["b"], (v) => setAttrs({ c: "[[" + v.b + "]]" })));'),
  ],
  ["a value stored for macros", number("a") + worker('on("change:a", () => setAttrs({ for_macros: 1 }));')],
  ["a number that is left blank, or that nothing says may be negative", number("harm") + roll("r", "[[1d6-@{harm}]]")],
  [
    "a field that counts only under one choice, or when it is the larger",
    number("a") +
      number("b") +
      select("use", { Neither: "", First: "a", Last: "none" }) +
      output("sum") +
      worker(
        'on("change:a change:b change:use", () => getAttrs(["a", "b", "use"], (v) => setAttrs({ sum: Math.max(9, +v.b) + (v.use === "a" ? +v.a : 0) })));',
      ),
  ],
  [
    "a summary that is written as its editor is folded away",
    {
      html: `<input type="checkbox" class="fold" name="attr_done" value="1">${text("name")}${text("line", "readonly")}${worker('on("change:done", () => getAttrs(["done", "name"], (v) => v.done === "1" && setAttrs({ line: v.name + "!" })));')}`,
      css: ".fold:checked ~ input { display: none }",
    },
  ],
  ["a remark after a roll", roll("r", "[[1d100 vs 40]]")],
  [
    "one whose sibling hides the button",
    { html: `<b class="own-add"></b>${seeded}`, css: ".own-add ~ .repcontrol > .repcontrol_add { display: none }" },
  ],
  [
    "a row's id in another case",
    action("go") +
      output("sum") +
      worker(
        'on("clicked:go", () => setAttrs({ sum: "-Mab" })); on("sheet:opened", () => getAttrs(["sum"], (v) => setAttrs({ sum: v.sum.toLowerCase() })));',
      ),
  ],
  [
    "a selector whose twin reaches chat",
    { html: template("t", ""), css: ".charsheet .sheet-rolltemplate-t .a, .sheet-rolltemplate-t .sheet-a { top: 0 }" },
  ],
  [
    "one field under two labels, on two tabs",
    `<b>Home town</b>${text("home")}${[..."abc"].map((name) => number(name)).join("")}<b>Origin</b>${text("home")}`,
  ],
  [
    "an old choice in a migration",
    select("era", { Old: "old" }) +
      worker('self.f = () => getAttrs(["era"], (v) => v.era === "past" && setAttrs({ era: "old" }));'),
  ],
  ["assignments that are meant", worker("self.f = (a, b) => { while (a = b.next) if (a = b.find(1)) return a; };")],
  [
    "outcomes for the extremes alone",
    roll("r", "&{template:t} {{a=[[1d20]]}}") +
      template("t", "{{a}}{{#rollLess() a 3}}Woe{{/rollLess() a 3}}{{#rollGreater() a 18}}Joy{{/rollGreater() a 18}}"),
  ],
  [
    "a fraction that is rounded on purpose",
    number("a", 'value="0" step="0.5"') +
      output("b") +
      worker('on("change:a", (event) => setAttrs({ b: Math.floor(event.newValue) || 0 }));'),
  ],
  [
    "a switch that is clicked twice",
    action("go") + output("b") + worker('on("clicked:go", () => getAttrs(["b"], (v) => setAttrs({ b: 1 - v.b })));'),
  ],
])("%s is no finding", async (_, sheet) => expect(await verdicts(sheet)).toEqual([]));

test("the same exception is a finding where a player can add the row", async () => {
  const css = '.repcontrol[data-groupname="repeating_other"] { display: none }';
  expect(await verdicts({ html: seeded, css })).toEqual(["play-exception error 2"]);
});

test("rejected CSS is one warning on a modern sheet with no cards, and errors on a legacy one", async () => {
  const sheet = { html: "<p></p>", css: ".parent { top: 0 }\n.window { top: 0 }" };
  expect(await verdicts(sheet)).toEqual(["css-rejected warning 1"]);
  expect(await verdicts({ ...sheet, legacy: true })).toEqual(["css-rejected error 1", "css-rejected error 2"]);
});

test("one cause is one finding, which keeps each place's own message", async () => {
  const findings = await checkSheet({ html: `${action("mark-a")}\n  ${action("mark-b")}` });
  expect(findings).toMatchObject([
    { line: 1, repeats: [2], others: [{ line: 2, column: 3, message: expect.stringContaining("act_mark-b") }] },
  ]);
});

test("thousands of missing keys are all reported, though only the first get a suggestion", async () => {
  const words = Array.from({ length: 3000 }, (_, n) => n.toString(26).replace(/\d/g, (digit) => "qrstuvwxyz"[digit]));
  const html = words.map((word) => `<b data-i18n="label-${word}"></b>`).join("\n");
  const translation = Object.fromEntries(words.map((word) => [`labels-${word}`, "x"]));
  const findings = await checkSheet({ html, translation, play: false });
  expect(findings).toHaveLength(3000);
  expect(findings[0].message).toContain('Did you mean "labels-q"');
});
