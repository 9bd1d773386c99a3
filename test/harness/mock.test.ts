import { expect, test, vi } from "vitest";
import { mockRoll20 } from "../../src/harness/index.ts";
import { basics, sheetWith } from "./support.ts";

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

test("with HTML it takes the sheet's names and defaults, but does not run its worker", async () => {
  const mock = mockRoll20({ html: sheetWith(`throw new Error("built");`, basics), defaults: { b: 5 } });
  const row = await mock.addRow("gear");
  expect([row.get("unit_weight"), mock.get("b")]).toEqual(["1", "5"]);
  await expect(mock.click("og")).rejects.toThrow('Did you mean "go"?');
});

test("reset starts a new character and game, and keeps the listeners", async () => {
  const mock = mockRoll20({ attrs: { b: "old" }, defaults: { level: 3 } });
  const { set, calls, chat, turnOrder } = mock;
  const { on, getAttrs, setAttrs } = mock.globals;
  const late = vi.fn();
  on("change:a", () =>
    getAttrs(["a", "level", "b"], ({ a, level, b }) => setAttrs({ sum: `${a}${level}${b} ${Math.random()}` })),
  );
  on("clicked:wait", () => setTimeout(late, 5000));
  await set("a", 1);
  const [id, draw] = [mock.id, mock.get("sum").split(" ")[1]];
  await Promise.all([mock.click("wait"), mock.send("[[1 &{tracker}]]")]);
  mock.holdCall();
  mock.scriptDice(99);

  mock.reset({ attrs: { b: 2 }, dice: [6] });
  expect([mock.attrs(), calls, chat, turnOrder, mock.id === id]).toEqual([{ b: "2" }, [], [], [], false]);
  await set("a", 1);
  await mock.send("[[1d6]]");
  await mock.tick(9000);
  expect([mock.get("sum"), calls.length, chat[0].text, late.mock.calls]).toEqual([`132 ${draw}`, 2, "6", []]);
  mock.reset();
  expect(mock.attrs()).toEqual({});
});
