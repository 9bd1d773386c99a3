// Plays the built sheet in Orbwright's offline Roll20. `npm test` builds it first.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { openSheet } from "orbwright/harness";

const html = readFileSync(new URL("../dist/sheet.html", import.meta.url), "utf8");

test("ending a chapter grants a free advance", async () => {
  const sheet = await openSheet({ html });
  await sheet.click("end_chapter");
  assert.equal(sheet.get("chapter"), "1");
  assert.equal(sheet.get("free_advances"), "1");
  sheet.close();
});
