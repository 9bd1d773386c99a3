import assert from "node:assert/strict";
import { describe, expect, test } from "vitest";
import { checkSheet } from "../../src/check/index.ts";
import { runPrinted } from "./kinds.ts";
import { action, number, output, roll, section, text, verdicts, worker } from "./sheets.ts";

const sum = "getAttrs(['a', 'b'], (v) => setAttrs({ total: (+v.a || 0) + (+v.b || 0) }))";
const summing = (events) => number("a") + number("b") + output("total") + worker(`on("${events}", () => ${sum});`);
const onEdit = (code) => number("a") + output("total") + worker(`on("change:a", (event) => { ${code} });`);
const weighing = (events) =>
  section("gear", number("weight")) +
  output("total") +
  worker(`on("${events}", () => getSectionIDs("gear", (ids) =>
    getAttrs(ids.map((id) => "repeating_gear_" + id + "_weight"), (v) =>
      setAttrs({ total: Object.values(v).reduce((sum, n) => sum + (+n || 0), 0) }))));`);
const counting = (handler) =>
  action("up") +
  output("total") +
  worker(`on("clicked:up", ${handler}); let waiting = 0;
    function add(done) { getAttrs(["total"], (v) => setAttrs({ total: +v.total + 1 }, done)); }
    function drain() { add(() => --waiting && drain()); }`);

// Each row: the finding, the steps after opening, and a sheet made from a faulty piece and from its near twin.
const cases = [
  ["play-exception error 2", ['await sheet.set("a", "");'], onEdit, "event.newValue.trim()", "event.newValue?.trim()"],
  ["play-exception error 2", [], (code) => worker(`on("sheet:opened", async () => ${code});`), "missing()", "0"],
  [
    "play-bad-value error 2",
    ['await sheet.set("a", "");'],
    onEdit,
    "setAttrs({ total: parseInt(event.newValue) })",
    "setAttrs({ total: parseInt(event.newValue) || 0 })",
  ],
  [
    "play-stale warning 1",
    ['await sheet.set("b", "3");', "await sheet.reopen();"],
    summing,
    "change:a sheet:opened",
    "change:a change:b sheet:opened",
  ],
  [
    "play-stale warning 1",
    [
      'await sheet.set("a", "3");',
      'await sheet.set("b", "3");',
      'await sheet.set("a", "2");',
      'await sheet.set("a", "3");',
    ],
    summing,
    "change:a",
    "change:a change:b",
  ],
  [
    "play-stale warning 1",
    [
      'const row1 = await sheet.addRow("gear");',
      'await row1.set("weight", "3");',
      'const row2 = await sheet.addRow("gear");',
      'await row2.set("weight", "3");',
      "await row1.remove();",
      'await row2.set("weight", "2");',
      'await row2.set("weight", "3");',
    ],
    weighing,
    "change:repeating_gear",
    "change:repeating_gear remove:repeating_gear",
  ],
  [
    "play-open-grows error 2",
    ["await sheet.reopen();"],
    (when) =>
      section("gear", text("item")) +
      worker(
        `on("sheet:opened", () => getSectionIDs("gear", (ids) => ${when} && setAttrs({ ["repeating_gear_" + generateRowID() + "_item"]: "Rope" })));`,
      ),
    "true",
    "ids.length === 0",
  ],
  [
    "play-lost-update warning 2",
    ['await Promise.all([sheet.click("up"), sheet.click("up")]);'],
    counting,
    "() => add()",
    "() => waiting++ || drain()",
  ],
  [
    "play-no-character error 2",
    ['await sheet.set("a", "3");'],
    onEdit,
    "setTimeout(() => setAttrs({ total: 1 }), 10)",
    "setAttrs({ total: 1 })",
  ],
  [
    "play-no-character error 2",
    ['await sheet.set("a", "3");'],
    onEdit,
    "new Promise((done) => getAttrs(['a'], done)).then(() => setAttrs({ total: 1 }))",
    "getAttrs(['a'], () => setAttrs({ total: 1 }))",
  ],
  [
    "play-runaway error 2",
    ['await sheet.set("a", "3");'],
    (silent) => onEdit(`setAttrs({ a: (+event.newValue || 0) + 1 }, { silent: ${silent} })`),
    false,
    true,
  ],
  [
    "play-chatty warning 2",
    ['await sheet.set("a", "3");'],
    (count) => onEdit(`for (let n = 0; n < ${count}; n++) setAttrs({ ["x" + n]: 1 });`),
    40,
    4,
  ],
  [
    "play-roll warning 1",
    ['await sheet.set("a", "-1");', 'await sheet.click("r");'],
    (a) => number("a", 'value="0" min="-1"') + roll("r", `[[1d6-${a}]]`),
    "@{a}",
    "(@{a})",
  ],
  [
    "play-roll warning 1",
    ['await sheet.click("r");'],
    (field) => field + roll("r", "[[1d6+@{a}+?{Bonus|0}]]"),
    '<span name="attr_a"></span>',
    output("a"),
  ],
  [
    "play-roll warning 2",
    ['await sheet.click("go");', "await sheet.tick(5000);"],
    (end) => action("go") + worker(`on("clicked:go", () => startRoll("[[1d6]]", ({ rollId }) => ${end}));`),
    "0",
    "finishRoll(rollId)",
  ],
];

