import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { Roster } from "../../src/play/roster.ts";
import { Vault } from "../../src/play/vault.ts";

function createStorage() {
  const items = new Map();
  return {
    items,
    isFull: false,
    get length() {
      return items.size;
    },
    key: (place) => [...items.keys()][place] ?? null,
    getItem: (key) => items.get(key) ?? null,
    removeItem: (key) => items.delete(key),
    setItem(key, value) {
      if (this.isFull) throw new DOMException("", "QuotaExceededError");
      items.set(key, value);
    },
  };
}

function openTab(storage, name = "My sheet") {
  const troubles = [];
  const vault = new Vault(name, typeof storage === "function" ? storage : () => storage, (trouble) =>
    troubles.push(trouble),
  );
  const roster = new Roster(vault);
  const edit = (id, change) => roster.sync(id, { ...roster.attrsOf(id), ...change });
  return { vault, roster, troubles, edit };
}

test("a character is stored with a format number, under keys of its own sheet", () => {
  const storage = createStorage();
  const id = openTab(storage).roster.add("Ada");
  expect([...storage.items]).toEqual([
    [`orbwright:My%20sheet:character:${id}`, '{"format":1,"attrs":{"character_name":"Ada"}}'],
  ]);
  expect([openTab(storage).roster.ids, openTab(storage, "My").roster.ids]).toEqual([[id], []]);
});

test("characters made within one millisecond never share a record", async () => {
  // The roster takes hold of the clock as it loads.
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => vi.useRealTimers());
  vi.resetModules();
  const { Roster: FrozenRoster } = await import("../../src/play/roster.ts");
  const storage = createStorage();
  const roster = new FrozenRoster(openTab(storage).vault);
  for (let count = 0; count < 130; count++) roster.add("Ada");
  expect(storage.length).toBe(130);
});

test("two tabs that edit one character without hearing of each other lose nothing", () => {
  const edits = fc.array(fc.tuple(fc.constantFrom(0, 1), fc.constantFrom("a", "b", "constructor")));
  const property = fc.property(edits, (steps) => {
    const storage = createStorage();
    const id = openTab(storage).roster.add("Ada");
    const tabs = [openTab(storage), openTab(storage)];
    const expected = { character_name: "Ada" };
    for (const [place, [tab, name]] of steps.entries()) {
      expected[name] = String(place);
      tabs[tab].edit(id, { [name]: String(place) });
    }
    expect(Object.entries(openTab(storage).roster.attrsOf(id))).toEqual(Object.entries(expected));
  });
  fc.assert(property, { seed: 1 });
});

test("what one tab deletes stays deleted when the other saves", () => {
  const storage = createStorage();
  const first = openTab(storage);
  const id = first.roster.add("Ada");
  first.edit(id, { row: "1" });
  const second = openTab(storage);
  first.roster.sync(id, { character_name: "Ada" });
  expect(second.edit(id, { hp: "3" })).toEqual({ character_name: "Ada", hp: "3" });
});

test("a character deleted in one tab comes back, whole, only if the other plays on", () => {
  const storage = createStorage();
  const first = openTab(storage);
  const id = first.roster.add("Ada");
  const second = openTab(storage);
  first.roster.remove(id);
  second.roster.sync(id);
  expect(storage.length).toBe(0);
  second.edit(id, { hp: "3" });
  expect(openTab(storage).roster.attrsOf(id)).toEqual({ character_name: "Ada", hp: "3" });
});

test("when storage is full the last save stands, and the changes are saved once there is room", () => {
  const storage = createStorage();
  const { roster, edit, troubles } = openTab(storage);
  const id = roster.add("Ada");
  storage.isFull = true;
  edit(id, { hp: "3" });
  expect([troubles, roster.isSaved, openTab(storage).roster.attrsOf(id).hp]).toEqual([["full"], false, undefined]);
  storage.isFull = false;
  edit(id, { xp: "1" });
  expect([roster.isSaved, openTab(storage).roster.attrsOf(id)]).toMatchObject([true, { hp: "3", xp: "1" }]);
});

test("when storage is blocked, characters live in memory", () => {
  const { roster, edit, troubles, vault } = openTab(() => {
    throw new DOMException("", "SecurityError");
  });
  const id = roster.add("Ada");
  edit(id, { hp: "3" });
  expect([roster.attrsOf(id).hp, troubles[0], vault.preferences()]).toEqual(["3", "blocked", {}]);
});

test.each(["{oops", "null", "", '{"format":2,"attrs":{}}', '{"format":1,"attrs":{"a":{}}}', '{"format":1,"attrs":[]}'])(
  "the record %j is reported and never touched, and play goes on in a copy",
  (text) => {
    const storage = createStorage();
    const { roster, edit, troubles, vault } = openTab(storage);
    const id = roster.add("Ada");
    const [key] = storage.items.keys();
    storage.setItem(key, text);
    edit(id, { hp: "3" });
    vault.prefer({ dark: true });
    const later = openTab(storage);
    expect(later.roster.ids.map((other) => later.roster.attrsOf(other))).toEqual([{ character_name: "Ada", hp: "3" }]);
    roster.remove(id);
    expect([storage.getItem(key), troubles, later.troubles]).toEqual([text, ["unreadable"], ["unreadable"]]);
  },
);
