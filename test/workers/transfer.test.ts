import fc from "fast-check";
import { expect, test } from "vitest";
import { byteLength, faultIn, parseOr } from "../../src/workers/saved/json.ts";
import { inEveryEdition } from "../support/editions.ts";
import { seeded } from "../support/game.ts";
import {
  callsDuring,
  expectRefusal,
  expectSettled,
  expectValues,
  exported,
  importText,
  namesIn,
  wield,
} from "../support/play.ts";

const anyText = fc.oneof(
  fc.string({ unit: "binary" }),
  fc.constantFrom("", " 3 ", "```", "\uFEFF", '"}]', "__proto__", "a\r\nb", "\ud800"),
);
const anyValues = (names) => fc.record(Object.fromEntries(names.split(" ").map((name) => [name, anyText])));
const anyRows = (names) => fc.array(anyValues(names), { maxLength: 3 });
const anyCharacter = fc.record({
  top: anyValues(
    "character_name concept notes xp health might skill_advances modifier forge_ratio memory_scores achievement_gift_paid",
  ),
  traits: anyRows("name text"),
  extras: anyRows("name text used"),
  gear: anyRows("name skill damage sockets equipped"),
  orbs: anyRows("name fire earth wind water selected"),
});

inEveryEdition((open) => {
  test("any character, with any text in any field, survives export and import", async () => {
    const target = await open();
    const property = fc.asyncProperty(anyCharacter, async ({ top, ...sections }) => {
      const attrs = { ...top };
      for (const [section, rows] of Object.entries(sections)) {
        rows.forEach((row, index) => {
          for (const [name, value] of Object.entries(row))
            attrs[`repeating_${section}_-R${section}${index}_${name}`] = value;
        });
        attrs[`_reporder_repeating_${section}`] = rows
          .map((_, index) => `-R${section}${index}`)
          .reverse()
          .join();
      }
      if (sections.orbs.length && sections.gear.length) attrs["repeating_orbs_-Rorbs0_gear"] = "-rgear0";
      const source = await open({ attrs });
      const saved = await exported(source);
      await importText(target, source.get("transfer"));

      expectValues(target, { ...top, notice: "Imported.", power: source.get("power") });
      for (const [section, rows] of Object.entries(sections)) {
        expect(target.rows(section)).toHaveLength(rows.length);
        for (const [index, row] of rows.toReversed().entries()) expectValues(target.rows(section)[index], row);
      }
      const holders = (sheet) => sheet.rows("orbs").map((orb) => orb.get("holder"));
      expect(holders(target)).toEqual(holders(source));
      expect(await exported(target)).toEqual(saved);
    });
    await fc.assert(property, { ...seeded, numRuns: 20 });
  });

  test("an export holds inputs, and nothing derived or passing", async () => {
    const sheet = await open();
    await sheet.click("end_chapter");
    await sheet.click("memory_card_0");
    await wield(sheet, [1, 2, 3, 4], "Mine");
    const saved = await exported(sheet);
    expect(sheet.get("notice")).toBe("Exported. Copy the text and keep it safe.");
    expect(saved).toMatchObject({ format: 1, chapter: "1", advancing: "1", memory_size: "12" });
    expect(saved.repeating_orbs).toEqual([
      { name: "Mine", fire: "1", earth: "2", wind: "3", water: "4", selected: "0", gear: "1" },
    ]);
    expect(
      Object.keys(saved).filter((key) => /undo|transfer|notice|tab|show|deck|state|moves|_total|unknown/.test(key)),
    ).toEqual([]);
  });

  test("import replaces the character in one write, then removes the old rows", async () => {
    const sheet = await open({ attrs: { xp: 9, concept: "Old", character_name: "Kept" } });
    await sheet.addRow("traits", { name: "Old" });
    await sheet.set(
      "transfer",
      '{"format": "1", "xp": 4, "advancing": true, "notes": false, "repeating_traits": [{"name": "B"}, {"name": "A"}]}',
    );
    const calls = await callsDuring(sheet, () => sheet.click("import"));
    expect(calls.slice(-2).map(({ name }) => name)).toEqual(["setAttrs", "removeRepeatingRow"]);
    expect(calls.filter(({ name }) => name === "setAttrs")).toHaveLength(1);
    expectValues(sheet, { xp: 4, advancing: 1, notes: "false", concept: "", character_name: "Kept", trait_count: 2 });
    expect(namesIn(sheet, "traits")).toEqual(["B", "A"]);
    await expectSettled(sheet);
  });

  test.each([
    "\uFEFF{json}",
    "\r\n  {json}\r\n\r\n",
    "```json\r\n{json}\r\n```\r\n",
    " ```\n{json}```",
    "`{json}`",
    "\u00a0{json}\u00a0",
  ])("import accepts %j", async (wrapping) => {
    const sheet = await open();
    await importText(sheet, wrapping.replace("{json}", '{\r\n"format": 1,\r\n"notes": "``` x"}'));
    expect(sheet.get("notes")).toBe("``` x");
  });

  test.each([
    [" ", "Paste an exported character first."],
    ['```json\n{"format": 1,\n "xp": 4 "notes": 1}', "Can't import: broken JSON at line 3, column 10."],
    ["[]", 'Can\'t import: expected an object with a number in "format".'],
    ["null", 'Can\'t import: expected an object with a number in "format".'],
    ['{"xp": 1}', 'Can\'t import: expected an object with a number in "format".'],
    ['{"format": [1]}', 'Can\'t import: expected an object with a number in "format".'],
    ['{"format": 2}', "Can't import: format 2 is newer than this sheet."],
    ['{"format": 1, "xp": [], "notes": {}}', "Can't import: notes must be text or a number."],
    ['{"format": 1, "repeating_gear": {}}', "Can't import: repeating_gear must be a list."],
    ['{"format": 1, "repeating_gear": [3]}', "Can't import: repeating_gear[0] must be an object."],
    [
      '{"format": 1, "repeating_orbs": [{}, {"fire": {}}]}',
      "Can't import: repeating_orbs[1].fire must be text or a number.",
    ],
    ['{"format": 1, "repeating_orbs": [{"gear": 1}]}', "Can't import: repeating_orbs[0].gear points to no gear."],
    [{ format: 1, repeating_traits: Array(1001).fill({}) }, "Can't import: repeating_traits has more than 1000 rows."],
    [{ format: 1, notes: "é".repeat(530_000) }, "Can't import more than 1 MB."],
  ])("import refuses whole, naming the place: %#", async (text, reason) => {
    const sheet = await open({ attrs: { xp: 7, transfer: typeof text === "string" ? text : JSON.stringify(text) } });
    await sheet.addRow("traits", { name: "Mine" });
    await expectRefusal(sheet, () => sheet.click("import"), reason);
  });

  test("a thousand rows are imported", async () => {
    const sheet = await open();
    await importText(sheet, { format: 1, repeating_traits: Array.from({ length: 1000 }, (_, name) => ({ name })) });
    expect(namesIn(sheet, "traits")).toEqual(Array.from({ length: 1000 }, (_, name) => `${name}`));
  });

  test("an export that is too big to import says so", async () => {
    const sheet = await open({ attrs: { notes: "x".repeat(1_100_000) } });
    expect((await exported(sheet)).notes).toHaveLength(1_100_000);
    expect(sheet.get("notice")).toBe("Exported, but Import takes only 1 MB and 1000 rows a list.");
  });

  test("keys of another table's rules are named, and kept for the next export", async () => {
    const sheet = await open();
    const strange = '"sailing": 3, "__proto__": {"deep": [1]}';
    await importText(sheet, `{"format": 1, ${strange}, "repeating_orbs": [${Array(11).fill('{"void": 2}')}]}`);
    expect(sheet.get("notice")).toBe(
      "Imported. Unknown here, and kept for the next export: repeating_orbs.void, sailing, __proto__.",
    );
    await sheet.rows("orbs")[0].click("copy");
    expect((await exported(sheet)).repeating_orbs.map((orb) => orb.void)).toEqual(Array(12).fill(2));
    expect(sheet.get("transfer")).toContain(strange.replaceAll(" ", ""));
  });
});

test.each([
  ['{"a": 1,}', 9],
  ['{"a" 1}', 6],
  ["{a: 1}", 2],
  ["[1, 2", 6],
  ["[1, 2}", 6],
  ['{"a": [], "b": {}} x', 20],
  ['["a\\x"]', 2],
  ["[01]", 3],
  ["[1,]", 4],
  ["[v]", 2],
  ['{"a": 1, 2: 3}', 10],
  ["[-12.50e+10, 1E5, true, false, null, ?]", 38],
])("%s goes wrong at column %i", (json, column) => {
  expect(faultIn(json)).toEqual({ line: 1, column });
});

test("valid JSON is sound up to a stray mark after it", () => {
  const property = fc.property(fc.json({ stringUnit: "binary" }), (json) => {
    expect(parseOr(`${json} ~`)).toBeUndefined();
    expect(faultIn(`${json} ~`)).toEqual({ line: 1, column: json.length + 2 });
  });
  fc.assert(property, seeded);
});

test("text is measured in UTF-8", () => {
  fc.assert(
    fc.property(fc.string({ unit: "binary" }), (text) => byteLength(text) === Buffer.byteLength(text)),
    seeded,
  );
});
