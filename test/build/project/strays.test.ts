// An author's files as systems and editors really leave them.
import { existsSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { createBuilder } from "../../../build/compile/builder.ts";
import { writeDist } from "../../../build/save/dist.ts";
import { compiled, project, save } from "../../support/project.ts";

const ignoresCase = existsSync("PACKAGE.JSON");

async function expectRenamings(renamings) {
  const files = Object.fromEntries(Object.keys(renamings).map((name) => [name, "{}"]));
  const { faults } = await compiled(files).catch((error) => error);
  const advice = faults.map(({ file, cause }) => [file.split(/[\\/]sheet[\\/]/)[1], cause.split("Rename it to ")[1]]);
  expect(Object.fromEntries(advice)).toEqual(renamings);
}

test("a file that an editor or a download has misnamed fails the build, with its right name", () =>
  expectRenamings({
    "game.json.txt": "game.json.",
    "game.json.json": "game.json.",
    "game.jsonc": "game.json.",
    "game (1).json": "game.json.",
    "lang/de.json.txt": "lang/de.json.",
    "lang/fr.json.rtf": "lang/fr.json.",
    "parts/house.pug.txt": "parts/house.pug.",
    "style/_house.scss.TXT": "style/_house.scss.",
  }));

test.skipIf(ignoresCase)("so does a name in the wrong case, where that matters", () =>
  expectRenamings({
    "Game.JSON": "game.json.",
    "lang/DE.json": "lang/de.json.",
    "lang/fr.JSON": "lang/fr.json.",
    "Parts/House.pug": "parts/house.pug.",
    "Preview.PNG": "preview.png.",
  }),
);

test("any other source that the build passes over is named in a warning", async () => {
  const dir = project({
    "game.json": {},
    "game.json.txt": {},
    "de.json": {},
    "parts/huose.pug": "p",
    "style/extra.scss": "",
    "notes.md": "",
    "game.schema.json": {},
    "game.json.bak": {},
  });
  mkdirSync(join(dir, "parts"));
  writeFileSync(join(dir, "parts/house.pug"), "p");
  const { warnings } = await createBuilder(dir).build();
  expect(warnings.map((text) => text.slice(dir.length + 1).replace(" The build does not use this file.", ""))).toEqual([
    'sheet/de.json: Did you mean "lang/de.json"?',
    "sheet/game.json.txt: It reads game.json instead.",
    'sheet/parts/huose.pug: Did you mean "parts/house.pug"?',
    "sheet/style/extra.scss:",
    "parts/house.pug: Move it into sheet/.",
  ]);
});

test("what macOS and editors leave behind changes nothing", async () => {
  const litter = ["lang/._de.json", "._game.json", ".DS_Store", "__MACOSX/game.json", "game.json~", "#game.json#"];
  const dir = project(Object.fromEntries(litter.map((name) => [name, "\0\x05\x16\x07"])));
  symlinkSync("someone@somewhere.123", join(dir, "sheet/.#game.json"));
  symlinkSync(join(dir, "sheet"), join(dir, "sheet/loop"), "junction");
  const { warnings, otherTranslations } = await createBuilder(dir, { i18n: true }).build();
  expect([warnings, [...otherTranslations.keys()]]).toEqual([[], ["de"]]);
});

test.each(["game.json", "lang"])("%s as a link to nothing fails the build", async (name) => {
  const dir = project();
  symlinkSync(join(dir, "gone"), join(dir, "sheet", name));
  await expect(createBuilder(dir).build()).rejects.toThrow(`${name}: This is a link to something that is not there.`);
});

test("Windows-1252 is read, and a warning shows how, since Czech can pass for it", async () => {
  const { name, warnings } = await compiled({ "game.json": iconv.encode('{\n"name": "Café" }', "cp1252") });
  expect([name, warnings]).toEqual(["Café", [expect.stringMatching(/game\.json:2: .* as Windows-1252: .*Café/)]]);
});

test.each(["game.json", "lang/en.json", "parts/house.pug", "style/_house.scss"])(
  "%s in Windows-1251 fails the build with the cause",
  async (name) => {
    const failure = new RegExp(`${name.split("/").at(-1)}.*UTF-8`);
    await expect(compiled({ [name]: iconv.encode("// Сферы\n", "cp1251") })).rejects.toThrow(failure);
  },
);

test("a build deletes the translations that only an earlier one wrote, and nobody else's", async () => {
  const dir = project({ "lang/nl.json": {} });
  const out = join(dir, "dist");
  const translated = await createBuilder(dir, { i18n: true }).build();
  const translations = () => readdirSync(out, { recursive: true }).filter((name) => name.includes("translation"));
  writeDist(translated, out);
  translated.otherTranslations.delete("nl");
  expect([writeDist(translated, out), readdirSync(join(out, "translations"))]).toEqual([[], ["de.json"]]);

  const plain = await createBuilder(dir).build();
  expect([writeDist(plain, out), translations()]).toEqual([[], []]);

  writeDist(translated, out);
  save(dir, "../dist/translations/de.json", { mended: "by hand" });
  expect(writeDist(plain, out)).toEqual([expect.stringMatching(/de\.json: This build did not write it/)]);
  expect(translations()).toEqual(["translations", join("translations", "de.json")]);
});
