import { describe, expect, test } from "vitest";
import { openSheet } from "../../src/harness/index.ts";
import { notes, notesOfClick, open } from "./support.ts";

describe("listeners", () => {
  test("names are lower-cased, and only a space separates them", async () => {
    const sheet = await open(`on("CHANGE:A change:b\\nchange:c", (info) => note(info.triggerName));`);
    for (const name of ["a", "b", "c"]) await sheet.set(name, 1);
    expect(notes(sheet)).toEqual(["a"]);
  });

  test("handlers run in order, repeats included, and share one eventInfo", async () => {
    const sheet = await open(`const count = (info) => note(info.seen = (info.seen || 0) + 1);
      on("clicked:go clicked:go", count); on("clicked:go", count);`);
    await sheet.click("go");
    expect(notes(sheet)).toEqual([1, 2, 3]);
  });

  test("a throw skips the later handlers of that event, and the worker lives on", async () => {
    const script = `on("change:a", () => { throw new Error("no"); }); on("change:a change:b", () => note("ran"));`;
    const sheet = await open(script, { strict: false });
    await sheet.set("a", 1);
    expect(notes(sheet)).toEqual([]);
    await sheet.set("b", 1);
    expect(notes(sheet)).toEqual(["ran"]);
  });

  test("a throw at the top level skips the listeners after it", async () => {
    const sheet = await open(`on("sheet:opened", () => note(1)); missing(); on("sheet:opened", () => note(2));`, {
      strict: false,
    });
    expect(notes(sheet)).toEqual([1]);
  });

  test("a timer with no delay registers its listeners before the first event", async () => {
    const sheet = await open(`setTimeout(() => on("sheet:opened", () => note("heard")), 0);`);
    expect(notes(sheet)).toEqual(["heard"]);
  });

  test("a worker can raise an event itself", async () => {
    const body = `on("change:a", (event) => note(event.sourceAttribute)); trigger({ eventname: "a", oattr: "a" });`;
    expect(await notesOfClick(body)).toEqual(["a"]);
  });
});

