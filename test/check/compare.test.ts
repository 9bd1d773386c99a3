import assert from "node:assert/strict";
import { describe, expect, test } from "vitest";
import { compareSheets } from "../../src/check/compare/index.ts";
import { Counterparts } from "../../src/check/compare/paired/counterparts.ts";
import { Pair } from "../../src/check/compare/paired/pair.ts";
import { Budget } from "../../src/check/playing/budget.ts";
import { readSubject } from "../../src/check/sheet/subject.ts";
import { openSheet } from "../../src/harness/index.ts";
import { action, formula, number, output, roll, section, select, template, text, worker } from "./sheets.ts";

const quick = { effort: 0.1 };
const hidden = (name, more = "") => `<input type="hidden" name="attr_${name}" ${more}>`;
const on = (events, body) => worker(`on("${events}", (event) => { ${body} });`);
const derive = (from, to, expression, events = `change:${from}`) =>
  on(events, `getAttrs(["${from}"], ({ ${from} }) => setAttrs({ ${to}: ${expression} }));`);
const modifier = (expression) => number("str") + output("mod") + derive("str", "mod", expression);

const runPrinted = (code, html) =>
  new Function("test", "assert", "openSheet", "html", `return ${code}`)((_, run) => run(), assert, openSheet, html);

/** The differences, each of whose tests must pass on the old sheet and fail on the new. */
async function differences(old, next, options = {}) {
  const found = (await compareSheets(old, next, { ...quick, ...options })).differences;
  for (const { test: code } of found) {
    await runPrinted(code, old.html ?? old);
    await expect(runPrinted(code, next.html ?? next), code).rejects.toThrow(assert.AssertionError);
  }
  return found;
}

const ids = async (...args) => (await differences(...args)).map(({ id }) => id);

