// Projects with a script of their own: sheet.ts, an extension of the orb game, or worker.ts.
import { mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { createBuilder } from "../../../build/compile/builder.ts";
import { serveLive } from "../../../build/serve/live.ts";
import { projectSource } from "../../../build/serve/sources.ts";
import { readMarkup } from "../../../src/roll20/markup/index.ts";
import { openBuilt } from "../../support/editions.ts";
import { built, compiled, project, save } from "../../support/project.ts";
import { command } from "../command.ts";
import { extensionOf, KINDS, sheetOf } from "../own-sheets.ts";

const eventually = (check) => vi.waitFor(check, { timeout: 30_000 });
const scriptOf = (html) => html.slice(html.indexOf('<script type="text/worker">'));

const builtIn = (dir, options) => createBuilder(dir, options).build();

async function serve(dir) {
  const updates = [];
  const { close } = await serveLive(projectSource(dir, {}), 0, (update) => updates.push(update));
  onTestFinished(close);
  return () => Object.assign({ failure: null }, ...updates);
}

describe.each(Object.entries(KINDS))("%s", (kind, files) => {
  // The starters of each kind are also played by the checker.
  test("builds with no node_modules and no finding, plays, and gives the same bytes through a link", async () => {
    const { html, css, warnings, findings } = await built(files);
    const sheet = await openBuilt({ html });
    await sheet.set("luck", 4);
    expect([sheet.get("fortune"), warnings, findings]).toEqual(["8", [], []]);

    const other = project();
    mkdirSync(join(other, "deep (é)"));
    symlinkSync(project(files), join(other, "deep (é)/link"), "junction");
    const linked = await builtIn(join(other, "deep (é)/link"));
    expect([html === linked.html, css === linked.css, linked.warnings]).toEqual([true, true, []]);
  });

  test("bakes in a language", async () => {
    const { html, warnings } = await compiled(files, { lang: "de" });
    expect([html.includes(">Glück<"), html.includes('lang="de"'), warnings]).toEqual([true, true, []]);
  });

  test("leaves translating to Roll20", async () => {
    const { html, otherTranslations, findings } = await built(files, { i18n: true });
    const translation = otherTranslations.get("de");
    const sheet = await openBuilt({ html, translation, attrs: { luck: 9 } });
    expect([html.includes('data-i18n="field-luck"'), translation["field-luck"], findings]).toEqual([true, "Glück", []]);
    await sheet.click("pray");
    expect(sheet.get("notice")).toBe(kind === "worker.ts" ? undefined : "Genug Glück.");
  });

  test("reloads when its script changes, and outlives a mistake", async () => {
    const dir = project(files);
    const latest = await serve(dir);
    const name = kind === "worker.ts" ? "sums.ts" : "sheet.ts";
    save(dir, name, `\n${files[name]}}`);
    await eventually(() => expect(latest().failure).toContain(`${name}:`));
    save(dir, name, files[name].replace("2 *", "4321 *"));
    await eventually(() => expect([latest().failure, latest().sheet.html.includes("4321")]).toEqual([null, true]));
  });
});

test("play follows a sheet.ts that appears, starts to extend the orb game, and goes", async () => {
  const dir = project();
  const latest = await serve(dir);
  const holds = () =>
    ["attr_xp", "attr_luck", "ow-orb"].map((text) => (latest().sheet.html + latest().sheet.css).includes(text));
  save(dir, "sheet.ts", sheetOf('s.whole("luck");'));
  await eventually(() => expect(holds()).toEqual([false, true, false]));
  save(dir, "sheet.ts", extensionOf('s.whole("luck");'));
  await eventually(() => expect(holds()).toEqual([true, true, true]));
  rmSync(join(dir, "sheet/sheet.ts"));
  await eventually(() => expect(holds()).toEqual([true, false, true]));
});

test("play follows a sheet.pug that appears, and goes", async () => {
  const dir = project({ "sheet.ts": sheetOf('s.whole("luck");') });
  const latest = await serve(dir);
  save(dir, "sheet.pug", "p Mine");
  await eventually(() => expect(latest().sheet.html).toContain("<p>Mine</p>"));
  rmSync(join(dir, "sheet/sheet.pug"));
  await eventually(() => expect(latest().sheet.html).toContain(">Luck<"));
});

test("a sheet that stands alone gets neither the orb game's picture nor its name", async () => {
  const dir = project();
  const picture = () => readFileSync(join(dir, "dist/preview.png"));
  await command(["build", dir]);
  expect(picture().equals(readFileSync("dist/preview.png"))).toBe(true);
  save(dir, "sheet.ts", sheetOf('s.whole("luck");'));
  save(dir, "lang/en.json", { "ui-sheet-name": "Salt Marsh" });
  expect((await command(["build", dir])).stdout).toMatch(/^Built Salt Marsh\./);
  expect(picture().equals(readFileSync("build/base/stand-in.png"))).toBe(true);
  expect(readFileSync(join(dir, "dist/sheet.json"), "utf8")).not.toMatch(/orb/i);
});

test("Roll20 is offered only the languages that a sheet has itself", async () => {
  const { otherTranslations, warnings } = await built({ "sheet.ts": sheetOf('s.whole("luck");') }, { i18n: true });
  expect([otherTranslations.size, warnings]).toEqual([0, []]);
});

test("a script holds only what it uses", async () => {
  const signs = ["_history", "There is nothing to undo", "import_unknown_keys", "Can't import", "socket"];
  const found = async (line) => {
    const script = scriptOf((await built({ "sheet.ts": sheetOf(line, 's.whole("luck");') })).html).replaceAll(
      "\\\n",
      "",
    );
    return signs.filter((sign) => script.includes(sign));
  };
  expect(await found("")).toEqual([]);
  expect(await found("s.use(undo());")).toEqual(signs.slice(0, 2));
  expect(await found("s.use(transfer());")).toEqual(signs.slice(2, 4));
});

test.each([
  ["a byte-order mark", (text) => Buffer.from(`\ufeff${text}`)],
  ["UTF-16 and CRLF", (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le")],
])("sources saved with %s give the same sheet", async (_, encode) => {
  const files = {
    "sheet.ts": `import motto from "./motto.json"; import { home } from "./home.ts";\n${sheetOf('s.text("a", { initial: motto + home + "ß" });')}`,
    "motto.json": '"Glück"\n',
    "home.ts": 'export const home = "Köln";\n',
  };
  const saved = await built(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, encode(text)])));
  expect([saved.html === (await built(files)).html, saved.warnings]).toEqual([true, []]);
  expect(saved.html).toContain('value="GlückKölnß"');
});

