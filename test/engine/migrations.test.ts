import { expect, test } from "vitest";
import { defineSheet, extend, transfer, undo } from "../../src/engine/index.ts";
import { expectRefusal, expectSettled, expectValues, exported, importText, namesIn } from "../support/play.ts";
import { play } from "./support.ts";

const base = defineSheet((s) => {
  s.use(undo(), transfer());
  const xp = s.whole("xp", { initial: 1 });
  s.derived("level", { xp }, (v) => v.xp / 2);
  s.section("gear").text("name");
  s.action("gain", { changes: { xp } }, (v) => ({ xp: v.xp + 1 }));
  s.migration(
    ({ values, rows }) => {
      values.xp = values.experience;
      for (const row of rows("gear")) row.name = row.title;
      rows("gear").push(...rows("tools").map(({ name }) => ({ name })));
    },
    { retired: ["experience", "repeating_gear_title", "repeating_tools_name"] },
  );
  s.migration(({ values, rows }) => {
    values.xp = `${values.xp * 2}`;
    rows("gear").splice(0, rows("gear").filter(({ name }) => name === "Junk").length);
  });
});

const old = {
  experience: 7,
  "repeating_gear_-A_title": "Junk",
  "repeating_gear_-B_title": "Axe",
  "repeating_tools_-C_name": "Saw",
};

test.each([{}, { sheet_format: 1 }])("migrations run in order, once and in one write, from %j", async (format) => {
  const undo_history = '[{"name": "x", "edits": [{"old": {"xp": "0"}, "new": {"xp": "1"}}]}]';
  const sheet = await play(base, { attrs: { ...old, ...format, undo_history } });
  expectValues(sheet, { sheet_format: 3, xp: 14, level: 7, experience: 7, undo_history: "" });
  expect(namesIn(sheet, "gear")).toEqual(["Axe", "Saw"]);
  expect(sheet.calls.filter(({ name }) => name === "setAttrs")).toHaveLength(1);
  await expectSettled(sheet);
});

test("a new character needs none, and a later format only those after it", async () => {
  expect((await play(base)).attrs()).toEqual({ sheet_format: "3" });
  expectValues(await play(base, { attrs: { sheet_format: 2, xp: 5, experience: 7 } }), { sheet_format: 3, xp: 10 });
  expectValues(await play(base, { attrs: { sheet_format: 2 } }), { xp: 2 });
});

test("an action on a character that was never opened migrates it first", async () => {
  const sheet = await play(base, { attrs: { sheet_format: 3, xp: 5 } });
  await sheet.set("sheet_format", 2, { source: "api" });
  await sheet.click("gain");
  expectValues(sheet, { sheet_format: 3, xp: 11 });
});

test("an older export goes through the same migrations", async () => {
  const sheet = await play(base, { attrs: { character_name: "Ada" } });
  await importText(sheet, {
    format: 1,
    experience: 4,
    repeating_gear: [{ title: "Axe" }],
    repeating_tools: [{ name: 7 }],
  });
  expect(sheet.get("notice")).toBe("Imported Ada. Rows: 2. The text lacked: character_name.");
  expect(await exported(sheet)).toEqual({
    format: 3,
    character_name: "Ada",
    xp: "8",
    repeating_gear: [{ name: "Axe" }, { name: "7" }],
  });
});

const extended = extend(base, (s) => {
  s.whole("fame");
  s.migration(({ values }) => Object.assign(values, { fame: values.xp }));
});

test("an extension numbers its own migrations, which run after the sheet's", async () => {
  const sheet = await play(extended, { attrs: old });
  expectValues(sheet, { sheet_format: 3, sheet_format_2: 2, fame: 14 });
  await sheet.set("fame", 3);
  expect(await exported(sheet)).toMatchObject({ format: 3, format_2: 2, fame: "3" });
  await importText(sheet, { format: 3, xp: 6 });
  expect(sheet.get("fame")).toBe("6");
});

test("a newer format of either gets a notice and no writes", async () => {
  const sheet = await play(extended, { attrs: { sheet_format: 1, sheet_format_2: 9, xp: 4 } });
  const notice = "This character is in the newer format 9. Update the sheet; nothing was changed.";
  await expectRefusal(sheet, () => sheet.click("gain"), notice);
  expect(sheet.get("level")).toBeUndefined();

  const other = await play(extended, { attrs: { transfer: '{"format": 3, "format_2": 3, "xp": 1}' } });
  await expectRefusal(other, () => other.click("import"), "Can't import: format 3 is newer than this sheet.");
});

test.each([
  [({ values }) => Object.assign(values, { level: "1" }), 'A migration sets "level", which is no input.'],
  [({ rows }) => rows("spells"), 'A migration asks for the section "spells".'],
])("a migration's mistake is named, and writes nothing: %#", async (step, message) => {
  const sheet = await play(
    extend(base, (s) => s.migration(step)),
    { attrs: { sheet_format: 3 }, strict: false },
  );
  expect([sheet.errors[0].message, sheet.get("sheet_format_2")]).toEqual([expect.stringContaining(message), undefined]);
});

test("a migration may retire a name that is declared again, and a value that it deletes stays as stored", async () => {
  const again = extend(base, (s) =>
    s.migration(
      ({ values }) => Object.assign(values, { xp: `${values.xp}0`, character_name: undefined, experience: "9" }),
      {
        retired: ["xp"],
      },
    ),
  );
  const sheet = await play(again, { attrs: { sheet_format: 3, xp: 4, experience: 7, character_name: "Ada" } });
  expectValues(sheet, { xp: 40, experience: 7, character_name: "Ada" });
});

function paces(s) {
  s.use(transfer());
  s.whole("speed");
  s.whole("reach", { initial: 1 });
  s.text("notes");
  s.migration(({ values }) => {
    values.speed = `${values.speed * 5}`;
    values.reach = `${values.reach * 5 + values.notes.length}`;
  });
}

test.each([
  [{ speed: 30 }, "30"],
  [{ speed: 6 }, "30"],
  [{ speed: 30, notes: "old" }, "150"],
])("where 30 is a default setting, %j with no format ends on %s", async (attrs, speed) => {
  const sheet = await play(paces, { attrs, script: { settings: { speed: ["30"] } } });
  expectValues(sheet, { speed, sheet_format: 2 });
});

test("a migration gets the default of a key that an export lacks, and stores no NaN", async () => {
  const sheet = await play(paces);
  await importText(sheet, { format: 1, speed: "fast" });
  expectValues(sheet, { speed: "fast", reach: 5 });
  expect(JSON.stringify(sheet.attrs())).not.toContain("NaN");
});
