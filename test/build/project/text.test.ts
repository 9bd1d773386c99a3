import { join } from "node:path";
import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { readText } from "../../../build/project/text.ts";
import { folderOf } from "../../check/folder.ts";

const read = (bytes) => readText(join(folderOf({ "game.json": bytes }), "game.json"));
const fileWith = (name) => `{\n  "name": "${name}"\n}\n`;

const western = [
  "Café “ok”",
  "Größe, Füße und „Spaß“",
  "Épée créée «\u00a0à côté\u00a0» de l’Œuvre…",
  "Ação, eleições e CORAÇÃO",
  "¿Señor? ¡Ñu! 1º",
  "Blåbærsyltetøy på øya",
  "Þú átt óþægilegt sverð",
  "voilà\u00a0», dit-il à\u00a0l’été",
  "Hääyö – £5, ½ m², 20 €",
];
const others = ["Сферы", "Мир сфер", "Ёж", "Δύναμη", "Siła", "宝玉の力", "力", "🎲"];

describe.each([
  ["UTF-8", (text) => Buffer.from(text)],
  ["UTF-8 with a mark", (text) => Buffer.from(`\uFEFF${text}`)],
  ["UTF-16 LE", (text) => Buffer.from(`\uFEFF${text}`, "utf16le")],
  ["UTF-16 BE", (text) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16()],
  ["UTF-16 LE without a mark", (text) => Buffer.from(text, "utf16le")],
  ["UTF-16 BE without a mark", (text) => Buffer.from(text, "utf16le").swap16()],
])("%s", (_, encode) => {
  test("is read in any alphabet, however short", () => {
    for (const text of ["{}", ...[...western, ...others].map(fileWith)]) expect(read(encode(text))).toBe(text);
  });
});

test.each(western)("Windows-1252 is read: %s", (name) => {
  expect(read(iconv.encode(fileWith(name), "cp1252"))).toBe(fileWith(name));
});

const refusal = /game\.json:2: Its encoding is not UTF-8.*Save the file as UTF-8/;

test.each([...western, ...others])("UTF-8 with one Windows-1252 byte is refused at that line: %s", (name) => {
  const bytes = Buffer.concat([Buffer.from(`{ "a": "${name}",\n "b": "Bob`), Buffer.from([0x92]), Buffer.from('s" }')]);
  expect(() => read(bytes)).toThrow(refusal);
});

test.each([
  ["Сферы", "cp1251"],
  ["Мир", "cp1251"],
  ["Їжак і світ", "cp1251"],
  ["Ёж", "cp1251"],
  ["Сила", "koi8-r"],
  ["Δύναμη", "cp1253"],
  ["Siła żywiołów", "cp1250"],
  ["宝玉の力", "shiftjis"],
  ["力量宝珠", "gbk"],
])("%s in %s is refused", (name, encoding) => {
  expect(() => read(iconv.encode(fileWith(name), encoding))).toThrow(refusal);
});
