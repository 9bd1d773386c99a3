import { expect, onTestFinished, test } from "vitest";
import { cardSource } from "../../src/harness/chat/message.ts";
import { loadSheet } from "../../src/harness/load-sheet.ts";
import { basics, open, roll, sheetWith } from "./support.ts";

async function watch(script) {
  const { sheet, host, character } = await loadSheet({ html: sheetWith(script) });
  onTestFinished(() => sheet.close());
  const seen = [];
  const see = (what) => {
    const { origin, event, line } = host.scheduler.cause;
    seen.push([what, origin, event, line]);
  };
  Object.assign(host.observer, {
    changed: (_, name, previous, value) => see(`${name}: ${previous} -> ${value}`),
    log: ({ text }) => see(text),
  });
  return { sheet, host, character, seen };
}

test("overlapping actions each keep their origin, through events, replies, rolls and timers", async () => {
  const { sheet, host, character, seen } = await watch(`
    on("change:a", () => getAttrs(["a"], ({ a }) => setAttrs({ b: a + "!" })));
    on("change:b", () => setTimeout(() => log("later"), 10));
    on("clicked:go", () => startRoll("![[1]]", ({ rollId }) => { finishRoll(rollId); setAttrs({ c: "rolled" }); }));`);
  void host.scheduler.interrupt(() => character.write([["a", "x"]], "player"), "edit");
  void host.scheduler.interrupt(() => character.clickAction("go", undefined, {}), "click");
  await sheet.settle();
  expect(seen).toEqual([
    ["a:  -> x", "edit", undefined, undefined],
    ["b:  -> x!", "edit", "change:a", 3],
    ["c:  -> rolled", "click", "clicked:go", 5],
    ["later", "edit", "change:b", 4],
  ]);
});

test("a removed row's values are changes too", async () => {
  const { sheet, seen } = await watch("");
  await sheet.set("repeating_gear_-A_item", "rope");
  await sheet.rows("gear")[0].remove();
  expect(seen.at(-1)[0]).toBe("repeating_gear_-A_item: rope -> undefined");
});

test("an error's column is that of the HTML, even on a script's first line or after it", async () => {
  const html = `<p></p><script type="text/worker">on("sheet:opened", () => { throw new Error("no"); });</script>${roll("bad", "@{x}")}`;
  const sheet = await open("", { html, strict: false });
  await sheet.click("bad");
  expect(sheet.errors.map(({ column }) => html.slice(column - 1, column + 6))).toEqual(["new Err", "<button"]);
});

test("whoever is selected takes the turn, and is who selected means", async () => {
  const { sheet, host } = await watch("");
  host.selected = host.addCharacter({ character_name: "Bo" });
  await sheet.send("@{selected|character_name} [[3 &{tracker}]]");
  expect([sheet.chat[0].text, sheet.turnOrder]).toEqual(["Bo 3", [{ name: "Bo", total: 3 }]]);
});

test("a card tells what it was made from", async () => {
  const sheet = await open("", {
    markup: `${basics}<rolltemplate class="sheet-rolltemplate-hit">{{a}}</rolltemplate>`,
  });
  await sheet.send("&{template:hit} {{a=**1**}} {{unused=2}}\nplain");
  expect(sheet.chat.map(cardSource)).toEqual([{ template: "hit", fields: { a: "1", unused: "2" } }, undefined]);
});

test("a worker that may explain itself gives its calls a reason, and no other has the global", async () => {
  const script = `note(typeof orbwrightExplain); on("change:b", () => setAttrs({ c: 1 }));
    on("change:a", () => { orbwrightExplain("adding"); getAttrs([], () => setAttrs({ b: 1 })); });`;
  const { sheet, host } = await loadSheet({ html: sheetWith(script), explains: true });
  const reasons = {};
  host.observer.changed = (_, name) => Object.assign(reasons, { [name]: host.scheduler.cause.reason?.doing });
  await sheet.set("a", 1);
  expect(reasons).toEqual({ a: undefined, b: "adding", c: undefined });
  expect((await open(script)).logs[0].text).toBe('["undefined"]');
});
