// Old handlers and the engine in one sheet, each in its own block.
import { describe, expect, test } from "vitest";
import { openBuilt } from "../support/editions.ts";
import { callsDuring } from "../support/play.ts";
import { compiled } from "../support/project.ts";
import { sheetOf } from "./own-sheets.ts";

const MARKUP = `<input type="number" name="attr_might" value="3"><input type="number" name="attr_level" value="1">
<input type="text" name="attr_lift" readonly><input type="text" name="attr_load" readonly>
<input type="text" name="attr_seen"><input type="text" name="attr_heard">
<button type="action" name="act_train"></button><button type="action" name="act_loot"></button>
<button type="action" name="act_cheat"></button><button type="action" name="act_scribble"></button>
<fieldset class="repeating_gear"><input type="number" name="attr_weight">
<button type="action" name="act_soak"></button></fieldset>`;

const FIRST = `count = 0;
on("change:lift", (event) => setAttrs({ seen: event.sourceType + " " + event.newValue + " " + ++count }));
on("change:level", (event) => setAttrs({ might: event.newValue }));
on("clicked:train", () => setAttrs({ Might: 7 }, { silent: true }));
on("clicked:scribble", () => setAttrs({ heard: "much" }, { silent: true }));
on("clicked:cheat change:load", () => setAttrs({ load: 99 }));`;

const SECOND = `// A comment may come before the directive.
"use strict";
on("clicked:loot", () => setAttrs({ ["repeating_gear_" + generateRowID() + "_weight"]: 4 }, { silent: true }));
on("clicked:repeating_gear:soak", () => setAttrs({ repeating_gear_weight: 9 }, { silent: true }));
on("sheet:opened", () => setAttrs({ heard: (function () { return this ? "sloppy" : "strict"; })() }));`;

const declarations = sheetOf(
  'const might = s.whole("might", { initial: 3 });',
  's.derived("lift", { might }, (v) => 10 * v.might);',
  'const gear = s.section("gear"), weight = gear.whole("weight");',
  's.derived("load", { all: gear.all(weight) }, (v) => v.all.reduce((a, b) => a + b, 0));',
);

const files = (first) => ({
  "sheet.html": MARKUP,
  "sheet.json": { html: "sheet.html", css: "sheet.css", preview: "a.png", legacy: false },
  "sheet.ts": declarations,
  "worker.js": first,
  "worker-2.js": SECOND,
});

describe.each([false, true])("with scriptsShareGlobals %s", (scriptsShareGlobals) => {
  async function open(first = FIRST.replace(" change:load", "")) {
    const { html } = await compiled(files(first));
    return openBuilt({ html, quirks: { scriptsShareGlobals } });
  }

  test("an old listener hears each write of the engine once, as a sheet worker's", async () => {
    const sheet = await open();
    await sheet.set("might", 5);
    expect([sheet.get("lift"), sheet.get("seen"), sheet.errors]).toEqual(["50", "sheetworker 50 2", []]);
  });

  test("totals follow what old code writes, silently or not, in any block", async () => {
    const sheet = await open();
    await sheet.set("level", 4);
    expect(sheet.get("lift")).toBe("40");
    await sheet.click("train");
    expect([sheet.get("lift"), sheet.get("seen")]).toEqual(["70", "sheetworker 70 3"]);
    await sheet.click("loot");
    await sheet.click("loot");
    expect(sheet.get("load")).toBe("8");
    await sheet.rows("gear")[1].click("soak");
    expect([sheet.get("load"), sheet.errors]).toEqual(["13", []]);
  });

  test("a silent write that concerns old code alone costs nothing more, and a strict block stays strict", async () => {
    const sheet = await open();
    expect(sheet.get("heard")).toBe("strict");
    expect((await callsDuring(sheet, () => sheet.click("scribble"))).map(({ name }) => name)).toEqual(["setAttrs"]);
  });

  test("a total that old code overwrites is put back, and neither side loops", async () => {
    const sheet = await open(FIRST);
    await sheet.click("cheat");
    expect(sheet.get("load")).toBe("0");
    await sheet.addRow("gear", { weight: 2 });
    expect([sheet.get("load"), sheet.errors]).toEqual(["2", []]);
  });
});

test("a sheet with no old code writes silently, and carries only the calls that it makes", async () => {
  const { html } = await compiled({ "sheet.ts": declarations });
  expect(html).not.toMatch(/silent-writes|drop_content|card-damaged/);
  const sheet = await openBuilt({ html });
  const calls = await callsDuring(sheet, () => sheet.set("might", 5));
  expect(calls.at(-1).args).toEqual([{ lift: "50" }, { silent: true }]);
});
