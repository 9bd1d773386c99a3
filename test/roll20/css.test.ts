import { expect, test } from "vitest";
import { chatCss, readStylesheet, sanitizeCss } from "../../src/roll20/css/index.ts";

test.each([
  ["a, .b:is(i, u) { top: 0 }", ".charsheet a, .charsheet .b:is(i, u) { top: 0 }"],
  ["#id p{top:0}", ".charsheet .id p { top:0 }"],
  [".charsheet a, .sheet-rolltemplate-x {top:0}", ".charsheet a, .sheet-rolltemplate-x { top:0 }"],
  ["/* a{} */ /* start mobile */ b{top:0} /* end mobile */", ""],
  ["@media print { a { top: 0 } }", "@media print {\n.charsheet a { top: 0 }\n}"],
  ["@keyframes k { to { top: 0 } }", "@keyframes k { to { top: 0 } }"],
  ['a[value="}"] { content: "{"', '.charsheet a[value="}"] { content: "{" }'],
  ["a{b:url(x.png);c:url('https://example.com/x')}", ".charsheet a { b:none;c:url('https://example.com/x') }"],
])("the legacy sanitizer rewrites %s", (source, css) => expect(sanitizeCss(source)).toEqual({ css, rejected: [] }));

test.each([
  [".medieval{}", "eval"],
  ["a{scroll-BEHAVIOR:auto}", "BEHAVIOR"],
  [".parent-row{}", "parent"],
  ["a{b:url(data:image/png)}", "data:"],
  ['@charset "utf-8";', "@charset"],
  ['a{content:"\\2605"}', "\\2"],
  ['a{content:"×"}', "×"],
  ['a{content:"<"}', "<"],
  ["/** this **/", "this"],
  ['@import "other.css";', '@import "other.css"'],
])("%s is rejected, and takes the whole file with it", (source, text) => {
  const whole = `.sheet-rolltemplate-x{top:0}\n${source}`;
  expect(sanitizeCss(whole)).toMatchObject({ css: "", rejected: [{ text, offset: whole.indexOf(text) }] });
  expect(chatCss(whole)).toBe("");
});

test.each([
  "a > b{color:transparent}",
  'a{content:"●"}',
  "/* this é */",
  "/* start mobile */ .window{} /* end mobile */",
  "@import url('https://fonts.googleapis.com/css2?family=Lato');",
  "@import url(https://fonts.googleapis.com/css?family=Lato);",
])("%s passes", (source) => expect(sanitizeCss(source).rejected).toEqual([]));

test("chat gets only the selectors that start with a template's class", () => {
  const source = ":root{--a:1} body .sheet-rolltemplate-x{top:1px} a, .sheet-rolltemplate-x b{top:0}";
  expect(chatCss(source)).toBe(".sheet-rolltemplate-x b { top:0 }");
});

test("a stylesheet is read into rules and declarations, each with its place", () => {
  const { rules, errors, spotAt } = readStylesheet(
    "/* x */ @media print {\n  a, b { top: 0 !important; c: url(d;e:f) } }",
  );
  const [media, rule] = rules;
  expect([errors, media.selectors, rule.parent, rule.selectors]).toEqual([[], [], media, ["a", "b"]]);
  expect(rule.declarations.map(({ prop, value }) => `${prop}=${value}`)).toEqual(["top=0", "c=url(d;e:f)"]);
  expect(spotAt(rule.offset)).toEqual({ line: 2, column: 3 });
});

test.each([
  ["a { top 0 } b { top: 0 }", "Unknown word top", ["a", "b"]],
  ["a { top: 0 left: 0 } b {}", "Missed semicolon", ["a", "b"]],
  ["a {} } b {} i {}", "Unexpected }", ["a", "i"]],
  ["a {}; b {} i {}", "Unexpected ;", ["a", "i"]],
  ["a {} b { top: 0", "Unclosed block", ["a", "b"]],
])("%s loses only what a browser would", (css, reason, kept) => {
  const { rules, errors } = readStylesheet(css);
  expect([errors.map((error) => error.reason), rules.flatMap(({ selectors }) => selectors)]).toEqual([[reason], kept]);
});