describe("values", () => {
  test("looking at hundreds of rows counts as work, and still reaches the last of them", async () => {
    const fields = Array.from({ length: 40 }, (_, n) => output(`f${n}`)).join("");
    const sheet = (last, shown) =>
      number("a") +
      section("moves", output("n") + shown) +
      on(
        "sheet:opened",
        `getSectionIDs("moves", (ids) => ids.length || setAttrs(Object.fromEntries(Array.from({ length: 200 },
          (_, n) => ["repeating_moves_-row" + (1000 + n) + "_n", n < 199 ? n : ${last}]))));`,
      );
    const workOfOpening = async (shown) => {
      const [subject, budget] = [await readSubject({ html: sheet(1, shown) }), new Budget(0)];
      await Pair.of(new Counterparts(subject, subject, false), { seed: 1, budget }, async () => {});
      return budget.spent;
    };
    expect((await workOfOpening(fields)) - (await workOfOpening(""))).toBeCloseTo(80);
    const { differences } = await compareSheets(sheet(1, fields), sheet(2, fields), quick);
    expect(differences[0].message).toContain("in row 200");
  });

  test("a changed total comes with the one edit that shows it", async () => {
    const others = ["a", "b", "c"].map((name) => number(name)).join("");
    const [found, ...rest] = await differences(others + modifier("str * 2"), others + modifier("str * 3"));
    expect(rest).toEqual([]);
    expect(found.message).toMatch(/^After an edit of "str": "mod" is "\d+" on OLD, and "\d+" on NEW\.$/);
    expect(found.steps.slice(1)).toEqual([expect.stringContaining('sheet.set("str"')]);
  });

  test.each([
    ["negative", "Math.floor(str / 2)", "Math.trunc(str / 2)", "value/mod/odd-entry"],
    ["odd", "Math.floor(str / 2)", "Math.ceil(str / 2)", "value/mod"],
    ["blank", "parseInt(str)", "parseInt(str) || 0", "value/mod/odd-entry"],
    ["large", "+str", "String(+str).slice(0, 3)", "value/mod/odd-entry"],
    ["at a limit that the code names", "str >= 355 ? 1 : 0", "str > 355 ? 1 : 0", "value/mod"],
  ])("it types a number that is %s", async (_, old, next, id) => {
    expect(await ids(modifier(old), modifier(next), { effort: 0.4 })).toEqual([id]);
  });

  test("a number equals its text, a default the same value stored, and what only NEW has is nothing", async () => {
    const next = modifier("String(str * 2)") + output("extra") + on("sheet:opened", "setAttrs({ extra: 5, same: 4 })");
    expect(
      await ids(modifier("str * 2") + number("same", 'value="4" readonly'), `${next}${number("same", "readonly")}`),
    ).toEqual([]);
  });

  test("an auto-calc field is compared by what it shows, with a formula or with a worker's total", async () => {
    const old = number("str") + formula("mod", "@{str}*2");
    const ported = number("str") + output("mod") + derive("str", "mod", "str * 2", "change:str sheet:opened");
    expect(await ids(old, ported)).toEqual([]);
    expect(await ids(old, modifier("str * 2"))).toEqual(["value/mod/stored"]);
    expect(await ids(old, number("str") + formula("mod", "@{str}*3"))).toEqual(["value/mod"]);
  });

  test("text in a number's field counts only on request, even where only the worker says that it is one", async () => {
    const sheet = (read) => text("str") + output("mod") + derive("str", "mod", `(isNaN(str) ? ${read} : +str) * 2`);
    expect(await ids(sheet("0"), sheet("1"), { effort: 0.3 })).toEqual([]);
    expect(await ids(sheet("0"), sheet("1"), { effort: 0.3, textInNumbers: true })).toContain("value/mod");
  });

  test("it types the words that a worker looks for", async () => {
    const sheet = (hp) => text("kin") + output("hp") + derive("kin", "hp", `kin === "dwarf" ? ${hp} : 6`);
    expect(await ids(sheet(8), sheet(9), { effort: 0.3 })).toEqual(["value/hp"]);
  });

  test("it types the names in a worker's table, though the change is far from them", async () => {
    const sheet = (more) =>
      text("book") +
      output("hp") +
      worker(`const books = { cutter: { hp: 5 }, hound: { hp: 7 } };${"\nvoid 0;".repeat(9)}
        on("change:book", () => getAttrs(["book"], ({ book }) => setAttrs({ hp: books[book].hp + ${more} })));`);
    expect(await ids(sheet(0), sheet(1))).toEqual(["value/hp"]);
  });

  test("a hidden attribute counts through a roll, or on request", async () => {
    const sheet = (factor) => number("str") + hidden("mod", 'value="0"') + derive("str", "mod", `str * ${factor}`);
    const button = roll("hit", "[[@{mod}]]");
    expect(await ids(sheet(2), sheet(3))).toEqual([]);
    expect(await ids(sheet(2), number("str"))).toEqual([]);
    expect(await ids(sheet(2) + button, sheet(3) + button)).toEqual(["card/hit"]);
    expect(await ids(sheet(2), sheet(3), { hidden: true })).toEqual(["value/mod"]);
  });

  test("a hidden attribute counts when the stylesheet turns a tab by it", async () => {
    const sheet = (tab) => ({
      html: hidden("tab", 'class="tabs"') + action("gear") + on("clicked:gear", `setAttrs({ tab: "${tab}" })`),
      css: '.tabs[value="gear"] ~ .gear { display: block }',
    });
    expect(await ids(sheet("gear"), sheet("gaer"))).toEqual(["value/tab"]);
    expect(await ids(sheet("one"), sheet("other"))).toEqual([]);
  });

  test("row ids, dates and Math.random make no difference, even when NEW draws on them otherwise", async () => {
    const fields = ["id", "day", "luck", "coin"].map(output).join("") + action("go");
    const write = "setAttrs({ id: generateRowID(), day: Date.now(), luck: Math.random(), coin: Math.random() < 0.5 })";
    const next = on("clicked:go", `Math.random(); generateRowID(); setTimeout(() => {}, 400); ${write}`);
    expect(await ids(fields + on("clicked:go", write), fields + next)).toEqual([]);
  });

  test("what never varies is compared beside what does", async () => {
    const sheet = (text) => output("note") + action("go") + on("clicked:go", `setAttrs({ note: ${text} })`);
    const old = sheet('Date.now() + " gold 5"');
    expect(await ids(old, sheet('Date.now() + " gold 6"'))).toEqual(["value/note"]);
    expect(await ids(sheet("Math.random()"), sheet('""'))).toEqual(["value/note"]);
  });

  test("it finds a limit that takes one choice and one sum", async () => {
    const kinds = select("kind", Object.fromEntries(Array.from({ length: 12 }, (_, n) => [`Kind ${n}`, `k${n}`])));
    const sheet = (sign) =>
      `${kinds + number("a") + number("b") + output("rank")}${worker(`
        on("change:kind change:a change:b", () => getAttrs(["kind", "a", "b"], (v) => {
          let rank = 0;
          if (v.kind === "k2") {
            rank = 1;
          } else if (v.kind === "k7") {
            rank = +v.a + +v.b ${sign} 7400 ? 2 : 3;
          }
          setAttrs({ rank });
        }));`)}`;
    expect(await ids(sheet("<"), sheet("<="), { effort: 0.4 })).toEqual(["value/rank"]);
  });

  test("it makes characters under other default settings", async () => {
    const manifest = { useroptions: [{ attribute: "metric", type: "select", options: ["No|0", "Yes|1"] }] };
    const sheet = (unit) => ({
      manifest,
      html: output("unit") + derive("metric", "unit", `+metric ? "${unit}" : "lb"`, "sheet:opened"),
    });
    const { differences: found } = await compareSheets(sheet("kg"), sheet("g"), quick);
    expect(found).toMatchObject([
      { id: "value/unit/settings", steps: [expect.stringContaining('attrs: {"metric":"1"}')] },
    ]);
  });

  test("it picks an option that has only its translated text", async () => {
    const list = '<select name="attr_kin"><option data-i18n="elf"></option><option data-i18n="orc"></option></select>';
    const sheet = (hp) => ({
      translation: { elf: "Elf", orc: "Orc" },
      html: list + output("hp") + derive("kin", "hp", `kin[1] === "r" ? ${hp} : 6`),
    });
    expect((await compareSheets(sheet(8), sheet(9), quick)).differences).toMatchObject([{ id: "value/hp" }]);
  });

  test("action buttons with one name each send their own attributes, in rows too", async () => {
    const buttons = action("pick", 'value="a"') + action("pick", 'value="b"') + output("got");
    const handler = (event, name, a) =>
      on(event, `setAttrs({ ${name}: { a: ${a}, b: 5 }[event.htmlAttributes.value] })`);
    const sheet = (a) =>
      buttons +
      section("gear", buttons.replace("got", "own")) +
      handler("clicked:pick", "got", a) +
      handler("clicked:repeating_gear:pick", "repeating_gear_own", a);
    expect((await ids(sheet(1), sheet(2))).sort()).toEqual(["value/got", "value/repeating_gear:own"]);
  });

  test("it opens on both sheets what OLD stored", async () => {
    const sheet = (name) =>
      action("train") +
      output("rank") +
      on("clicked:train", `setAttrs({ ${name}: 1, rank: 1 })`) +
      derive(name, "rank", `${name} || 0`, "sheet:opened");
    const [found] = await differences(sheet("trained"), sheet("is_trained"));
    expect(found.id).toBe("value/rank/stored");
    expect(found.steps).toEqual([expect.stringContaining('attrs: {"rank":"1","trained":"1"}')]);
  });
});

