// Tests the worker's source on a mock Roll20, which takes its defaults from the built sheet. `npm test` builds it first.
import { readFileSync } from "node:fs";
import { mockRoll20 } from "orbwright/harness";
import { beforeEach, expect, test } from "vitest";

const roll20 = mockRoll20({ html: readFileSync("dist/sheet.html", "utf8") });
Object.assign(globalThis, roll20.globals);
await import("../sheet/worker.ts");

beforeEach(() => roll20.reset());

test("the bonus follows strength", async () => {
  await roll20.set("strength", 16);
  expect(roll20.get("bonus")).toBe("3");
});

test("a rest heals every wound", async () => {
  roll20.reset({ attrs: { hp: 2, hp_max: 11 } });
  await roll20.click("rest");
  expect(roll20.get("hp")).toBe("11");
});
