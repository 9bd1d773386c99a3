import fc from "fast-check";
import { parseFragment } from "parse5";
import { describe, expect, test } from "vitest";
import { elementsIn } from "../../../src/roll20/markup/index.ts";
import { say, table } from "./table.ts";

const card = async (source, fields, { computed, ...world } = {}) =>
  (await table({ ...world, templates: { t: source } }).send(`&{template:t} ${fields}`, computed))[0];

test("the default template lists every field under its name", async () => {
  expect(await say("/w gm &{template:default} {{name=Axe}} {{Hit=[[1d6]]}} {{Note=a=b}}", { dice: [3] })).toMatchObject(
    {
      html: expect.stringMatching(/^<div class="sheet-rolltemplate-default"><table><caption>Axe</),
      text: "Axe Hit 3 Note a=b",
      whisper: "gm",
      rolls: [{ key: "Hit", total: 3 }],
    },
  );
});

test.each([
  ["{{a}}|{{{a}}}|{{missing}}|{{constructor}}", "x|x||"],
  ["{{#a}}y{{/a}}{{#empty}}n{{/empty}}{{#zero}}y{{/zero}}", "yy"],
  ["{{^a}}n{{/a}}{{^empty}}y{{/empty}}{{^missing}}y{{/missing}}", "yy"],
  ["{{#^missing}}n{{/^missing}}", ""],
  ["{{#allprops() r zero empty}}{{key}}:{{value}};{{/allprops() r zero empty}}", "a:x;"],
])("%s shows %j", async (source, text) => {
  expect((await card(source, "{{a=x}} {{empty=}} {{zero=[[0]]}} {{r=[[1d6]]}}")).text).toBe(text);
});

test.each([
  ["rollWasCrit() r", true],
  ["rollWasFumble() r", false],
  ["rollTotal() r 6", true],
  ["rollTotal() r 5", false],
  ["rollTotal() r six", true],
  ["rollTotal() low -2", true],
  ["rollTotal() word 6", false],
  ["rollTotal() missing 0", false],
  ["rollGreater() r 5.5", true],
  ["rollGreater() r 6", false],
  ["rollLess() r 6", false],
  ["rollLess() low r", true],
  ["rollBetween() r 6 7", true],
  ["rollBetween() r low 6", true],
  ["rollBetween() r 1 5", false],
  ["rollTotal() computed::r 9", true],
])("%s is %s", async (call, holds) => {
  const source = `{{#${call}}}yes{{/${call}}}{{#^${call}}}no{{/^${call}}}`;
  const fields = "{{r=[[1d6]]}} {{six=[[6]]}} {{low=[[-2]]}} {{word=6}}";
  expect((await card(source, fields, { dice: [6], computed: { r: 9 } })).text).toBe(holds ? "yes" : "no");
});

test("keys mind their case and the last duplicate wins, unless quirks say otherwise", async () => {
  const fields = "{{a=1}} {{a=2}} {{B=3}}";
  expect((await card("{{a}}{{b}}", fields)).text).toBe("2");
  const quirks = { duplicateField: "first", templateKeysIgnoreCase: true };
  expect((await card("{{a}}{{b}}", fields, { quirks })).text).toBe("13");
});

test("classes gain the prefix, but for Roll20's own", async () => {
  const { html } = await card('<p class="a sheet-b fullcrit c-{{k}}">x</p>', "{{k=red}}");
  expect(html).toBe('<div class="sheet-rolltemplate-t"><p class="sheet-a sheet-b fullcrit sheet-c-red">x</p></div>');
});

test("data-i18n works in a template, and ^{key} only in the command", async () => {
  const source = '<b data-i18n="hit" data-i18n-vars="{{who}}">x</b> <i data-i18n="gone">y</i> ^{hit} {{a}}';
  const { text } = await card(source, "{{who=Bo}} {{a=^{ok}}}", { words: { hit: "Hit {{0}}", ok: "OK" } });
  expect(text).toBe("Hit Bo [gone] ^{hit} OK");
});

