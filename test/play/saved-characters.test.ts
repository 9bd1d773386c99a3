import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { createStorage, openTab } from "./tabs.ts";

const ada = { character_name: "Ada" };

test("a character is stored with a format number, under keys of its own sheet", () => {
  const storage = createStorage();
  const id = openTab(storage).saved.add(ada);
  expect([...storage.items]).toEqual([
    [`orbwright/My%20sheet:character:${id}`, '{"format":2,"attrs":{"character_name":"Ada"}}'],
  ]);
  expect([openTab(storage).saved.ids, openTab(storage, "My").saved.ids]).toEqual([[id], []]);
});

test("characters made within one millisecond never share a record", async () => {
  // The module takes hold of the clock as it loads.
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => vi.useRealTimers());
  vi.resetModules();
  const { SavedCharacters: Frozen } = await import("../../src/play/storage/saved-characters.ts");
  const storage = createStorage();
  const saved = new Frozen(openTab(storage).vault);
  for (let count = 0; count < 130; count++) saved.add(ada);
  expect(storage.length).toBe(130);
});

test("two tabs that edit one character without hearing of each other lose nothing", () => {
  const edits = fc.array(fc.tuple(fc.constantFrom(0, 1), fc.constantFrom("a", "b", "constructor")));
  const property = fc.property(edits, (steps) => {
    const storage = createStorage();
    const id = openTab(storage).saved.add(ada);
    const tabs = [openTab(storage), openTab(storage)];
    const expected = { character_name: "Ada" };
    for (const [place, [tab, name]] of steps.entries()) {
      expected[name] = String(place);
      tabs[tab].edit(id, { [name]: String(place) });
    }
    expect(Object.entries(openTab(storage).saved.attrsOf(id))).toEqual(Object.entries(expected));
  });
  fc.assert(property, { seed: 1 });
});

test("the order of a character's attributes, which is that of its rows, is saved and reaches another tab", () => {
  const storage = createStorage();
  const first = openTab(storage);
  const id = first.saved.add({ second: "2" });
  const second = openTab(storage);
  first.saved.sync(id, { first: "1", second: "2" });
  expect(Object.keys(second.saved.sync(id))).toEqual(["first", "second"]);
});

test("what one tab deletes stays deleted when the other saves", () => {
  const storage = createStorage();
  const first = openTab(storage);
  const id = first.saved.add(ada);
  first.edit(id, { row: "1" });
  const second = openTab(storage);
  first.saved.sync(id, { character_name: "Ada" });
  expect(second.edit(id, { hp: "3" })).toEqual({ character_name: "Ada", hp: "3" });
});

test("a character deleted in one tab comes back, whole, only if the other edits it before it hears", () => {
  const storage = createStorage();
  const first = openTab(storage);
  const id = first.saved.add(ada);
  const second = openTab(storage);
  first.saved.remove(id);
  second.saved.sync(id);
  expect(storage.length).toBe(0);
  second.edit(id, { hp: "3" });
  expect(openTab(storage).saved.attrsOf(id)).toEqual({ character_name: "Ada", hp: "3" });
});

test("when storage is full the last save stands, and the changes are saved once there is room", () => {
  const storage = createStorage();
  const { saved, edit, troubles } = openTab(storage);
  const id = saved.add(ada);
  storage.room = 0;
  edit(id, { hp: "3" });
  expect([troubles, saved.isSaved, openTab(storage).saved.attrsOf(id).hp]).toEqual([["full"], false, undefined]);
  storage.room = Infinity;
  edit(id, { xp: "1" });
  expect([saved.isSaved, openTab(storage).saved.attrsOf(id)]).toMatchObject([true, { hp: "3", xp: "1" }]);
});

test("when storage is blocked, characters live in memory", () => {
  const { saved, edit, troubles, vault } = openTab(() => {
    throw new DOMException("", "SecurityError");
  });
  const id = saved.add(ada);
  edit(id, { hp: "3" });
  expect([saved.attrsOf(id).hp, troubles[0], vault.preferences()]).toEqual(["3", "blocked", {}]);
});

test.each(["{oops", "null", "", '{"format":3,"attrs":{}}', '{"format":2,"attrs":{"a":{}}}', '{"format":2,"attrs":[]}'])(
  "the record %j is reported and never touched, and play goes on in a copy",
  (text) => {
    const storage = createStorage();
    const { saved, edit, troubles, vault } = openTab(storage);
    const id = saved.add(ada);
    const [key] = storage.items.keys();
    storage.setItem(key, text);
    edit(id, { hp: "3" });
    vault.prefer({ dark: true });
    const later = openTab(storage);
    expect(later.saved.ids.map((other) => later.saved.attrsOf(other))).toEqual([{ character_name: "Ada", hp: "3" }]);
    saved.remove(id);
    expect([storage.getItem(key), troubles, later.troubles]).toEqual([text, ["unreadable"], ["unreadable"]]);
  },
);
