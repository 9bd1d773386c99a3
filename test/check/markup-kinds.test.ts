import { testKinds } from "./kinds.ts";
import { formula, number, roll, section, select, template, text, worker } from "./sheets.ts";

const stats = number("vim", 'value="2" readonly') + number("wit", 'value="1" readonly');
const rolling = (value) => `${stats}\n${roll("r", value)}`;
const fields = (inside) => rolling(`&{template:default} ${inside}`);
const calculating = (value) => `${stats}\n${formula("sum", value)}`;
const carded = (sent, shown) => `${roll("r", `&{template:t} ${sent}`)}\n${template("t", shown)}`;
const tick = (name) => `<input type="checkbox" class="pip" name="attr_${name}" value="1">`;
const radio = (value) => `<input type="radio" name="attr_mood" value="${value}">`;
const skill = (name, rolled = name) =>
  `<p>${number(`${name}_rank`, 'value="0" readonly')}${roll(name, `[[1d6+@{${rolled}_rank}]]`)}</p>\n`;
const list = (heading, name) => `<h3>${heading}</h3>\n${section(name, text("item"))}`;
const manifest = { html: "a.html", css: "a.css", preview: "a.png", legacy: false };

testKinds([
  ["roll-syntax warning 2", "a third brace", fields, "{{Vim=@{vim}}}} {{a=1}}", "{{Vim=@{vim}}} {{a=1}}"],
  ["roll-syntax warning 2", "an open field", fields, "{{Vim=@{vim}} {{a=1}}", "{{Vim=@{vim}}} {{a=1}}"],
  ["roll-syntax warning 2", "a field with one opening brace", fields, "{{b=2}} {a=1}}", "{{b=2}} {{a=1}}"],
  ["roll-syntax warning 2", "a key sent twice", fields, "{{a=1}} {{a=2}}", "{{a=1}} {{b=2}}"],
  ["roll-syntax warning 2", "an open name", fields, "{{a=[[@{vim]]}}", "{{a=[[@{vim}]]}}"],
  ["roll-syntax warning 2", "an open inline roll", rolling, "[[1d6+2]", "[[1d6+2[kit]]]"],
  ["roll-syntax warning 2", "a brace that ends a sum", rolling, "[[@{vim}}+1]]", "[[{@{vim},1}kh1+1]]"],
  ["roll-syntax warning 2", "a call with no @", rolling, "[[1d6+{vim}]]", "[[1d6+@{vim}]]"],
  ["roll-syntax warning 2", "@ for a query", rolling, "[[1d6+@{Bonus|0}]]", "[[1d6+?{Bonus|0}]]"],
  ["roll-syntax warning 2", "no sign", rolling, "[[1d6+@{vim} @{wit}]]", "[[1d6+@{vim} + @{wit}]]"],
  ["roll-syntax warning 2", "no template", rolling, "{{a=[[1d6]]}}", "&{template:default} {{a=[[1d6]]}}"],
  [
    "roll-syntax warning 2",
    "a roll that no attribute finishes",
    (end) => `<input type="hidden" name="attr_end" value="${end}">\n${roll("r", "[[1d6@{end}")}`,
    "+1",
    "+1]]",
  ],
  [
    "roll-name warning 1",
    "a field's prefix",
    (name) => `<button type="roll" name="${name}" value="hi"></button>`,
    "attr_a",
    "roll_a",
  ],
  ["roll-name warning 1", "no type", (type) => `<button ${type} value="[[1d6]]"></button>`, "", 'type="roll"'],
  ["formula warning 2", "a decimal", calculating, "1.2*@{vim}", "round(1.2*(@{vim}+1))+@{wit}*0.5"],
  ["formula warning 2", "a third", calculating, "@{vim}/3", "@{vim}/10"],
  ["formula warning 2", "an open bracket", calculating, "floor((@{vim}/2)", "floor(@{vim}/2)"],
  ["formula warning 2", "a circle", calculating, "@{sum}+1", "@{vim}+1"],
  [
    "formula warning 2",
    "a field that is not disabled",
    (more) => `${stats}\n${number("a", `value="@{vim}+1" ${more}`)}`,
    "readonly",
    "disabled",
  ],
  [
    "formula warning 3",
    "a sum that is multiplied",
    (sum) => `${calculating(sum)}\n${formula("twice", "2*@{sum}")}`,
    "@{vim}+@{wit}",
    "(@{vim}+@{wit})",
  ],
  [
    "formula warning 2",
    "a listener for a formula",
    (name) => number("a") + formula("b", "@{a}") + worker(`on("change:${name}", () => {});`),
    "b",
    "a",
  ],
  [
    "html-structure error 1",
    "an open textarea",
    (end) => `<div><textarea name="attr_a">${end}\n${text("b")}</div>`,
    "",
    "</textarea>",
  ],
  ["html-structure error 1", "an open comment", (end) => `<!-- gear ${end}\n${text("b")}<!-- end -->`, "->", "-->"],
  ["html-structure error 1", "an open tag", (end) => `<span${end}\n${text("b")}</span>`, "", ">"],
  [
    "html-structure warning 1",
    "an open quote",
    (end) => `<input type="text" class="a${end} title="b" name="attr_a">`,
    "",
    '"',
  ],
  ["html-structure warning 1", "two names", (name) => text("a", `${name}="attr_b"`), "name", "title"],
  [
    "html-structure warning 2",
    "an open div, found by its indentation",
    (end) => `<div>\n  <div>\n    <p>a</p>\n${end}  <div>b</div>\n</div>`,
    "",
    "  </div>\n",
  ],
  [
    "html-structure warning 2",
    "a spare end tag",
    (end) => `<div title="</div>"></div>\n${end}`,
    "</div>",
    "<!-- </div> -->",
  ],
  [
    "html-structure error 2",
    "a section in a section",
    (end) => `<fieldset class="repeating_a">${end}\n${section("b", text("x"))}`,
    "",
    "</fieldset>",
  ],
  [
    "html-structure error 1",
    "a section between a table's rows",
    (html) => html,
    `<table>${section("a", `<tr><td>${text("x")}</td></tr>`)}</table>`,
    section("a", `<table><tr><td>${text("x")}</td></tr></table>`),
  ],
  [
    "html-structure warning 1",
    "a missing datalist",
    (id) => `${text("a", 'list="l"')}<datalist id="${id}"></datalist>`,
    "k",
    "l",
  ],
  [
    "css-class warning 1",
    "a legacy class",
    (css) => ({ html: '<p class="tag"></p>', css, legacy: true }),
    "p.tag { top: 0 }",
    ".repitem p.sheet-tag { top: 0 }",
  ],
  [
    "css-class warning 1",
    "a modern class",
    (css) => ({ html: '<p class="tag"></p>', css }),
    ".sheet-tag { top: 0 }",
    ".sheet-tag, .tag { top: 0 }",
  ],
  [
    "section-name error 1",
    "a hyphen",
    (name) => `<fieldset class="wide ${name}">${text("a")}</fieldset>`,
    "repeating-debts",
    "repeating_debts",
  ],
  [
    "section-duplicate warning 3",
    "a copied list",
    (name) => list("Spells", "spells") + list("Prayers", name),
    "spells",
    "prayers",
  ],
  [
    "default-conflict warning 2",
    "a stuck number",
    (n) => `${tick("mark1")}${text("a")}${tick("mark2")}${text("b")}\n${tick(`mark${n}`)}`,
    2,
    3,
  ],
  ["duplicate-choice warning 1", "two options", (value) => select("a", { Elf: 1, Orc: value }), 1, 2],
  ["duplicate-choice warning 1", "two radios", (value) => radio(1) + radio(value), 1, 2],
  ["input-type warning 1", "a word in a number field", (value) => number("a", `value="${value}"`), "none", "-1.5"],
  [
    "copy-slip warning 3",
    "a row that rolls its neighbour",
    (name) => skill("ride") + skill("swim") + skill("hide", name) + skill("sing"),
    "swim",
    "hide",
  ],
  [
    "template-key warning 2",
    "a test of a key that is never sent",
    (key) => carded("{{n=[[2]]}}", `{{n}}{{#rollLess() ${key} 3}}!{{/rollLess() ${key} 3}}`),
    "count",
    "n",
  ],
  [
    "template-key warning 1",
    "dice that are never shown",
    (more) => carded("{{a=1}} {{harm=[[1d4]]}}", `{{a}}${more}`),
    "",
    "{{harm}}",
  ],
  [
    "template-key warning 2",
    "a key in other capitals",
    (key) => carded(`{{a=1}} {{${key}=x}}`, "{{a}}{{#note}}{{note}}{{/note}}"),
    "Note",
    "note",
  ],
  [
    "template-key warning 1",
    "text that is compared",
    (n) => carded(`{{n=${n}}}`, "{{#rollTotal() n 2}}!{{/rollTotal() n 2}}"),
    "2",
    "[[2]]",
  ],
  [
    "roll-template warning 2",
    "a function negated as a key is",
    ([open, close]) => carded("{{d=[[1d6]]}}", `{{${open}rollWasFumble() d}}fine{{${close}rollWasFumble() d}}`),
    ["^", "/"],
    ["#^", "/^"],
  ],
  [
    "roll-template warning 2",
    "too few arguments",
    (rest) => carded("{{d=[[1d6]]}}", `{{#rollLess() ${rest}}}!{{/rollLess() ${rest}}}`),
    "d",
    "d 3",
  ],
  [
    "translation warning 2",
    "a copied key",
    (key) => ({
      html: `<b data-i18n="run">Run</b>\n<b data-i18n="${key}">Hide</b>`,
      translation: { run: "Run", hide: "Hide" },
    }),
    "run",
    "hide",
  ],
  [
    "manifest warning 8",
    "a setting for nothing",
    (attribute) => ({ html: text("style"), manifest: { ...manifest, useroptions: [{ attribute }] } }),
    "styel",
    "style",
  ],
]);