test("a script holds no markup, and no line numbers for a table of data", async () => {
  const rows = Array.from({ length: 50 }, (_, n) => `  { name: "Row ${n}", cost: -${n}.5, rare: true },\n`);
  const { html } = await compiled({
    "data.ts": `export const table = [\n${rows.join("")}];\nexport const cost = (n) => table[n].cost;`,
    "sheet.ts": `import { cost } from "./data.ts";\n${sheetOf('s.derived("cost", { n: s.whole("row") }, (v) => cost(v.n));')}`,
  });
  expect(scriptOf(html)).not.toContain("attr_cost");
  expect(html.match(/data\.ts:\d+/g)).toEqual(["data.ts:1", "data.ts:53"]);
});

test("a worker's CommonJS library leaves no path of this machine in the script", async () => {
  const { html } = await built({
    "worker.ts": 'import two from "./two.cjs"; on("sheet:opened", () => setAttrs({ a: two }));',
    "two.cjs": "module.exports = 2;",
    "sheet.pug": '+field("a")',
  });
  expect(scriptOf(html)).toContain('"two.cjs"(');
});

test("an unused source file is named, and one that holds only types is not", async () => {
  const dir = project({
    "sheet.ts": `import type { A } from "./types.ts";\n// import "./old.ts";\n${sheetOf('s.whole("luck");')}`,
    "types.ts": 'export type { A } from "./more.js";',
    "more.ts": "export type A = 1;",
    "old.ts": "",
    "game.json": {},
    "parts/house.pug": "p",
  });
  const { warnings } = await builtIn(dir);
  const unused = warnings.map((warning) => /([\w.]+): The build does not use this file/.exec(warning)?.[1]);
  expect(unused).toEqual(["game.json", "old.ts", "house.pug"]);
});

test("a word that a function would lack is named with its line", async () => {
  const files = KINDS["sheet.ts"];
  const { warnings } = await built({ ...files, "sheet.ts": files["sheet.ts"].replace('"lucky"', '"luky"') });
  expect(warnings).toEqual([expect.stringMatching(/sheet\.ts:5: lang\/en\.json has no key "luky".* "lucky"\?/)]);
});

