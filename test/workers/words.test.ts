import { expect, test } from "vitest";
import { openSource } from "../support/editions.ts";
import { words } from "../support/game.ts";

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
