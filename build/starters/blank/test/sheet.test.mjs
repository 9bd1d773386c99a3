// Plays the built sheet in Orbwright's offline Roll20. `npm test` builds it first.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { openSheet } from "orbwright/harness";

const html = readFileSync(new URL("../dist/sheet.html", import.meta.url), "utf8");

test("a check adds the bonus for strength", async () => {
  const sheet = await openSheet({ html, dice: [12] });
  await sheet.set("strength", 16);
  assert.equal(sheet.get("bonus"), "3");
  await sheet.click("check");
  assert.equal(sheet.chat[0]?.rolls[0]?.total, 15);
  sheet.close();
});
