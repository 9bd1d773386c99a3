// Runs against the installed package, and is type-checked with neither the DOM lib nor Node's types.
import { checkSheet, type Finding } from "orbwright/check";
import { mockRoll20, openSheet } from "orbwright/harness";
import { levelOf, Orb, readOrb, recipes } from "orbwright/rules";
import { expect, test } from "vitest";

const html = `<input type="text" name="attr_hp" value="1"><span name="attr_twice"></span>
<script type="text/worker">on("change:hp", (event) => setAttrs({ twice: event.newValue * 2 }));</script>`;

test("the harness plays a sheet", async () => {
  const sheet = await openSheet({ html });
  await sheet.set("hp", 4);
  const twice: string | undefined = sheet.get("twice");
  expect([twice, sheet.document.querySelector("span")?.textContent]).toEqual(["8", "8"]);
  sheet.close();
  // @ts-expect-error: a sheet needs its HTML, which shows that the types are real.
  await expect(openSheet({})).rejects.toThrow();
  expect(mockRoll20({ attrs: { hp: 2 } }).get("hp")).toBe("2");
});

test("the checker and the rules are there", async () => {
  const findings: Finding[] = await checkSheet({ html: html.replace("change:", "chnage:") });
  expect(findings.map(({ rule }) => rule)).toContain("event-name");
  expect([levelOf(7).level, readOrb([4, 6, 0, 0]).ratio]).toEqual([3, [2, 3, 0, 0]]);
});

test("the type Orb holds a reading as well as an instance", () => {
  const orbs: Orb[] = [readOrb([1, 3, 0, 0]), new Orb()];
  const points: readonly number[] = new Orb({ orbs, recipes }).points;
  expect(points).toEqual([2, 3, 0, 0]);
  // @ts-expect-error: an orb is made in one way at a time.
  expect(() => new Orb({ orbs, points })).toThrow();
});