describe("rows", () => {
  const sum =
    'getSectionIDs("gear", (ids) => getAttrs(ids.map((id) => "repeating_gear_" + id + "_weight"), (v) => setAttrs({ load: Object.values(v).reduce((a, b) => a + +b, 0) })))';
  const pack = (events) => section("gear", number("weight")) + output("load") + on(events, sum);

  test("it removes rows", async () => {
    const found = await differences(pack("change:repeating_gear remove:repeating_gear"), pack("change:repeating_gear"));
    expect(found[0]).toMatchObject({ id: "value/load/rows", new: expect.not.stringMatching(/^0$/), old: "0" });
    expect(found[0].steps).toHaveLength(4);
  });

  test("a worker's rows are compared by position", async () => {
    const sheet = (...names) =>
      section("gear", text("name")) +
      action("kit") +
      on(
        "clicked:kit",
        names.map((name) => `setAttrs({ ["repeating_gear_" + generateRowID() + "_name"]: "${name}" });`).join(""),
      );
    expect(await ids(sheet("Rope", "Torch"), sheet("Torch", "Rope"))).toEqual(["value/repeating_gear:name"]);
    expect((await ids(sheet("Rope", "Torch"), sheet("Rope")))[0]).toBe("rows/gear");
  });
});

describe("cards", () => {
  const card = template("hit", "{{hit}} for {{harm}}");
  const attack = (fields, start = "") => card + roll("go", `${start}&{template:hit} ${fields}`);
  const old = attack("{{hit=[[1d20+2]]}} {{harm=[[1d20]]}}");

  test("the order and names of fields, the spelling of a roll and a template's HTML change nothing", async () => {
    const next = attack("{{harm=[[d20]]}} {{hit=[[ 2[skill] + 1d20 ]]}}").replace("{{hit}}", "<b>{{hit}}</b>");
    expect(await ids(old, next)).toEqual([]);
    expect(await ids(old, old.replaceAll("harm", "damage"))).toEqual([]);
    const listed = (fields) => roll("go", `&{template:default} ${fields}`);
    expect(await ids(listed("{{a=[[1d6]]}} {{b=[[1d6]]}}"), listed("{{b=[[1d6]]}} {{a=[[1d6]]}}"))).toEqual([]);
  });

  test.each([
    ["total", attack("{{hit=[[1d20+3]]}} {{harm=[[1d20]]}}"), "card/go"],
    ["die", attack("{{hit=[[1d20+2]]}} {{harm=[[1d100]]}}"), "card/go"],
    ["text", old.replace(" for ", " and "), "card/go"],
    ["whisper", attack("{{hit=[[1d20+2]]}} {{harm=[[1d20]]}}", "/w gm "), "card/go"],
    ["failure", attack("{{hit=[[1d20+@{gone}]]}}"), "card/go"],
    ["question", attack("{{hit=[[1d20+?{Bonus|2}]]}} {{harm=[[1d20]]}}"), "question/go"],
    ["turn order", attack("{{hit=[[1d20+2 &{tracker}]]}} {{harm=[[1d20]]}}"), "turn/go"],
  ])("another %s is a difference", async (_, next, id) => {
    expect(await ids(old, next)).toEqual([id]);
  });

  test("a button is pressed before any edit, which would put a stale default right", async () => {
    const sheet = (events) =>
      number("q", 'value="1"') + hidden("f", 'value="0"') + roll("go", "[[@{f}]]") + derive("q", "f", "q", events);
    const [found] = await differences(sheet("change:q"), sheet("change:q sheet:opened"), { effort: 0.01 });
    expect(found).toMatchObject({ id: "card/go", replay: [{ verb: "click" }] });
  });

  test("every answer is tried", async () => {
    const sheet = (far) => roll("go", `[[1d6 + ?{Range|Near,0|Middle,-2|Far,${far}}]]`);
    const [found] = await differences(sheet(-4), sheet(-5), { effort: 0.5 });
    expect(found.test).toContain('sheet.answer("Range", "Far");');
  });

  test("a question that is reworded gets the same answer, and hides no card", async () => {
    const sheet = (prompt, more) => roll("go", `[[?{${prompt}|0} + ?{Range|Near,0|Far,4} + ${more}]]`);
    expect(await ids(sheet("Bonus", 1), sheet("Modifier", 1))).toEqual(["question/go"]);
    expect(await ids(sheet("Bonus", 1), sheet("Modifier", 2))).toEqual(["question/go", "card/go"]);
  });

  test("a negative answer is an odd entry", async () => {
    const sheet = (macro) => roll("go", `[[${macro}]]`);
    expect(await ids(sheet("?{N|0}"), sheet("abs(?{N|0})"), { effort: 0.5 })).toEqual(["card/go/odd-entry"]);
  });

  test("a Mod's commands and a game's tables are compared, and other hidden lines are not", async () => {
    expect(await ids(roll("go", "!ammo [[2]]"), roll("go", "!ammo [[3]]"))).toEqual(["command/go"]);
    expect(await ids(roll("go", "! [[2]]"), roll("go", "! [[3]]"))).toEqual([]);
    expect(await ids(roll("go", "[[1t[loot]]]"), roll("go", "[[1t[loot]+1]]"))).toEqual(["card/go"]);
    expect(await ids(roll("go", "[[1t[loot]]]"), roll("go", "[[1t[traps]]]"))).toEqual(["card/go"]);
  });

  test("a roll button may become a roll through the worker, and the other way round", async () => {
    const macro = "&{template:hit} {{hit=[[1d20+2]]}} {{harm=[[1d20]]}}";
    const rolling = (name) => on(`clicked:${name}`, `startRoll("${macro}", ({ rollId }) => finishRoll(rollId))`);
    const ported = card + roll("go", "%{selected|go-roll}") + action("go-roll", "hidden") + rolling("go-roll");
    for (const next of [ported, card + action("go") + rolling("go")]) {
      expect(await ids(old, next)).toEqual([]);
      expect(await ids(next, old)).toEqual([]);
    }
  });

  test("buttons with no name, or with one name, are told apart", async () => {
    const sheet = (name, second) =>
      ["1", second].map((value) => `<button type="roll" ${name} value="[[${value}]]"></button>\n`).join("");
    expect(await ids(sheet("", 2), `${roll("new", "[[9]]")}${sheet("", 2)}`)).toEqual([]);
    expect(await ids(sheet("", 2), sheet("", 3))).toEqual(["card/line-2"]);
    expect(await ids(section("gear", sheet("", 2)), section("gear", sheet("", 3)))).toHaveLength(1);
    expect(await ids(sheet('name="roll_a"', 2), sheet('name="roll_a"', 3))).toEqual(["card/a"]);
  });

  test("it clicks a card's buttons, and drops pages", async () => {
    const sheet = (amount) =>
      `${roll("go", "[Heal](~heal)") + action("heal", "hidden") + output("hp") + on("clicked:heal", `setAttrs({ hp: ${amount} })`)}
      <div class="compendium-drop-target">${hidden("cost", 'accept="Cost"')}</div>${output("paid")}${derive("cost", "paid", `cost * ${amount}`)}`;
    expect((await ids(sheet(2), sheet(3))).sort()).toEqual(["value/hp", "value/paid"]);
  });
});

