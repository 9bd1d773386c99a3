import { expect, test } from "vitest";
import { carryOverFirstFormat, copyCharacters, namesakesOf } from "../../src/play/storage/carry-over.ts";
import secondRelease from "./fixtures/216b885.json";
import firstRelease from "./fixtures/e63dcc7.json";
import { createStorage, openTab } from "./tabs.ts";

const ada = { character_name: "Ada", notes: "x".repeat(500), "repeating_gear_-Ab_item": "ax" };
const firstFormat = {
  "orbwright:My%20game:character:-A": JSON.stringify({ format: 1, attrs: ada }),
  "orbwright:My%20game:character:-B": '{"format":1,"attrs":{"character_name":"Bo"}}',
  "orbwright:My%20game:preferences": '{"format":1,"dark":true,"character":"-B"}',
  "orbwright:Other:character:-C": '{"format":1,"attrs":{"character_name":"Cy"}}',
};

function openGame(storage, id = "one", name = "My game") {
  const tab = openTab(storage, id);
  carryOverFirstFormat(name, tab.vault, tab.saved);
  return tab;
}

// Each fixture is the local storage that a release's page left, and must never be edited.
test.each([
  ["the first release", firstRelease],
  ["the second release", secondRelease],
])("what %s stored opens whole and in order, and is left as it was", (_, stored) => {
  const storage = createStorage(stored);
  const { saved, vault, troubles } = openGame(storage, "my-game", "Orbwright");
  const records = Object.entries(stored).filter(([key]) => key.includes(":character:"));
  expect(saved.ids.map((id) => [id, Object.entries(saved.sync(id))])).toEqual(
    records.map(([key, text]) => [key.split(":").at(-1), Object.entries(JSON.parse(text).attrs)]),
  );
  expect([saved.ids.map((id) => saved.nameOf(id)), troubles]).toEqual([["Adèle «Ash»", "Bo"], []]);
  expect(vault.preferences()).toMatchObject({ dark: true, character: saved.ids[1] });
  expect(Object.fromEntries(storage.items)).toMatchObject(stored);
});

test("format 1 characters arrive whole, with their ids and the preferences, and outlast a rename", () => {
  const storage = createStorage(firstFormat);
  openGame(storage);
  const { saved, vault, troubles } = openGame(storage, "one", "Renamed");
  expect([saved.ids, saved.attrsOf("-A"), troubles]).toEqual([["-A", "-B"], ada, []]);
  expect(vault.preferences()).toMatchObject({ dark: true, character: "-B" });
  expect(Object.fromEntries(storage.items)).toMatchObject(firstFormat);
});

test("they arrive once: an edit stands, and a deleted one stays deleted", () => {
  const storage = createStorage(firstFormat);
  const first = openGame(storage);
  first.edit("-A", { hp: "3" });
  first.saved.remove("-B");
  const { saved } = openGame(storage);
  expect([saved.ids, saved.attrsOf("-A").hp]).toEqual([["-A"], "3"]);
});

test("two projects that shared them each get their own", () => {
  const storage = createStorage(firstFormat);
  openGame(storage, "one").edit("-A", { hp: "3" });
  expect(openGame(storage, "two").saved.attrsOf("-A")).toEqual(ada);
});

test.each([300, 0])("with room for only %i more characters of text, none is lost", (spare) => {
  const storage = createStorage(firstFormat);
  storage.room = Object.entries(firstFormat).flat().join("").length + spare;
  for (const _ of ["first visit", "second visit"]) {
    const { saved } = openGame(storage, "an id that is longer than the name");
    expect([saved.attrsOf("-A"), saved.nameOf("-B")]).toEqual([ada, "Bo"]);
  }
});

test("a damaged format 1 record is reported, and left as it is", () => {
  const storage = createStorage({ ...firstFormat, "orbwright:My%20game:character:-B": "{oops" });
  const { saved, troubles } = openGame(storage);
  expect([saved.ids, troubles, storage.getItem("orbwright:My%20game:character:-B")]).toEqual([
    ["-A"],
    ["unreadable"],
    "{oops",
  ]);
});

test("a sheet that has moved finds its old shelf by name, and copies from it without replacing anyone", () => {
  const storage = createStorage(firstFormat);
  const before = openGame(storage, "/old/play.html");
  before.vault.prefer({ name: "My game" });
  before.edit("-A", { hp: "3" });
  const { vault, saved } = openGame(storage, "/new/play.html");
  expect(namesakesOf("Other", vault)).toEqual([]);
  const copied = namesakesOf("My game", vault).flatMap((other) => copyCharacters(other, saved));
  expect(copied.map((id) => saved.attrsOf(id))).toEqual([{ ...ada, hp: "3" }]);
  expect(saved.attrsOf("-A")).toEqual(ada);
});