describe.each(cases)("%s after %j", (verdict, steps, sheetWith, faulty, sound) => {
  test("is raised, with the shortest steps and a test that fails until it is mended", async () => {
    const findings = await checkSheet({ html: sheetWith(faulty) });
    expect(findings.map(({ rule, severity, line }) => `${rule} ${severity} ${line}`)).toEqual([verdict]);
    expect(findings[0].steps.slice(1)).toEqual(steps);
    await expect(runPrinted(findings[0].test, sheetWith(faulty))).rejects.toThrow(assert.AssertionError);
    await runPrinted(findings[0].test, sheetWith(sound));
  });

  test("is not raised by its twin", async () => expect(await verdicts(sheetWith(sound))).toEqual([]));
});

test.each([
  [
    "a tab that opening puts back",
    action("tab") +
      output("total") +
      worker('on("clicked:tab", () => setAttrs({ total: 2 })); on("sheet:opened", () => setAttrs({ total: 0 }));'),
  ],
  [
    "a count of openings",
    output("total") +
      worker('on("sheet:opened", () => getAttrs(["total"], (v) => setAttrs({ total: +v.total + 1 })));') +
      number("a"),
  ],
  [
    "a running total",
    number("b") + onEdit("getAttrs(['b', 'total'], (v) => setAttrs({ total: +v.total + 1 + (+v.b || 0) }))"),
  ],
  [
    "rolls that need a game or an answer",
    roll("a", "[[1t[loot]]]") + roll("b", "[[@{target|ac}]]") + roll("c", "[[1d6+?{Bonus}]]"),
  ],
  [
    "a disabled option",
    `<select name="attr_a"><option>x<option disabled>y</select>${worker('on("change:a", () => null.a);')}`,
  ],
  [
    "a blank that a list does not offer",
    `<select name="attr_a"><option>0<option>1</select>${onEdit("event.newValue.trim()")}`,
  ],
  ["a field that the player cannot reach", onEdit("null.a").replace('value="0"', "hidden")],
])("%s is no fault", async (_, html) => expect(await verdicts(html)).toEqual([]));

test("a fault that takes two controls together is found", async () => {
  const html = `${action("go")}<input type="checkbox" name="attr_b" value="1">${worker('on("clicked:go", () => getAttrs(["b"], (v) => v.b === "1" && missing()));')}`;
  const [{ steps }] = await checkSheet({ html });
  expect(steps.slice(1)).toEqual(['await sheet.set("b", "1");', 'await sheet.click("go");']);
});

test("the steps are ones that a player can take: a blank field is filled before it is cleared", async () => {
  const [{ steps }] = await checkSheet({ html: onEdit("event.newValue.trim()").replace('value="0"', "") });
  expect(steps.slice(1)).toEqual([expect.stringMatching(/set\("a", "\d"\)/), 'await sheet.set("a", "");']);
});

test("a bad value that no field shows, and a fault that rests on an unknown, are warnings", async () => {
  expect(await verdicts(onEdit("setAttrs({ unseen: NaN })"))).toEqual(["play-bad-value warning 2"]);
  const needsNumbers = onEdit("setAttrs({ total: 1 }, () => getAttrs(['total'], (v) => v.total.trim()))");
  expect(await verdicts(needsNumbers)).toEqual(["play-exception warning 2"]);
});

test.each([
  ["total", "a"],
  ["repeating_kit_total", "repeating_kit:a"],
])("a bad value in %s is laid to the handler that wrote it", async (name, trigger) => {
  const html = `<input type="number" name="attr_a" value="1"><input type="number" name="attr_b" value="1" readonly>
    <span name="attr_total"></span>
    <fieldset class="repeating_kit"><input type="number" name="attr_a" value="1"><span name="attr_total"></span></fieldset>
    <script type="text/worker">
      on("change:${trigger}", () => setAttrs({ b: 2 }));
      on("change:${trigger}", () => setAttrs({ ${name}: NaN }));
    </script>`;
  expect(await verdicts(html)).toContain("play-bad-value error 6");
});

test.each([
  ["as it loads", worker("for (;;);"), "worker-load error 1"],
  ["after an edit", onEdit("for (;;);"), "play-runaway error 2"],
])("a worker that never returns %s is a finding, and leaves the play incomplete", async (_, html, verdict) => {
  const play = {};
  expect(await verdicts({ html, onProgress: (latest) => Object.assign(play, latest) })).toEqual([verdict]);
  expect(play.complete).toBe(false);
});

test("a seed plays the same every time, and every control is counted", async () => {
  const html =
    onEdit("setAttrs({ total: Math.random() < 0.2 ? NaN : Date.now() })") +
    roll("r", "[[1d6]]") +
    section("s", text("t"));
  const progress = {};
  const first = await checkSheet({ html, seed: 7, onProgress: (latest) => Object.assign(progress, latest) });
  expect(first).toHaveLength(1);
  expect(await checkSheet({ html, seed: 7 })).toEqual(first);
  expect(progress).toMatchObject({ played: 4, controls: 4, complete: true });
});