test("a dropped page has the keys that the worker takes from its data", async () => {
  const sheet = (factor) =>
    `<div class="compendium-drop-target">${hidden("page", 'accept="data"')}</div>${output("load")}` +
    derive(
      "page",
      "load",
      `((data) => (data.Category !== "Gear" ? 0 : (data.Weight ?? 0) * ${factor}))(JSON.parse(page))`,
    );
  expect(await ids(sheet(2), sheet(3))).toEqual(["value/load"]);
});

test("a field, a choice, a section and a button that NEW lacks are differences", async () => {
  const old =
    text("a") + text("b") + select("c", { One: 1, Two: 2 }) + section("gear", text("name")) + roll("go", "Hi");
  const next = hidden("a") + text("b", "readonly") + select("c", { One: 1, Three: 3 });
  expect((await ids(old, next)).sort()).toEqual(["button/go", "field/a", "field/b", "field/c", "section/gear"]);
});

describe("workers that fail", () => {
  const failing = (code) => number("str") + output("mod") + worker(code);

  test.each([
    ["does not load", "on(", /SyntaxError/],
    ["throws", 'on("change:str", () => missing())', /missing is not defined/],
    [
      "never rests",
      'on("change:str", () => getAttrs(["str"], function again() { getAttrs(["str"], again) }))',
      /never comes to rest/,
    ],
  ])("one that %s is like itself, and unlike one that works", async (_, code, cause) => {
    expect(await ids(failing(code), failing(code))).toEqual([]);
    const { differences: found } = await compareSheets(modifier("str * 2"), failing(code), quick);
    expect(found[0].id).toMatch(/^(?:value\/mod|hang\/str)$/);
    expect(found[0].message).toMatch(cause);
  });
});

