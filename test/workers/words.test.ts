import { expect, test } from "vitest";
import { createSay } from "../../src/workers/words.ts";
import { openSource } from "../support/editions.ts";
import { words } from "../support/game.ts";

test("a message with no words is an error that names its key", () => {
  expect(() => createSay(() => undefined)({ key: "lost" })).toThrow('There are no words for the key "lost".');
});

test.each([
  [true, { "undo-nothing": "Nichts." }, "Nichts."],
  [true, {}, "There is nothing to undo."],
  [false, { "undo-nothing": "Nichts." }, "There is nothing to undo."],
])("with translating %s and Roll20's table %j, the worker says %s", async (translated, translation, notice) => {
  const sheet = await openSource({ data: { translated }, translation });
  await sheet.click("undo");
  expect(sheet.get("notice")).toBe(notice);
});

test("a comma in a translation does not split a query's option", async () => {
  const sheet = await openSource({ data: { words: { ...words, "ask-gm": "GM, alone" } } });
  await sheet.set("whisper", "ask");
  expect(sheet.get("whisper_macro")).toBe("?{Who sees it|Everyone,|GM&#44; alone,/w gm}");
});
