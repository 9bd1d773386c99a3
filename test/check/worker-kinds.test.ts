import { expect, test } from "vitest";
import { checkSheet } from "../../src/check/index.ts";
import { testKinds } from "./kinds.ts";
import { action, formula, number, output, roll, section, select, template, text, worker } from "./sheets.ts";

const fields = number("vim") + number("wit") + output("sum");
const onEdit = (code, more = "") => fields + more + worker(`on("change:vim change:wit", (event) => { ${code} });`);
const reading = (code, more) => onEdit(`getAttrs(["vim", "wit"], (v) => { ${code} })`, more);
const unused = (code) => worker(`self.unused = (a) => { ${code} };`);
const onClick = (code, more = "") => action("go") + more + worker(`on("clicked:go", () => { ${code} });`);
const starting = (text, computed = "{}") => `startRoll("${text}", (roll) => finishRoll(roll.rollId, ${computed}))`;
const target = (...keys) =>
  `<div class="compendium-drop-target">${keys.map((key) => `<input type="hidden" name="attr_drop_${key}" accept="${key}">`).join("")}</div>`;
const fillers = [..."abcdefghij"].map((key) => `{{${key}=1}}`).join(" ");
const computing = (sent) =>
  onClick(
    starting(`&{template:t} ${sent}`, "{ n: 9 }"),
    template("t", "{{computed::n}}{{#allprops()}}{{/allprops()}}"),
  );
const offering = (name) => roll("r", `&{template:default} {{Next=[Strike](~${name})}}`);

testKinds(
  [
    [
      "worker-slip warning 2",
      "an unknown variable",
      unused,
      "return totl;",
      "total = 1; return typeof module ? module : total;",
    ],
    ["worker-slip warning 2", "= for ===", unused, "if (a = 1) return;", "if (a === 1) return;"],
    ["worker-slip warning 2", "a test for NaN", unused, "return a === NaN;", "return isNaN(a);"],
    [
      "worker-slip warning 2",
      "no break",
      (end) => unused(`switch (a) { case 1: a++; ${end} case 2: a--; break; }`),
      "",
      "break;",
    ],
    ["worker-slip warning 2", "a key given twice", unused, "return { a: 1, a: 2 };", "return { a: 1, b: 2 };"],
    [
      "worker-misuse warning 2",
      "names that are gathered too late",
      unused,
      'const names = []; getSectionIDs("s", (ids) => names.push(...ids)); getAttrs(names, a);',
      'const names = []; getSectionIDs("s", (ids) => { names.push(...ids); getAttrs(names, a); });',
    ],
    [
      "worker-misuse warning 2",
      "a value that is returned too early",
      (end) => unused(`let n = 0; if (a) { getAttrs(["a"], (v) => { n = v.a; }); ${end} } return n;`),
      "",
      "return;",
    ],
    ["worker-misuse warning 2", "no callback", unused, 'return getAttrs(["a"]);', 'getAttrs(["a"], a);'],
    [
      "worker-misuse warning 2",
      "a false silence",
      (how) => unused(`setAttrs({}, ${how});`),
      '"silent"',
      "{ silent: true }",
    ],
    [
      "worker-misuse warning 2",
      "a name that was not asked for",
      (name) => reading(`setAttrs({ sum: Number(v.${name}) || 0 })`),
      "wti",
      "wit",
    ],
    [
      "worker-misuse warning 2",
      "texts that are added",
      reading,
      "const a = v.vim || 0; setAttrs({ sum: a + 1 })",
      "setAttrs({ sum: +v.vim + 1 })",
    ],
    [
      "worker-misuse warning 2",
      "text that is compared",
      (sign) => reading(`setAttrs({ sum: v.vim ${sign} 3 ? 1 : 0 })`),
      "===",
      "==",
    ],
    [
      "worker-misuse warning 2",
      "a choice that is not offered",
      (size) =>
        select("size", { S: "small", L: "large" }) + unused(`getAttrs(["size"], (v) => a(v.size === "${size}"));`),
      "Large",
      "large",
    ],
  ],
  { play: false },
);