describe("the environment", () => {
  test("there is no DOM, Node or network, and window is self", async () => {
    const absent = "document sendChat process require XMLHttpRequest importScripts postMessage addEventListener Worker";
    const body = `note("${absent}".split(" ").filter((name) => self[name] !== undefined)); note(window === self);
      note(getAttrs.constructor("return typeof process")()); note(btoa("a"));
      await fetch("nowhere").catch((error) => note(error.message));`;
    expect(await notesOfClick(body)).toEqual([[], true, "undefined", "YQ==", expect.stringContaining("no network")]);
  });

  test("it can import nothing", async () => {
    const sheet = await open(`import("node:os").then(() => note("imported"), () => note("refused"));`);
    await sheet.click("go");
    expect(notes(sheet)).toEqual(["refused"]);
  });

  test("Underscore is there, log prints one argument, and the console prints all", async () => {
    const sheet = await open(`log(_.uniq([1, 1, 2]).join(), "lost"); console.warn("a", { b: 1 }, window._ === _);`);
    expect(sheet.logs).toEqual([
      { level: "log", text: "1,2" },
      { level: "warn", text: 'a {"b":1} true' },
    ]);
  });

  test("what a worker is handed belongs to its own realm", async () => {
    expect(await notesOfClick(`getSectionIDs("gear", (ids) => note(ids instanceof Array));`)).toEqual([true]);
  });

  test("a script is classic and sloppy", async () => {
    expect(await notesOfClick(`undeclared = eval("1 + 1"); note(self.undeclared);`)).toEqual([2]);
    await expect(open(`import x from "y";`)).rejects.toThrow("SyntaxError");
  });

  test.each([
    [true, "number"],
    [false, "undefined"],
  ])("each block has its own constants; with scriptsShareGlobals %s, another's var is %s", async (share, type) => {
    const block = (code) => `<script type="text/worker">const same = 1; ${code}</script>`;
    const html = block("var shared = 1;") + block("log(typeof shared);");
    const sheet = await openSheet({ html, quirks: { scriptsShareGlobals: share } });
    expect(sheet.logs).toEqual([{ level: "log", text: type }]);
  });

  test("characters share a worker's variables, and sheets share nothing", async () => {
    const script = `self.opens = (self.opens || 0); [].leak || note("clean"); Array.prototype.leak = 1;
      on("sheet:opened", () => note(++opens));`;
    const sheet = await open(script);
    await sheet.openCharacter();
    expect(notes(sheet)).toEqual(["clean", 1, 2]);
    expect(notes(await open(script))).toEqual(["clean", 1]);
  });

  test("a missing or empty translation is false, and is logged", async () => {
    const script = `note(["hi", "blank", "toString"].map(getTranslationByKey)); note(getTranslationLanguage());`;
    const options = { translation: { hi: "Hallo", blank: "" }, language: "de" };
    const sheet = await open(script, options);
    expect(sheet.logs[0].text).toBe("Translation Error: the key [blank] is not in the translation object.");
    expect(notes(sheet)).toEqual([["Hallo", false, false], "de"]);
    const late = await open(script, { ...options, quirks: { translationsAtLoad: false } });
    expect(notes(late)).toEqual([[false, false, false], ""]);
  });

  test("row ids have Roll20's shape, and follow the seed", async () => {
    const body = "note(_.times(5, generateRowID)); note(Math.random());";
    const first = await notesOfClick(body, { seed: 5 });
    for (const id of first[0]) expect(id).toMatch(/^-[-0-9A-Za-z]{19}$/);
    expect(await notesOfClick(body, { seed: 5 })).toEqual(first);
    expect((await notesOfClick(body, { seed: 6 }))[0]).not.toEqual(first[0]);
  });

  test("a large batch of row ids holds duplicates, because the underscore becomes a Z", async () => {
    const [ids] = await notesOfClick("note(_.times(200, generateRowID));");
    expect(new Set(ids).size).toBeLessThan(200);
  });

  test("ids made in separate callbacks never repeat, and sort by age", async () => {
    const ids = await notesOfClick("_.times(200, () => getAttrs([], () => note(generateUUID())));");
    expect([...new Set(ids.map((id) => id.replaceAll("_", "Z")))]).toHaveLength(200);
    expect(ids.toSorted()).toEqual(ids);
  });

  test("token, compendium and Charactermancer calls are recorded, and never answered", async () => {
    const sheet = await open(`on("clicked:go", () => { setDefaultToken({ width: 70 });
      getCompendiumPage("Spells:Light", () => note("answered")); startCharactermancer("intro"); note(getCharmancerData()); });`);
    await sheet.click("go");
    expect(sheet.calls.slice(0, 3)).toEqual([
      { name: "setDefaultToken", args: [{ width: 70 }] },
      { name: "getCompendiumPage", args: ["Spells:Light"] },
      { name: "startCharactermancer", args: ["intro"] },
    ]);
    expect(notes(sheet)).toEqual([{}]);
  });
});

