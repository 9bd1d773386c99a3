import { afterEach, expect, test, vi } from "vitest";
import { mockRoll20 } from "../../src/harness/index.ts";
import { open } from "./support.ts";

afterEach(() => vi.useRealTimers());

test("worker source runs in this process, on given defaults and any names", async () => {
  const mock = mockRoll20({ attrs: { str: 14 }, defaults: { bonus: 1, repeating_gear_weight: 2 } });
  const { on, getAttrs, setAttrs } = mock.globals;
  on("change:repeating_gear:count", () =>
    getAttrs(["str", "bonus", "repeating_gear_weight", "repeating_gear_count"], (values) =>
      setAttrs({ load: Object.values(values).join() }),
    ),
  );
  await mock.addRow("gear", { count: 3 });
  expect(mock.get("load")).toBe("14,1,2,3");
});

test("it loses the character where Roll20 does, and rejects on errors", async () => {
  const mock = mockRoll20();
  const { on, getAttrs, setAttrs } = mock.globals;
  on("clicked:promised", async () => setAttrs(await new Promise((done) => getAttrs(["a"], done))));
  on("clicked:broken", async () => {
    await Promise.resolve();
    setAttrs({ a: "kept" });
    throw new Error("no");
  });
  await expect(mock.click("promised")).rejects.toThrow("no character is active");
  await expect(mock.click("broken")).rejects.toThrow("Error: no");
  expect([mock.get("a"), mock.globals.getActiveCharacterId()]).toEqual(["kept", false]);
});

test("only the worker's code sees the virtual clock and the seeded numbers", async () => {
  const own = [Date, setTimeout, Math.random];
  const seen = [[], []];
  const mocks = seen.map((notes) => {
    const mock = mockRoll20({ now: 0 });
    mock.globals.on("sheet:opened", () => setTimeout(() => notes.push(Date.now(), Math.random()), 700));
    return mock;
  });
  await Promise.all(mocks.map((mock) => mock.reopen()));
  expect(seen).toEqual([[700, seen[0][1]], seen[0]]);
  expect([Date, setTimeout, Math.random]).toEqual(own);
});

test("a roll with any template lists its fields", async () => {
  const mock = mockRoll20({ dice: [4] });
  const { on, startRoll, finishRoll } = mock.globals;
  on("clicked:hit", async () => finishRoll((await startRoll("&{template:any} {{total=[[1d6]]}}")).rollId));
  await mock.click("hit");
  expect(mock.chat).toMatchObject([{ text: "total: 4", rolls: [{ key: "total", total: 4 }] }]);
});

test("the mock and a built sheet both work under fake timers", async () => {
  vi.useFakeTimers();
  const mock = mockRoll20();
  mock.globals.on("change:a", () => mock.globals.getAttrs(["a"], ({ a }) => mock.globals.setAttrs({ b: a })));
  const sheet = await open(`on("change:a", () => getAttrs(["a"], ({ a }) => setAttrs({ b: a })));`);
  await Promise.all([mock.set("a", 1), sheet.set("a", 2)]);
  expect([mock.get("b"), sheet.document.querySelector("[name=attr_b]").value]).toEqual(["1", "2"]);
});