testKinds(
  [
    [
      "unknown-attribute warning 2",
      "a listener from a table",
      (key) =>
        fields +
        worker(`Object.keys({ ${key}: 2 }).forEach((name) => on("change:" + name, () => setAttrs({ sum: 1 })));`),
      "vigour",
      "vim",
    ],
    ["unknown-attribute warning 2", "a read", (name) => onEdit(`getAttrs(["${name}"], () => {})`), "wits", "wit"],
    ["unknown-attribute warning 2", "a write", (name) => onEdit(`setAttrs({ ${name}: 1 })`), "summ", "sum"],
    [
      "unknown-attribute warning 2",
      "a section",
      (name) => onEdit(`getSectionIDs("${name}", () => {})`, section("kit", "")),
      "kits",
      "kit",
    ],
    [
      "unknown-attribute warning 1",
      "a span",
      (name) => `${text("motto")}<span name="attr_${name}"></span>`,
      "moto",
      "motto",
    ],
    [
      "roll-syntax warning 2",
      "a worker's roll",
      (end) => onClick(starting(`&{template:default} {{a=1${end}`)),
      "}}}",
      "}}",
    ],
    [
      "template-key warning 2",
      "a worker's key",
      (key) => onClick(starting(`&{template:t} {{${key}=x}} {{a=1}}`), template("t", "{{a}}{{#title}}!{{/title}}")),
      "titl",
      "title",
    ],
    [
      "play-bad-value error 2",
      "a NaN that the worker rolls",
      (n) => onClick(starting(`[[1d6+" + ${n} + "]]`)),
      'Number("a")',
      "1",
    ],
    [
      "play-bad-value error 2",
      "a hidden NaN that a button rolls",
      (n) =>
        onEdit(
          `setAttrs({ bonus: ${n} })`,
          `<input type="hidden" name="attr_bonus" value="0">${roll("r", "[[1d6+@{bonus}]]")}`,
        ),
      "parseInt(event.newValue)",
      "parseInt(event.newValue) || 0",
    ],
    [
      "play-bad-value warning 2",
      "a long tail",
      (sum) => reading(`setAttrs({ sum: ${sum} })`),
      "v.vim * 0.1 + v.wit * 1",
      "v.vim / 2 + v.wit * 1",
    ],
    [
      "play-lost-write warning 1",
      "a disabled field",
      (how) => onEdit("setAttrs({ rank: 4 })", number("rank", `value="0" ${how}`)),
      "disabled",
      "readonly",
    ],
    [
      "play-lost-write warning 2",
      "a drop that picks no option",
      (kind) =>
        target("Name") +
        section("kit", text("item") + select("kind", { Tool: "tool", Arm: "arm" })) +
        worker(
          `on("change:drop_name", () => setAttrs({ ["repeating_kit_" + generateRowID() + "_kind"]: "${kind}" }));`,
        ),
      "Arm",
      "arm",
    ],
    [
      "play-lost-write warning 2",
      "a row's field with no row",
      (name) => onEdit(`setAttrs({ ${name}: 1 })`, section("kit", output("load"))),
      "repeating_kit_load",
      "sum",
    ],
    [
      "play-formula-read warning 2",
      "an auto-calc field",
      (name) =>
        onEdit(`getAttrs(["${name}"], (v) => setAttrs({ sum: parseInt(v.${name}) || 0 }))`, formula("twin", "@{vim}")),
      "twin",
      "vim",
    ],
    ["play-computed warning 2", "an eleventh field", computing, `${fillers} {{n=[[0]]}}`, `{{n=[[0]]}} ${fillers}`],
    [
      "play-computed warning 2",
      "a template that shows the rolled value",
      (how) => onClick(starting("&{template:t} {{n=[[1d6]]}}", "{ n: 9 }"), template("t", `{{${how}n}}`)),
      "",
      "computed::",
    ],
    ["play-computed warning 2", "a field with no roll", computing, "{{n=0}}", "{{n=[[0]]}}"],
    [
      "play-open-resets warning 2",
      "a default that is written at every opening",
      (when) =>
        text("motto") +
        worker(`on("sheet:opened", () => getAttrs(["motto"], (v) => ${when} && setAttrs({ motto: "Onward" })));`),
      "true",
      "!v.motto",
    ],
    [
      "play-order warning 3",
      "a total that is one edit behind",
      (event) =>
        number("vim") +
        output("half") +
        output("sum") +
        worker(`on("change:vim", () => getAttrs(["vim"], (v) => setAttrs({ half: v.vim / 2 })));
        on("${event}", () => getAttrs(["half"], (v) => setAttrs({ sum: v.half * 4 })));`),
      "change:vim",
      "change:half",
    ],
    [
      "play-order warning 1",
      "a drop that is read before it is whole",
      (events) =>
        target("Name", "Weight") +
        output("sum") +
        worker(`on("${events}", () => getAttrs(["drop_weight"], (v) => setAttrs({ sum: +v.drop_weight })));`),
      "change:drop_name",
      "change:drop_name change:drop_weight",
    ],
    [
      "play-order warning 1",
      "a drop that is handled twice",
      (events) =>
        target("Name", "Weight") +
        section("kit", text("item")) +
        worker(
          `on("${events}", () => getAttrs(["drop_name"], (v) => setAttrs({ ["repeating_kit_" + generateRowID() + "_item"]: v.drop_name })));`,
        ),
      "change:drop_name change:drop_weight",
      "change:drop_weight",
    ],
    [
      "play-roll warning 1",
      "a card's button that names nothing",
      (name) => offering(name) + roll("hit", "[[1d8]]"),
      "hti",
      "hit",
    ],
    [
      "play-roll warning 1",
      "a card's button that nothing hears",
      (code) => offering("hit") + action("hit", "hidden") + output("sum") + worker(code),
      "",
      'on("clicked:hit", () => setAttrs({ sum: 1 }));',
    ],
    [
      "play-exception error 2",
      "a handler behind a card's button",
      (code) => offering("hit") + action("hit", "hidden") + worker(`on("clicked:hit", (event) => ${code});`),
      "event.newValue.trim()",
      "0",
    ],
  ],
  { play: true },
);

test("a minified line is spared the rules of style, but not those about Roll20", async () => {
  const code = `if (a = 1) getAttrs("a", a); /*${"-".repeat(600)}*/`;
  expect(await checkSheet({ html: unused(code) })).toMatchObject([{ rule: "worker-misuse", line: 2, column: 35 }]);
});

test("a sheet's own comments cannot configure the linter", async () => {
  const html = unused("/* eslint no-undef: off, semi: error */ return totl");
  expect(await checkSheet({ html })).toMatchObject([{ rule: "worker-slip" }]);
});
