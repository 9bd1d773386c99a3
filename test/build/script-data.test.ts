// What the build hands to the engine, and learns from it.
import { expect, test } from "vitest";
import { openBuilt } from "../support/editions.ts";
import { compiled } from "../support/project.ts";
import { sheetOf } from "./own-sheets.ts";

test("a derived question is drawn by the build as the engine stores it", async () => {
  const source = sheetOf(`s.roll("x", macro\`[[\${s.derived("q", {}, () => ask("Odds", { initial: 2 }))}]]\`);`);
  const { html } = await compiled({ "sheet.ts": `import { ask } from "orbwright/sheet";\n${source}` });
  const sheet = await openBuilt({ html });
  await sheet.click("x");
  expect(sheet.chat[0].text).toBe("2");
});

test("a new character with a default setting is not migrated, and an old one is", async () => {
  const manifest = { useroptions: [{ attribute: "Speed", displayname: "Speed", type: "number", value: "30" }] };
  const source = sheetOf(
    's.whole("speed"); s.migration(({ values }) => { values.speed = String(5 * values.speed); });',
  );
  const { html } = await compiled({ "sheet.ts": source, "sheet.json": manifest });
  const [fresh, old] = [await openBuilt({ html, manifest }), await openBuilt({ html, manifest, attrs: { speed: 5 } })];
  expect([fresh.get("speed"), old.get("speed")]).toEqual(["30", "25"]);
});

test("a total that is no number builds, and is logged with its line", async () => {
  const { html } = await compiled({
    "sheet.ts": sheetOf('const n = s.whole("n");', 's.derived("share", { n }, (v) => 0 / v.n);'),
  });
  const sheet = await openBuilt({ html });
  expect(sheet.logs).toEqual([
    { level: "error", text: 'The derivation of "share" (sheet.ts:4) gave NaN, so "share" shows 0.' },
  ]);
});