describe("accepted differences", () => {
  const [old, meant] = [modifier("str * 2"), modifier("str * 3")];

  test("they are quiet under any seed, until they change", async () => {
    const accepted = JSON.stringify(await compareSheets(old, meant, quick));
    const again = await compareSheets(old, meant, { ...quick, accepted, seed: 7 });
    expect(again).toMatchObject({ differences: [], accepted: [{ id: "value/mod" }] });
    expect(await ids(old, modifier("str * 4"), { accepted })).toEqual(["value/mod"]);
  });

  test("those of another pair of sheets are passed over", async () => {
    const accepted = await compareSheets(roll("go", "Hi") + old, roll("go", "Ho") + meant, quick);
    expect(await ids(roll("stay", "Hi"), roll("stay", "Hi") + meant, { accepted })).toEqual([]);
  });

  test("one on a new character hides nothing that follows an edit", async () => {
    const sheet = (start, zero) =>
      select("str", { Zero: 0, One: 1 }) +
      text("mod", `value="${start}" readonly`) +
      derive("str", "mod", `+str || ${zero}`);
    const accepted = await compareSheets(sheet("", 7), sheet("0", 7), quick);
    expect(accepted.differences).toMatchObject([{ id: "value/mod/opening" }]);
    expect(await ids(sheet("", 7), sheet("0", 8), { accepted })).toEqual(["value/mod"]);
  });

  test("one that needs an odd entry hides nothing in ordinary play", async () => {
    const accepted = await compareSheets(modifier("parseInt(str)"), modifier("parseInt(str) || 0"), quick);
    expect(accepted.differences).toHaveLength(1);
    expect(await ids(modifier("parseInt(str)"), modifier("parseInt(str) * 2 || 0"), { accepted })).toEqual([
      "value/mod",
    ]);
  });
});