test("a missing or unclosed template is an error", async () => {
  await expect(say("&{template:nope} {{a=1}}")).rejects.toThrow('no roll template "nope"');
  await expect(card("{{#a}}", "")).rejects.toThrow('"t" is broken: Unclosed section "a"');
});

describe("a worker's roll", () => {
  test("reports each field that holds a roll, even in a hidden message", async () => {
    const pending = await table({ dice: [2, 5, 1] }).begin("!{{r=[[2d6+1d4]]}} {{word=x}} {{ask=[[0[?{Name|Bo}]]]}}");
    const rolls = [
      { dice: 2, sides: 6, results: [2, 5] },
      { dice: 1, sides: 4, results: [1] },
    ];
    expect(pending.results).toEqual({
      r: { result: 8, dice: [2, 5, 1], expression: "2d6+1d4", rolls },
      ask: { result: 0, dice: [], expression: "0[Bo]", rolls: [] },
    });
    expect(pending.finish()).toEqual([]);
  });

  test("computed values stand beside the originals, and only for fields that hold a roll", async () => {
    const source = "{{r}} {{computed::r}} {{computed::z}} ({{computed::word}}{{computed::added}})";
    const computed = { r: "<b>", z: 0, word: 1, added: 1 };
    const { text, html } = await card(source, "{{r=[[4]]}} {{z=[[1]]}} {{word=x}}", { computed });
    expect(text).toBe("4 <b> 0 ()");
    expect(html).not.toContain("<b>");
  });

  test("only the first ten fields take one", async () => {
    const fields = Array.from({ length: 11 }, (_, n) => `{{f${n}=[[0]]}}`).join("");
    expect((await card("{{computed::f9}} {{computed::f10}}", fields, { computed: { f9: 1, f10: 1 } })).text).toBe(
      "1 0",
    );
  });
});

describe("a player's text", () => {
  const bits = ["<img src=x onerror=y>", '"', "'", " onclick=", "&#60;b&#62;", "&lt;", "\uFDD00\uFDD1", "</p>", "&"];
  const hostile = (more) => fc.string({ unit: fc.constantFrom(...bits, ...more), minLength: 1 });

  test("never becomes markup, wherever the template puts it", async () => {
    const source = '<p title="{{a}}" class={{a}} {{a}}><a href="{{a}}">{{{a}}}</a><script>{{a}}</script></p>';
    const staysText = async (text) => {
      const { html } = await card(source, "{{a=@{name}}}", { attrs: { name: `javascript:${text}` } });
      const shape = [...elementsIn(parseFragment(html))].map((e) => [e.tagName, ...e.attrs.map(({ name }) => name)]);
      expect(shape).toEqual([["div", "class"], ["p", "title", "class"], ["a"]]);
    };
    await fc.assert(fc.asyncProperty(hostile([]), staysText), { seed: 1 });
  });

  test("reads as typed once its special characters are entities", async () => {
    const survives = async (text) => {
      const typed = `a${text.replace(/[\uFDD0\uFDD1]/g, "")}z`;
      const name = typed.replace(/[&{}[\]#*`]/g, (character) => `&#${character.charCodeAt(0)};`);
      const message = await card("{{a}}", "{{a=@{name}}}", { attrs: { name }, macros: { m: "ran" } });
      expect(message).toMatchObject({ text: typed, rolls: [] });
    };
    const macroCode = ["}}", "[[1d100]]", "@{xp}", "?{x}", "%{a|b}", " #m", "**b**", "$[[0]]", "^{k}", "[a](~b)"];
    await fc.assert(fc.asyncProperty(hostile(macroCode), survives), { seed: 1 });
  });

  test("is live macro code otherwise", async () => {
    expect((await card("{{a}}", "{{a=@{name}}}", { attrs: { name: "[[2+2]]}} lost" } })).text).toBe("4");
  });
});
