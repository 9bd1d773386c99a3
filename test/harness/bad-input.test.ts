import { describe, expect, test } from "vitest";
import { openSheet } from "../../src/harness/index.ts";
import { open } from "./support.ts";

describe("a worker's error rejects the action, with its line", () => {
  test.each([
    ["load", `\n\nlet x = ;`, "SyntaxError"],
    ["load", `\n\nmissing();`, "missing is not defined"],
    ["throw", `on("sheet:opened", () =>\ngetAttrs([], () =>\n_.each([1], () => null.x)));`, "TypeError"],
    ["throw", `\n\non("sheet:opened", () => { throw "text"; });`, "text"],
    ["throw", `\n\non("sheet:opened", undefined);`, "not a function"],
    ["throw", `\n\non("sheet:opened", () => setAttrs({ a: () => 1 }));`, "could not be cloned"],
    ["throw", `\n\non("sheet:opened", function again() { again(); });`, "call stack"],
    ["throw", `\n\non("sheet:opened", () => setAttrs({ a: { toString: 1 } }));`, "setAttrs was refused"],
    ["rejection", `on("sheet:opened", async () => {\nawait 0;\nnull.x; });`, "TypeError"],
    ["rejection", `on("sheet:opened", () => {\n\nPromise.reject(new Error("loose")); });`, "loose"],
    ["no-character", `on("sheet:opened", () => setTimeout(() =>\n\nsetAttrs({}), 50));`, "no character is active"],
  ])("%s: %j", async (kind, script, cause) => {
    await expect(open(script)).rejects.toThrow(new RegExp(`${cause}.*\\(line 4 of the sheet's HTML\\)`));
    expect((await open(script, { strict: false })).errors).toMatchObject([{ kind, line: 4 }]);
  });

  test("an allowed error is only recorded, and a rejection is not repeated", async () => {
    const sheet = await open(`on("change:a", (info) => { throw new Error(info.newValue); });`, {
      allowErrors: [/known/g],
    });
    await sheet.set("a", "known one");
    await sheet.set("a", "known two");
    await expect(sheet.set("a", "new")).rejects.toThrow("new");
    await sheet.set("b", 1);
    expect(sheet.errors).toHaveLength(3);
  });
});

