import { expect, test } from "vitest";
import { defaultOf, readMarkup } from "../../src/roll20/markup/index.ts";

const defaultIn = (html, rules = {}) => defaultOf(readMarkup(html).top.fields.get("x"), rules);

test("scripts, templates and controls keep their lines, whatever ends a line", () => {
  const markup = readMarkup(
    [
      '\uFEFF<script type="text/worker">',
      "one();",
      '</script><rolltemplate\nclass="sheet-rolltemplate-hit">{{name}}',
      '</rolltemplate><fieldset class="wide repeating_Gear">',
      '<input name="attr_Item"><button type="roll" name="roll_use" value="[[1]]"></button></fieldset>',
    ].join("\r\n"),
  );
  expect(markup.scripts).toEqual([{ name: "", source: "\none();\n", line: 1, column: 28 }]);
  expect(markup.templates).toMatchObject([{ name: "hit", source: "{{name}}\n", line: 4 }]);
  expect(markup.fieldsets).toEqual([{ name: "Gear", line: 5, column: 16 }]);
  expect(markup.controls).toMatchObject([{ name: "Item", section: "gear", type: "text", line: 6 }]);
  expect(markup.sections.get("gear").buttons.get("roll_use")).toMatchObject({ value: "[[1]]", line: 6 });
});

test("a script is found by pattern: its type comes last, and the first closing tag ends it", () => {
  const sources = (html) => readMarkup(html).scripts.map(({ source }) => source);
  expect(sources('<script id="x" type="text/worker">a</script>')).toEqual(["a"]);
  expect(sources('<script type="text/worker" id="x">a</script><script>b</script>')).toEqual([]);
  expect(sources('<script type="text/worker">say("</script>")</script>')).toEqual(['say("']);
});

test("a template is found only with double quotes and that one class", () => {
  const html = `<rolltemplate class='sheet-rolltemplate-a'></rolltemplate><rolltemplate class="sheet-rolltemplate-b c"></rolltemplate>`;
  expect(readMarkup(html).templates).toEqual([]);
});

test("a self-closed tag swallows nothing, and sloppy attributes are read", () => {
  const html = `<textarea name="attr_a"/><select name='attr_b'/><input type="text"name="attr_c" name="attr_d"/><span title="a/>b" name="attr_e"/>`;
  expect([...readMarkup(html).top.fields.keys()]).toEqual(["a", "b", "c", "e"]);
});

test("a Charactermancer page is no part of the form", () => {
  const markup = readMarkup('<charmancer class="sheet-charmancer-intro"><input name="attr_x"></charmancer>');
  expect(markup.controls).toEqual([]);
  expect(markup.mancerPages).toMatchObject([{ name: "intro" }]);
});

test.each([
  ['<input name="attr_x">', ""],
  ['<input type="number" name="attr_x" value="3">', "3"],
  ['<textarea name="attr_x">words</textarea>', "words"],
  ['<input type="checkbox" name="attr_x" value="1">', "0"],
  ['<input type="checkbox" name="attr_x" checked>', "on"],
  ['<input type="radio" name="attr_x" value="1"><input type="radio" name="attr_x" value="2" checked>', "2"],
  ['<input type="radio" name="attr_x" value="1">', ""],
  ['<select name="attr_x"><option> one </option><option>two</option></select>', "one"],
  ['<select name="attr_x"><option>one</option><option value="2" selected>two</option></select>', "2"],
  ['<input type="hidden" name="attr_x"><input name="attr_X" value="1"><input name="attr_x" value="2">', "1"],
  ['<span name="attr_x">5</span>', undefined],
])("the default of %s is %j", (html, expected) => {
  expect(defaultIn(html)).toBe(expected);
});

test("each undocumented default can be read the other way", () => {
  expect(defaultIn('<input name="attr_x" value="1"><input name="attr_x" value="2">', { lastDefaultWins: true })).toBe(
    "2",
  );
  expect(defaultIn('<input type="radio" name="attr_x" value="1">', { firstRadioIsDefault: true })).toBe("1");
  expect(defaultIn('<select name="attr_x"><option>1</option></select>', { firstOptionIsDefault: false })).toBe("");
  expect(defaultIn('<input type="hidden" name="attr_x" value="1">', { hiddenDefaultsAreBlank: true })).toBe("");
});

test("the same text is parsed once", () => {
  expect(readMarkup("<p>again</p>")).toBe(readMarkup("<p>again</p>"));
});
