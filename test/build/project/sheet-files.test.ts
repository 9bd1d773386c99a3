import { join } from "node:path";
import { expect, test } from "vitest";
import { UsageError } from "../../../build/project/command.ts";
import { findSheets, readSheetFiles } from "../../../build/project/sheet-files.ts";
import { folderOf } from "../../check/folder.ts";

test("sheet.json says which files are meant, even with a stray comma or the wrong case", () => {
  const dir = folderOf({
    "sheet.json": '{"html": "B.html", "css": "look.css", "legacy": false,}',
    "a.html": "A",
    "b.html": "B",
    "b.css": "no",
    "look.css": "yes",
    "translation.json": '{"k": "v"}',
  });
  expect(readSheetFiles(dir)).toMatchObject({
    name: "b",
    html: "B",
    css: "yes",
    legacy: false,
    translation: { k: "v" },
  });
  expect(readSheetFiles(join(dir, "a.html"))).toMatchObject({ html: "A", css: "", manifestText: undefined });
});

test("a lone file takes the CSS beside it, and flags override", () => {
  const dir = folderOf({ "x.html": "X", "play.html": "", "only.css": "C", "de.txt": '{"k": "w"}' });
  expect(readSheetFiles(dir)).toMatchObject({ html: "X", css: "C", legacy: false, translation: undefined });
  const flags = { css: join(dir, "x.html"), translation: join(dir, "de.txt"), legacy: true };
  expect(readSheetFiles(join(dir, "x.html"), flags)).toMatchObject({ css: "X", legacy: true, translation: { k: "w" } });
});

test("without the legacy key, a sheet is legacy only if its CSS expects the old prefixes", () => {
  const files = { "x.html": '<p class="a">', "sheet.json": '{"html": "x.html"}' };
  const isLegacy = (css) => readSheetFiles(folderOf({ ...files, "x.css": css })).legacy;
  expect([isLegacy(".sheet-a {}"), isLegacy(".a {}")]).toEqual([true, false]);
});

test("a broken translation is kept as text only", () => {
  const files = readSheetFiles(folderOf({ "x.html": "X", "translation.json": "{oops" }));
  expect(files).toMatchObject({ translation: undefined, translationText: "{oops" });
});

test("what macOS leaves beside a sheet is not a second one", () => {
  const dir = folderOf({ "x.html": "X", "._x.html": "\0\x05", "a.css": "C", "._a.css": "\0\x05" });
  expect(readSheetFiles(dir)).toMatchObject({ html: "X", css: "C" });
});

test.each([
  [{}, ".", "holds no HTML file"],
  [{}, "gone", "There is no file or folder"],
  [{ "a.html": "", "b.html": "" }, ".", "several HTML files (a.html, b.html)"],
  [{ "a.css": "" }, "a.css", "is not a sheet's HTML"],
  [{ "a.html": Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0, 0, 13]) }, ".", "is a binary file"],
  [{ "a.html": "x".repeat(21 * 1024 * 1024) }, ".", "over 20 MB"],
])("unreadable input %# is a usage error", (files, path, message) => {
  const read = () => readSheetFiles(join(folderOf(files), path));
  expect(read).toThrow(UsageError);
  expect(read).toThrow(message);
});

test("sheets are found at any depth", () => {
  const manifest = '{"html": "x.html"}';
  const dir = folderOf({ "a/b/sheet.json": manifest, "a/b/x.html": "", "c/sheet.json": manifest });
  expect(findSheets(dir)).toEqual([join(dir, "a/b")]);
});