describe("what never ends is stopped", () => {
  const limits = { milliseconds: 400 };
  const working = `on("change:a", () => setAttrs({ b: "works" }));`;

  test.each([
    ["a loop", "for (;;);"],
    ["a loop after an await", "await 0; for (;;);"],
    ["a loop of promises", "for (;;) await 0;"],
    ["a loop in a callback", "getAttrs([], () => { for (;;); });"],
    ["a loop of logs", "for (;;) console.log(1);"],
    ["a loop of calls", "for (;;) getAttrs([]);"],
  ])("%s, and that sheet and others play on", async (_, body) => {
    const bystander = await open(`let count = 0; on("clicked:go", () => setAttrs({ a: ++count }));`);
    await bystander.click("go");
    const sheet = await open(`${working}\non("clicked:go", async () => { ${body} });`, { limits });
    await expect(sheet.click("go")).rejects.toThrow(/Endless loop.*clicked:go \(line 3/);
    await sheet.set("a", 1);
    await bystander.click("go");
    expect([sheet.get("b"), bystander.get("a")]).toEqual(["works", "2"]);
  });

  test("but not a sheet that comes just after another with a shorter limit", async () => {
    const script = `on("change:a", () => { for (const end = performance.now() + 450; performance.now() < end; ); });`;
    const [hasty, patient] = [await open(working, { limits }), await open(script)];
    await hasty.set("a", 1);
    await patient.set("a", 1);
    expect(patient.errors).toEqual([]);
  });

  test("a loop at the top level, once", async () => {
    const sheet = await open("for (;;);", { limits, strict: false });
    await sheet.set("a", 1);
    expect(sheet.errors).toMatchObject([
      { kind: "runaway", limit: "milliseconds", message: expect.stringContaining("as it loaded") },
    ]);
  });

  test("but not many handlers that only together outlast the limit", async () => {
    const script = `on("change:a", () => { for (let n = 0; n < 30; n++) getAttrs([], () => {
      for (const end = performance.now() + 16; performance.now() < end; ); }); });`;
    const sheet = await open(script, { limits });
    await sheet.set("a", 1);
    expect([sheet.calls.length, sheet.errors]).toEqual([30, []]);
  });

  test("a cascade, naming its events", async () => {
    const sheet = await open(`on("change:a", (e) => setAttrs({ b: +e.newValue + 1 }));
      on("change:b", (e) => setAttrs({ a: +e.newValue + 1 }));`);
    await expect(sheet.set("a", 1)).rejects.toThrow(/cascade.*chain of 2000.*(change:[ab].*){2}/);
    await sheet.set("c", 1);
    expect(sheet.errors).toMatchObject([{ limit: "depth" }]);
  });

  test("a cascade that widens", async () => {
    const script = `let n = 0; on("change:a", () => { setAttrs({ a: ++n }); setAttrs({ a: ++n }); });`;
    const sheet = await open(script, { limits: { calls: 3000 } });
    await expect(sheet.set("a", "x")).rejects.toThrow(/3000 calls.*change:a/);
    expect(sheet.errors).toMatchObject([{ limit: "calls" }]);
  });

  test("a chain of callbacks, naming the event that began it", async () => {
    const sheet = await open(`on("change:a", function again() { getAttrs([], again); });`, { limits: { depth: 100 } });
    await expect(sheet.set("a", 1)).rejects.toThrow(/chain of 100 .*change:a \(line 2/);
  });

  test("a cascade that doubles a text", async () => {
    const sheet = await open(`on("change:a", ({ newValue }) => setAttrs({ a: newValue + newValue }));`);
    await expect(sheet.set("a", "x".repeat(2 ** 20))).rejects.toThrow("grown past 20 MB (line 2");
  });

  test("timers that multiply", async () => {
    const script = "(function split() { setTimeout(split); setTimeout(split); })();";
    await expect(open(script, { limits: { calls: 3000 } })).rejects.toThrow("Endless");
  });

  test("a worker that eats all memory", async () => {
    const bystander = await open(working);
    const script = "const all = []; for (;;) all.push(new Array(1e6).fill(0.5));";
    await expect(open(script, { limits: { milliseconds: 60_000 } })).rejects.toThrow("ran out of memory");
    await bystander.set("a", 1);
    expect(bystander.get("b")).toBe("works");
  });

  test("a macro that refers to itself, or calls its own button, or rolls a billion dice", async () => {
    const script = `on("clicked:go", () => startRoll("%{selected|go}"));`;
    const sheet = await open(script, { attrs: { a: "@{a}" }, limits: { depth: 100 } });
    await expect(sheet.send("@{a}")).rejects.toThrow("@{a}");
    await expect(sheet.send("[[999999999d6]]")).rejects.toThrow("999999999d6");
    await expect(sheet.click("go")).rejects.toThrow(/chain of 100 .*clicked:go/);
  });
});

describe("a test's own mistakes", () => {
  test("an unknown name suggests the nearest", async () => {
    const sheet = await open("");
    const row = await sheet.addRow("gear");
    await expect(sheet.set("aa", 1)).rejects.toThrow('The sheet has no attribute "aa". Did you mean "a"?');
    await expect(sheet.click("og")).rejects.toThrow('no button "og". Did you mean "go"?');
    await expect(row.set("weight", 1)).rejects.toThrow('A row of "gear" has no attribute "weight"');
    await expect(sheet.addRow("gear", { iten: 1 })).rejects.toThrow('Did you mean "item"?');
    await expect(sheet.reorder("gear", ["-x"])).rejects.toThrow('has no row "-x"');
    await expect(open("", { quirks: { echoSpeling: true } })).rejects.toThrow('Did you mean "echoSpelling"?');
    expect(() => sheet.rows("geer")).toThrow('Did you mean "gear"?');
    expect([sheet.get("aa"), sheet.attrs(), sheet.rows("gear").length]).toEqual([undefined, {}, 1]);
  });

  test.each([
    ["page:intro", "the harness has no Charactermancer"],
    ["mancerchange:class", "the harness has no Charactermancer"],
    ["click:go", 'Did you mean "clicked"?'],
    ["change:a change:b", "one event at a time"],
    ["change:", "it names nothing"],
    ["change:repeating_gear:unit_weight", "name a row's field in full"],
  ])("fire(%j) says why it cannot be raised", async (event, reason) => {
    await expect((await open("")).fire(event)).rejects.toThrow(reason);
  });

  test("a value over 20 MB is refused by every door, and nothing is stored", async () => {
    const [sheet, huge] = [await open(""), "x".repeat(21 * 2 ** 20)];
    const doors = [
      sheet.set("a", huge),
      sheet.set("a", huge, { source: "api" }),
      sheet.addRow("gear", { item: huge }),
      sheet.rename(huge),
      open("", { attrs: { a: huge } }),
    ];
    await Promise.all(doors.map((door) => expect(door).rejects.toThrow("is 21.0 MB; the limit is 20 MB")));
    expect(sheet.attrs()).toEqual({});
  });

  test("a removed row and a closed sheet refuse to be played", async () => {
    const sheet = await open("");
    const row = await sheet.addRow("gear", { item: "ax" });
    await row.remove();
    await expect(row.set("item", "x")).rejects.toThrow("no longer on the sheet");
    expect(row.get("item")).toBeUndefined();
    await expect(sheet.tick(-1)).rejects.toThrow("0 or more");
    sheet.close();
    await expect(sheet.click("go")).rejects.toThrow("closed");
  });

  test.each([
    [{}, "needs the text"],
    [{ html: "dist/sheet.html" }, "is a file's name"],
    [{ html: "x".repeat(21 * 1024 * 1024) }, "the limit is 20 MB"],
    [{ html: "", attrs: { hp: undefined } }, '"hp" must be text'],
    [{ html: "", translation: "{}" }, "must be an object"],
    [{ html: "", quirks: { echoSpelling: "no" } }, "echoSpelling must be a boolean"],
  ])("bad options are refused (%#)", async (options, cause) => {
    await expect(openSheet(options)).rejects.toThrow(cause);
  });
});