test("a sheet never differs from itself", async () => {
  const html = [
    section("log", text("entry")) + output("stamp") + number("n") + action("go"),
    roll("ask", "[[?{Twice|Same,1|Same,2} + @{n}d6]] @{stamp} @{character_id}"),
    on("clicked:go", 'setAttrs({ ["repeating_log_" + generateRowID() + "_entry"]: _.sample(["a", "b"]) })'),
    on("change:n", "setTimeout(() => setAttrs({ stamp: new Date() + generateRowID() }), Math.random() * 9000)"),
    worker("setInterval(() => setAttrs({ stamp: Date.now() }), 5000)"),
  ].join("");
  for (const seed of [1, 2]) expect(await ids(html, html, { seed, hidden: true })).toEqual([]);
});

test("a seed gives the same report, which says what was covered", async () => {
  const shares = [];
  const run = (seed) =>
    compareSheets(modifier("str * 2"), modifier("str * 3"), {
      ...quick,
      seed,
      onProgress: ({ share }) => shares.push(share),
    });
  const first = await run(5);
  expect(await run(5)).toEqual(first);
  expect(first.play).toMatchObject({ complete: true, controls: 1, played: 1, values: 2 });
  expect(shares.slice(0, shares.indexOf(1) + 1)).toEqual(shares.slice(shares.indexOf(1) + 1).sort((a, b) => a - b));
  const many = Array.from({ length: 300 }, (_, index) => number(`n${index}`)).join("");
  expect((await compareSheets(many, many, { effort: 0.002 })).play.complete).toBe(false);
});

test("bad arguments are named", async () => {
  const html = text("a");
  await expect(compareSheets("old.html", html)).rejects.toThrow("the text of the old sheet");
  await expect(compareSheets(html, html, { seed: 1.5 })).rejects.toThrow("seed must be a whole number");
  await expect(compareSheets(html, html, { effort: 0 })).rejects.toThrow("effort must be a number above 0");
  await expect(compareSheets(html, html, { accepted: { differences: [{ id: 1 }] } })).rejects.toThrow(
    "differences.0.id",
  );
});
