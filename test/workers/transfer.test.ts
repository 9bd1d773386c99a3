import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { inEveryEdition, openSource } from "../support/editions.ts";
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
const valueFor = (name) => (/used|equipped|selected|paid/.test(name) ? fc.constantFrom("0", "1") : anyText);
const anyValues = (names) => fc.record(Object.fromEntries(names.split(" ").map((name) => [name, valueFor(name)])));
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

      expectValues(target, { ...top, power: source.get("power") });
      expect(target.get("notice")).toMatch(/^Imported .* Rows: \d+\.( Not valid, and kept as it was written: .*)?$/s);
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

  test("import replaces the character in one write, then removes the old rows", async () => {
    const sheet = await open({ attrs: { xp: 9, concept: "Old", character_name: "Kept" } });
    await sheet.addRow("traits", { name: "Old" });
    await sheet.set(
      "transfer",
      '{"format": "1", "xp": 4, "advancing": true, "notes": false, "repeating_traits": [{"name": "B"}, {"name": "A"}]}',
    );
    const calls = await callsDuring(sheet, () => sheet.click("import"));
    const names = calls.map(({ name }) => name);
    expect(names.slice(names.indexOf("setAttrs"))).toEqual(["setAttrs", "removeRepeatingRow", "setSectionOrder"]);
    expect(sheet.get("notice")).toMatch(
      /^Imported Kept. Rows: 2. The text lacked: repeating_gear, repeating_orbs, repeating_extras, character_name, .* more.$/,
    );
    expect(calls.filter(({ name }) => name === "setAttrs")).toHaveLength(1);
    expectValues(sheet, { xp: 4, advancing: 1, notes: "false", concept: "", character_name: "Kept", trait_count: 2 });
    expect(namesIn(sheet, "traits")).toEqual(["B", "A"]);
    await expectSettled(sheet);
  });

  test("keys of another table's rules are named, and kept for the next export", async () => {
    const sheet = await open();
    const strange = '"sailing": 3, "__proto__": {"deep": [1]}';
    await importText(sheet, `{"format": 1, ${strange}, "repeating_orbs": [${Array(11).fill('{"void": 2}')}]}`);
    expect(sheet.get("notice")).toMatch(
      /Unknown here, and kept for the next export: sailing, __proto__, repeating_orbs.void.$/,
    );
    await sheet.rows("orbs")[0].click("copy");
    expect((await exported(sheet)).repeating_orbs.map((orb) => orb.void)).toEqual(Array(12).fill(2));
    expect(sheet.get("transfer")).toContain(strange.replaceAll(" ", ""));
  });
});

test("an export holds inputs, and nothing derived or passing", async () => {
  const sheet = await openSource();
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

test.each([
  "\uFEFF{json}",
  "\r\n  {json}\r\n\r\n",
  "```json\r\n{json}\r\n```\r\n",
  " ```\n{json}```",
  "`{json}`",
  "```js\n{json}\n```",
  "~~~JavaScript\n{json}\n~~~",
  "\u200b{json}\u200b",
  "\u00a0{json}\u00a0",
])("import accepts %j", async (wrapping) => {
  const sheet = await openSource();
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
  ['{"format": 1}', "Can't import: the text holds nothing of a character of this game."],
  [readFileSync("sheet/game.json", "utf8"), "Can't import: the text holds nothing of a character of this game."],
  ['{"format": 1, "advancing": "maybe"}', "Can't import: advancing must be yes or no."],
  ["`".repeat(100_000), "Paste an exported character first."],
  [`x${"`".repeat(100_000)}x`, "Can't import: broken JSON at line 1, column 1."],
  [
    `{"format": 1, "xp": 1, "deep": ${"[".repeat(200_000)}${"]".repeat(200_000)}}`,
    "Can't import: nested more than 64 deep at line 1, column 95.",
  ],
  ["{‘format’: 1}", "Can't import: a curly quote at line 1, column 2. Paste the text as it was exported."],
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
  const sheet = await openSource({
    attrs: { xp: 7, transfer: typeof text === "string" ? text : JSON.stringify(text) },
  });
  await sheet.addRow("traits", { name: "Mine" });
  await expectRefusal(sheet, () => sheet.click("import"), reason);
});

test.each([
  ["{“format”: 1, “xp”: “4”, “notes”: “Say \\“no\\””}", 'Say "no"'],
  ['{"format":\u00a01,\u200b "xp"\u202f: 4, "notes": "a\u00a0“b”"}', "a\u00a0“b”"],
])("import reads %s through its quotes and spaces, and leaves those in a value", async (text, notes) => {
  const sheet = await openSource();
  await importText(sheet, text);
  expectValues(sheet, { xp: 4, notes });
});

test("the status line names a list that the text lacks and a bad number, or says that the end is missing", async () => {
  const sheet = await openSource();
  await wield(sheet, [1, 0, 0, 0]);
  const { repeating_traits: _, ...saved } = await exported(sheet);
  await importText(sheet, { ...saved, xp: "3x", repeating_orbs: [{ ...saved.repeating_orbs[0], fire: 1.5 }] });
  expect(sheet.get("notice")).toContain(
    "Not valid, and kept as it was written: xp, repeating_orbs[0].fire. The text lacked: repeating_traits.",
  );
  const text = JSON.stringify(saved);
  for (const length of [1, 14, 15, text.length >> 1, text.length - 1]) {
    await sheet.set("transfer", text.slice(0, length));
    const reason = "Can't import: the end of the text is missing. Copy all of it, and paste it again.";
    await expectRefusal(sheet, () => sheet.click("import"), reason);
  }
});

test("flags are read as people write them", async () => {
  const sheet = await openSource();
  const [on, off] = [
    [true, 1, "TRUE", " Yes", "on", "1 "],
    [false, 0, "FALSE", "no", "Off", "0 ", ""],
  ];
  await importText(sheet, { format: 1, repeating_gear: [...on, ...off].map((equipped) => ({ equipped })) });
  expect(sheet.rows("gear").map((row) => row.get("equipped"))).toEqual([...on.map(() => "1"), ...off.map(() => "0")]);
});

test("a box that a script ticked in its own way exports as one that import takes", async () => {
  const sheet = await openSource({ attrs: { advancing: "x" } });
  expect((await exported(sheet)).advancing).toBe("1");
});

test("a thousand rows are imported", async () => {
  const sheet = await openSource();
  await importText(sheet, { format: 1, repeating_traits: Array.from({ length: 1000 }, (_, name) => ({ name })) });
  expect(namesIn(sheet, "traits")).toEqual(Array.from({ length: 1000 }, (_, name) => `${name}`));
});

test("an export that is too big to import says so", async () => {
  const sheet = await openSource({ attrs: { notes: "x".repeat(1_100_000) } });
  expect((await exported(sheet)).notes).toHaveLength(1_100_000);
  expect(sheet.get("notice")).toBe("Exported, but Import takes only 1 MB and 1000 rows a list.");
});