describe("the active character", () => {
  const here = "note(Boolean(getActiveCharacterId()))";

  test.each([
    ["a handler", here, true],
    ["a microtask of a handler", `await 0; ${here}`, true],
    ["nested callbacks", `getAttrs([], () => setAttrs({}, () => getSectionIDs("gear", () => ${here})))`, true],
    ["a promise around getAttrs", `await new Promise((done) => getAttrs([], done)); ${here}`, false],
    ["an await inside a callback", `getAttrs([], async () => { await 0; ${here} })`, false],
    ["a timer", `setTimeout(() => ${here}, 10)`, false],
    ["an awaited roll", `finishRoll((await startRoll("!")).rollId); ${here}`, true],
    ["a timer after an awaited roll", `await startRoll("!"); setTimeout(() => ${here})`, false],
    ["a timer after a callback threw", `getAttrs([], () => { setTimeout(() => ${here}); throw 1; })`, true],
  ])("%s", async (_, body, isActive) => {
    expect(await notesOfClick(body, { strict: false })).toEqual([isActive]);
  });

  test("top-level code has none", async () => {
    expect(notes(await open("note([getActiveCharacterId(), getActiveRepeatingField()]);"))).toEqual([[false, false]]);
  });

  test("without one a call logs Roll20's words, never calls back and does not throw", async () => {
    const sheet = await open(`getAttrs(["a"], () => note("called")); note(startRoll("x") === undefined);`, {
      strict: false,
    });
    expect(sheet.logs.map(({ text }) => text)).toEqual([
      "Character Sheet Error: Trying to do getAttrs when no character is active in sandbox.",
      "Character Sheet Error: Trying to submit a roll, but no character is active in sandbox.",
      "[true]",
    ]);
    expect(sheet.errors).toMatchObject([{ kind: "no-character", line: 2 }, { kind: "no-character" }]);
    expect(sheet.calls).toEqual([]);
  });

  test("a wrapper gets it back by faking the host's message", async () => {
    const sheet = await open(`on("clicked:go", async () => {
      const id = getActiveCharacterId();
      await new Promise((done) => getAttrs([], done));
      const event = new CustomEvent("message");
      event.data = { type: "setActiveCharacter", data: id };
      self.dispatchEvent(event);
      setAttrs({ a: "kept" });
    });`);
    await sheet.click("go");
    expect(sheet.get("a")).toBe("kept");
  });

  test("overlapping characters each keep their own attributes", async () => {
    const script = `on("clicked:go", () => getAttrs(["a"], ({ a }) => setAttrs({ b: a + "!" })));`;
    const one = await open(script, { attrs: { a: "one" } });
    const two = await one.openCharacter({ attrs: { a: "two" } });
    await Promise.all([one.click("go"), two.click("go")]);
    expect(one.calls.map(({ name }) => name)).toEqual(["getAttrs", "getAttrs", "setAttrs", "setAttrs"]);
    expect([one.get("b"), two.get("b")]).toEqual(["one!", "two!"]);
  });

  test("a callback keeps its row, but a roll's callback has a junk one", async () => {
    const sheet = await open(`on("clicked:repeating_gear:use", () => {
      getAttrs([], () => note(getActiveRepeatingField()));
      startRoll("!", () => note(getActiveRepeatingField()));
    });`);
    const row = await sheet.addRow("gear");
    await row.click("use");
    expect(notes(sheet)).toEqual([`repeating_gear_${row.id}`, expect.stringMatching(/^0\./)]);
  });
});

describe("the clock", () => {
  test("an action waits for short timers, and tick runs the rest", async () => {
    const script = `on("clicked:go", () => { const start = Date.now();
      for (const delay of [3000, 500]) setTimeout(() => note(new Date() - start), delay);
      clearTimeout(setTimeout(() => note("cleared"), 10)); });`;
    const sheet = await open(script);
    await sheet.click("go");
    expect(notes(sheet)).toEqual([500]);
    await sheet.tick(2499);
    expect(notes(sheet)).toEqual([]);
    await sheet.tick(1);
    expect(notes(sheet)).toEqual([3000]);
  });

  test("it starts at `now`, and `timerWait: 0` leaves timers to the test", async () => {
    const body = `note(new Date().toISOString()); setTimeout(() => note("late"), 1);`;
    expect(await notesOfClick(body, { now: 0, timerWait: 0 })).toEqual(["1970-01-01T00:00:00.000Z"]);
  });

  test("an interval or an endless poll keeps no action waiting", async () => {
    const sheet = await open(`setInterval(() => note("beat"), 2000); (function poll() { setTimeout(poll); })();`, {
      timerWait: 20,
    });
    expect(notes(sheet)).toEqual([]);
    await sheet.tick(4000);
    expect(notes(sheet)).toEqual(["beat", "beat"]);
  });

  test("Underscore's debounce and a busy wait follow it", async () => {
    const body = `const later = _.debounce(() => note("once"), 100); later(); later();
      const end = Date.now() + 20; while (Date.now() < end); note("out");`;
    expect(await notesOfClick(body)).toEqual(["out", "once"]);
  });
});