test("the mixins draw any name for a worker, which declares nothing", async () => {
  const { html, findings } = await built({
    "worker.ts": 'on("clicked:repeating_pack:drop", () => setAttrs({ repeating_pack_count: 0, mood: "sad" }));',
    "lang/en.json": { "action-drop": "Let go" },
    "sheet.pug": `+panel("Things")
  +check("tired")
  +area("notes")
  +state("mood")(value="glad")
  +field("age")(type="number" value="20")
  +roll("luck")(value="[[1d6 + @{age}]]")
  +rows("pack")
    +labelled("count")(value="1")
    +action("drop")`,
  });
  const sheet = await openBuilt({ html, dice: [3] });
  await sheet.set("tired", true);
  await sheet.click("luck");
  const row = await sheet.addRow("pack", { count: 2 });
  await row.click("drop");
  const typeOf = (name) => readMarkup(html).top.fields.get(name).controls[0].type;
  expect([sheet.get("tired"), sheet.chat[0].rolls[0].total, row.get("count"), findings]).toEqual(["1", 23, "0", []]);
  expect([typeOf("tired"), typeOf("notes")]).toEqual(["checkbox", "textarea"]);
  expect(html).toMatch(/name="act_drop"[^>]*>(<[^>]*>)*Let go</);
});

test("a worker is not made strict", async () => {
  const { html } = await built({
    "worker.ts": 'import { one } from "./old.js"; total = one + 1; on("sheet:opened", () => setAttrs({ a: total }));',
    "old.js": "export const one = 1;",
    "sheet.pug": '+field("a")',
  });
  expect([html.includes("use strict"), (await openBuilt({ html })).get("a")]).toEqual([false, "2"]);
});

test("a failed build, and a failure in play, use the author's names", async () => {
  // The engine has names like these of its own.
  const dir = project({ "sheet.ts": sheetOf('const declare = s.whole("luck");', "declare.formula();") });
  expect((await command(["build", dir])).stderr).toMatch(/sheet\.ts:4: declare\.formula is not a function/);

  save(dir, "sheet.ts", sheetOf('s.action("pray", { changes: {} }, (prayer) => prayer.answer());'));
  const source = projectSource(dir, {});
  const { sheet, review } = await source.load();
  const played = await openBuilt({ html: sheet.html, strict: false });
  await played.click("pray");
  expect(played.errors[0].message).toMatch(/prayer\.answer is not a function.*sheet\.ts:3/);
  await review();
  expect(readFileSync(join(dir, "dist/sheet.html"), "utf8")).not.toContain("prayer");
});

test("a release is readable, takes the names in sheet.json, and needs a picture of its own", async () => {
  const manifest = { html: "luck.html", css: "look/luck.css", authors: "A", roll20userid: 1, instructions: "Pray." };
  const css = "b { color: ; ; width 3px }}\n";
  const dir = project({ ...KINDS["sheet.ts"], "sheet.json": manifest, "style/sheet.css": css });
  const filesIn = (folder) => readdirSync(join(dir, folder)).sort();
  await command(["build", dir]);
  expect(filesIn("dist")).toEqual(["look", "luck.html", "play.html", "preview.png", "sheet.json"]);
  expect((await command(["build", dir, "--release"])).stderr).toContain("Save one as sheet/preview.png");

  save(dir, "preview.png", "a picture");
  expect((await command(["build", dir, "--release"])).status).toBe(0);
  const [html, styles] = ["luck.html", "look/luck.css"].map((name) => readFileSync(join(dir, "release", name), "utf8"));
  expect([filesIn("release"), styles]).toEqual([["look", "luck.html", "preview.png", "sheet.json"], css]);
  expect([html.includes("2 * v.luck"), html.includes(dir), html.includes("<table")]).toEqual([true, false, false]);
  expect((await openBuilt({ html, attrs: { luck: 3 } })).get("fortune")).toBe("6");
});

test("a project offers the page its compendium, and a bad page is named by its line", async () => {
  const pages = (...more) => ({ "sheet.html": "<p></p>", "compendium.json": [{ name: "Rope" }, ...more] });
  expect(await built(pages())).toMatchObject({ compendium: [{ name: "Rope", data: {} }], warnings: [] });
  await expect(built(pages({}))).rejects.toThrow('compendium.json:5: A compendium page needs a "name"');
});

test("a rebuild gives what a first build would, whether a save adds a call or takes one away", async () => {
  const dir = project({ "sheet.ts": sheetOf('s.whole("luck");') });
  const builder = createBuilder(dir);
  const first = await builder.build();
  save(dir, "sheet.ts", sheetOf('s.whole("luck");', 's.section("packs").whole("load");'));
  await builder.buildForPlay();
  expect((await builder.build()).html === (await builtIn(dir)).html).toBe(true);
  save(dir, "sheet.ts", sheetOf('s.whole("luck");'));
  expect((await builder.build()).html === first.html).toBe(true);
});
