// A published sheet, from `init --from` to `build --release`.
import { existsSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { publicSource } from "../../../build/init/package-json.ts";
import { loadSheet } from "../../../build/review/load-sheet.ts";
import { approveSheet } from "../../../build/review/review.ts";
import { openSheet } from "../../../src/harness/index.ts";
import { folderOf } from "../../check/folder.ts";
import { blocksOf, readersFolder } from "../../support/docs.ts";
import { built, save } from "../../support/project.ts";
import { command } from "../command.ts";
import { sheetOf } from "../own-sheets.ts";
import { block, contentsOf, MARKUP, manifestWith, movedIn, OLD, oldFolder, WORKER } from "./old-sheets.ts";

const HTML = "Old Gate.html";
const read = (...path) => readFileSync(join(...path), "utf8");
const texts = (change) =>
  Object.fromEntries([HTML, "gate.css", "sheet.json", "translation.json"].map((name) => [name, change(OLD[name])]));
const crlf = (text) => text.replaceAll("\n", "\r\n");
const FAULTY = '<input type="checkbox" name="attr_shaken" value="0">\n';

async function liftAfter(html, might) {
  const sheet = await openSheet({ html });
  await sheet.set("might", might);
  const lift = sheet.get("lift");
  sheet.close();
  return lift;
}

test("a sheet moves in, builds to the very same files, and is released as them", async () => {
  const cwd = oldFolder({ "README.md": "Not the sheet's." });
  const before = contentsOf(join(cwd, "old"));
  const { "README.md": _, ...sheet } = before;
  const init = await command(["init", "new", "--from", "old"], { cwd });
  expect(init).toMatchObject({ status: 0, stderr: "", stdout: expect.stringContaining("npm pack") });
  expect([contentsOf(join(cwd, "old")), contentsOf(join(cwd, "new/original"))]).toEqual([before, sheet]);
  expect(["sheet.html", "worker.js", "style/sheet.css"].map((name) => read(cwd, "new/sheet", name))).toEqual([
    MARKUP,
    WORKER,
    OLD["gate.css"],
  ]);

  expect(await command(["build", "new"], { cwd })).toMatchObject({ status: 0, stderr: "" });
  expect(contentsOf(join(cwd, "new/dist"))).toMatchObject(sheet);
  expect(await liftAfter(read(cwd, "new/dist", HTML), 7)).toBe("70");
  expect(await command(["build", "new", "--release"], { cwd })).toMatchObject({ status: 0, stderr: "" });
  expect(contentsOf(join(cwd, "new/release"))).toEqual(sheet);
});

test("the manual's sheet goes from its first command to its last", async () => {
  const blocks = blocksOf("docs/moving-in.md");
  const [manifest, credited] = blocks.filter(({ lang }) => lang === "json").map(({ code }) => code);
  let cwd = readersFolder({
    "old/sheet.json": manifest,
    "old/tollgate.html": blocks.find(({ lang }) => lang === "html").code,
    "old/tollgate.css": "label { color: teal; }",
    "old/preview.png": "a picture",
  });
  // So small a sheet needs little play.
  const run = (args) => command(args[0] === "compare" ? [...args, "--effort", "0.2"] : args, { cwd });
  for (const { lang, code, file } of blocks) {
    if (file || code === credited) writeFileSync(join(cwd, file ?? "sheet/sheet.json"), code);
    for (const line of lang === "sh" ? code.trim().split("\n") : []) {
      const [program, ...args] = line.split(" ");
      if (program === "cd") cwd = join(cwd, args[0]);
      else expect({ line, ...(await run(args)) }).toMatchObject({ line, status: 0, stderr: "" });
    }
  }
  expect(readdirSync(join(cwd, "release"))).toEqual(["preview.png", "sheet.json", "tollgate.css", "tollgate.html"]);
  expect((await run(["check", "release", "--baseline", "baseline.json"])).stdout).toMatch(/^No findings/);

  save(cwd, "sheet.ts", read(cwd, "sheet/sheet.ts").replace("Math.trunc", ""));
  expect(await run(["compare", "original", "."])).toMatchObject({ status: 1, stdout: expect.stringContaining("2.5") });
});

describe("as it was saved", () => {
  test.each([
    ["CRLF", crlf],
    ["CR", (text) => text.replaceAll("\n", "\r")],
    ["a byte-order mark", (text) => `\ufeff${text}`],
    ["UTF-16", (text) => Buffer.from(`\ufeff${crlf(text)}`, "utf16le")],
    ["Windows-1252", (text) => iconv.encode(text, "cp1252"), /Gate\.html:2: .*Windows-1252: .*Größe/],
  ])("with %s", async (_, encode, ...doubts) => {
    const { build, warnings } = await movedIn(texts(encode));
    expect(await build()).toMatchObject({
      html: OLD[HTML],
      css: OLD["gate.css"],
      manifest: OLD["sheet.json"],
      translationText: OLD["translation.json"],
      legacy: true,
      warnings: [],
    });
    expect(warnings).toEqual(doubts.map((doubt) => expect.stringMatching(doubt)));
  });

  test.each([
    ["a broken sheet.json", { "sheet.json": OLD["sheet.json"].replace('"1",', '"1"') }, /sheet\.json:7: .*not valid/],
    ["a broken translation", { "translation.json": '{\n"a": "b",\n}' }, /translation\.json:\d: .*not valid/],
    ["an empty translation", { "translation.json": "" }, /translation\.json:1: .*it is empty/],
    ["no CSS", { "gate.css": undefined }, /names "gate.css", which is not there, so the sheet has no styles/],
    ["a misnamed HTML file", { "sheet.json": manifestWith({ html: "x.html" }) }, /Old Gate\.html was taken for it/],
    ["a name outside its folder", { "sheet.json": manifestWith({ css: "../x.css" }) }, /gate\.css was taken for it/],
  ])("with %s, which is named and stops no build", async (_, changes, warning) => {
    const { root, dir, warnings } = await movedIn(changes);
    expect(warnings).toEqual([expect.stringMatching(warning)]);
    expect(await command(["build", dir])).toMatchObject({ status: 0, stderr: "" });
    const sides = ["old", "new", "new/original", "new/dist"].map((name) => loadSheet(join(root, name)));
    const [old, ...others] = (await Promise.all(sides)).map((side) => side.texts);
    expect([others, readdirSync(root)]).toEqual([Array(3).fill(old), ["new", "old"]]);
  });

  test("as one HTML file, whose sheet.json is made for it", async () => {
    const lone = { "sheet.json": undefined, "translation.json": undefined };
    const { build, warnings } = await movedIn(lone, { from: `old/${HTML}` });
    const { manifest, copies } = await build();
    expect([JSON.parse(manifest), [...copies.keys()]]).toEqual([
      { html: HTML, css: "gate.css", legacy: false },
      ["translations/de.json"],
    ]);
    expect(warnings).toEqual([expect.stringContaining("seems written for the legacy sanitizer")]);
  });

  test("as legacy, by its CSS or by the flag", async () => {
    const unsaid = await movedIn({ "sheet.json": manifestWith({ legacy: undefined }) });
    const flagged = await movedIn({ "sheet.json": manifestWith({ legacy: false }) }, { legacy: true });
    expect([(await unsaid.build()).legacy, (await flagged.build()).manifest]).toEqual([true, OLD["sheet.json"]]);
  });

  test("with several blocks, wherever they stand, which stay apart and in order", async () => {
    const blocks = Array.from({ length: 11 }, (_, n) => `const n = ${n};\n`);
    const inline = "<b>a<SCRIPT data-x=1 type='text/worker' >// last</script >b</b>\n";
    const { dir, build } = await movedIn({ [HTML]: `  ${blocks.map(block).join("")}${inline}` });
    rmSync(join(dir, "sheet/worker-2.js"));
    const kept = [...blocks.toSpliced(1, 1), "// last\n"];
    expect((await build()).html).toBe(`<b>ab</b>\n${kept.map(block).join("")}`);
  });

  test("with a block in a comment, which stays there", async () => {
    const html = `<!--\n${block("log(1);\n")}-->\n${OLD[HTML]}`;
    const { dir, build } = await movedIn({ [HTML]: html });
    expect([(await build()).html, read(dir, "sheet/worker.js")]).toEqual([html, WORKER]);
  });

  test("with sources of its own in a sheet/, which make it no project", async () => {
    const { texts } = await loadSheet(join(oldFolder({ "sheet/sheet.pug": "+theirs" }), "old"));
    expect(texts.html).toBe(OLD[HTML]);
  });

  test("with translators' files in any state, and no translation.json", async () => {
    const languages = {
      "translations/ru.json": iconv.encode('{"hero":"Герой"}', "cp1251"),
      "translations/de.json": iconv.encode('{"hero":"Größe"}', "cp1252"),
      "translations/fr.json": "{",
    };
    const html = `<b data-i18n="hero"></b>\n${OLD[HTML]}`;
    const { root, dir } = await movedIn({ ...languages, [HTML]: html, "translation.json": undefined });
    expect(await command(["build", dir])).toMatchObject({ status: 0, stderr: "" });
    expect(contentsOf(join(dir, "dist/translations"))).toEqual(contentsOf(join(root, "old/translations")));
  });

  test("with several stylesheets, of which it names none", async () => {
    const { warnings } = await movedIn({ "sheet.json": manifestWith({ css: undefined }), "dark.css": "" });
    expect(warnings).toEqual([expect.stringContaining("which of dark.css, gate.css is its CSS")]);
  });

  test("with no script", async () => {
    const { dir, build } = await movedIn({ [HTML]: `${MARKUP}<p>🎲</p>\n` });
    expect([(await build()).html, existsSync(join(dir, "sheet/worker.js"))]).toEqual([`${MARKUP}<p>🎲</p>\n`, false]);
  });
});

test.each([
  [["new", "--from", "old"], { "gate.css": iconv.encode("/* Сила */", "cp1251") }, /gate\.css:1: .*not UTF-8/],
  [["new", "--from", "old"], { [HTML]: "Not Found" }, /holds no HTML tag/],
  [["new", "--from", "old"], { [HTML]: `${OLD[HTML]}<script type="text/worker">` }, /html:14: .*no <\/script>/],
  [["new", "--from", "old"], { "sheet.json": manifestWith({ advanced: true }) }, /Beacon/],
  [["new", "--from", "."], {}, /no HTML file. These folders do: old/],
  [["new", "--from", "gone"], {}, /no file or folder gone/],
  [["old/new", "--from", "old"], {}, /in the old sheet's folder/],
  [["old", "--from", `old/${HTML}`], {}, /in the old sheet's folder/],
  [["taken", "--from", "old"], { "../taken/package.json": "{}" }, /package\.json exists already/],
  [["taken", "--from", "old"], { "../taken/test": "" }, /ENOTDIR|EEXIST/],
  [["new", "--from", "old", "--template", "d20"], {}, /not both/],
  [["new", "--legacy"], {}, /--legacy goes with --from/],
])("init %j names what is wrong, and writes nothing: %#", async (args, changes, cause) => {
  const cwd = oldFolder(changes);
  const before = readdirSync(cwd, { recursive: true });
  expect(await command(["init", ...args], { cwd })).toMatchObject({ status: 2, stderr: expect.stringMatching(cause) });
  expect(readdirSync(cwd, { recursive: true })).toEqual(before);
});

test("old faults stop no build and are not checked again, but new ones are named in the author's files", async () => {
  const cwd = oldFolder({ [HTML]: FAULTY + block("const = 1;\n") + OLD[HTML], "gate.css": ".parent {}\n" });
  await command(["init", "new", "--from", "old"], { cwd });
  const [dir, inProject] = [join(cwd, "new"), { cwd: join(cwd, "new") }];
  const check = () => command(["check", ".", "--baseline", "baseline.json", "--json"], inProject);
  save(dir, "sheet.html", `<p>Moved down</p>\n${FAULTY}${MARKUP}`);
  expect(await command(["build"], inProject)).toMatchObject({ status: 0, stderr: "" });
  expect(JSON.parse((await check()).stdout).findings).toEqual([]);

  save(dir, "sheet.html", `${FAULTY}${MARKUP}${FAULTY.replace("shaken", "prone")}`);
  save(dir, "worker-2.js", `${WORKER}missing();\n`);
  save(dir, "style/sheet.css", ".parent {}\n\n.cookie {}\n");
  save(dir, "sheet.json", manifestWith({ legacy: "true" }));
  const { status, stderr } = await command(["build"], inProject);
  expect([
    status,
    stderr
      .replaceAll("\\", "/")
      .match(/^sheet\/\S+(?=: )/gm)
      .sort(),
  ]).toEqual([1, ["sheet/sheet.html:9", "sheet/sheet.json:8", "sheet/style/sheet.css:3", "sheet/worker-2.js:5"]]);
});

test("check names the author's JSON files, even for a fault that has no line", async () => {
  const { dir } = await movedIn({ "sheet.json": manifestWith({ legacy: undefined }), "translations/de.json": "{" });
  await command(["build", dir]);
  const { findings } = JSON.parse((await command(["check", ".", "--no-play", "--json"], { cwd: dir })).stdout);
  const files = findings.map(({ file }) => file.replaceAll("\\", "/")).filter((file) => file.endsWith(".json"));
  expect(files.sort()).toEqual(["sheet/sheet.json", "sheet/translations/de.json"]);
});

test("check says when dist/ lacks an edit, and not when a file was only saved again", async () => {
  const { dir } = await movedIn();
  await command(["build", dir]);
  const warningAfter = async (name, text) => {
    save(dir, name, text);
    const later = new Date(Date.now() + 5000);
    utimesSync(join(dir, "sheet", name), later, later);
    return (await command(["check", dir, "--no-play"])).stderr;
  };
  expect(await warningAfter("worker.js", WORKER)).toBe("");
  expect(await warningAfter("style/sheet.css", "b {}")).toContain("lacks your latest edits");
  expect(await warningAfter("sheet.ts", "not a program")).toContain("lacks your latest edits");
});

test("a builder follows each file, and tells the page where the script's lines are from", async () => {
  const { dir, build } = await movedIn();
  await build();
  save(dir, "worker-2.js", "log(1);");
  save(dir, "style/sheet.css", "b {}");
  save(dir, "sheet.html", "<p>\n</p>\n");
  expect(await build()).toMatchObject({
    html: `<p>\n</p>\n${block(WORKER)}${block("log(1);\n")}`,
    css: "b {}",
    origins: [[4, "sheet/worker.js", 1], [8], [10, "sheet/worker-2.js", 1], [11]],
  });
  save(dir, "worker-2.js", '\nlog("</script>");');
  await expect(build()).rejects.toThrow(/worker-2\.js:2: Roll20 ends the script at this <\/script>/);
  rmSync(join(dir, "sheet/worker-2.js"));
  writeFileSync(join(dir, "baseline.json"), "[]");
  await expect(build().then(approveSheet)).rejects.toThrow("baseline.json: This is not a baseline");
});

test("it stays the author's own once every old file has been replaced", async () => {
  const { dir, build } = await movedIn();
  for (const name of ["sheet.html", "worker.js", "style/sheet.css"]) rmSync(join(dir, "sheet", name));
  save(dir, "sheet.pug", 'input(type="number" name="attr_might" value="0")');
  save(dir, "sheet.ts", sheetOf('s.whole("might");'));
  const { html, css, manifest } = await build();
  expect([html.includes('id="orbwright"'), css, manifest]).toEqual([false, "", OLD["sheet.json"]]);
});

test.each([
  [{ "sheet.html": MARKUP + block(WORKER) }],
  [{ "sheet.pug": "include sheet.html", "sheet.html": MARKUP, "worker.js": WORKER }],
  [
    {
      "sheet.pug": `include a.html\nscript(type="text/worker")\n  include worker.js`,
      "a.html": MARKUP,
      "worker.js": WORKER,
    },
  ],
])("a sheet/ that was put together by hand is not the orb game: %#", async (files) => {
  const { html, css, warnings } = await built(files);
  expect([await liftAfter(html, 2), html.split("factor = 10").length, html.includes("ow-"), css, warnings]).toEqual([
    "20",
    2,
    false,
    "",
    [],
  ]);
});

test("old blocks and the engine's stand side by side, and the checker is told what the engine derives", async () => {
  const { dir, build } = await movedIn();
  save(dir, "worker.js", 'on("change:lift", (e) => setAttrs({ notes: e.newValue }));\n');
  save(
    dir,
    "sheet.ts",
    sheetOf('s.derived("lift", { might: s.whole("might", { initial: 3 }) }, (v) => 10 * v.might);'),
  );
  const sheet = await build();
  expect([await liftAfter(sheet.html, 5), await approveSheet(sheet), sheet.warnings]).toEqual(["50", [], []]);
  expect(sheet.html.match(/<script type="text\/worker">\n\/\* derives: .*\blift\b/g)).toHaveLength(1);
});

test("check reports old code that writes one of the engine's own fields, until the engine's is renamed", async () => {
  const { dir } = await movedIn({ [HTML]: `${MARKUP}<span name="attr_notice"></span>\n` });
  save(dir, "worker.js", 'on("change:might", () => setAttrs({ notice: "Strong", luck: 1 }, { silent: true }));\n');
  const clashes = async (options) => {
    save(dir, "sheet.ts", sheetOf('s.whole("luck");').replace(/\);\s*$/, `, ${options});`));
    await command(["build", dir]);
    const { findings } = JSON.parse((await command(["check", dir, "--json"])).stdout);
    return findings.filter(({ rule }) => rule === "play-two-writers").map(({ message }) => message);
  };
  expect(await clashes("{}")).toEqual([expect.stringMatching(/writes "notice", .* Rename the engine's/)]);
  expect(await clashes('{ names: { notice: "status" } }')).toEqual([]);
});

test("a script that is left in the markup is named, since the engine cannot hear it", async () => {
  const { warnings } = await built({ "sheet.html": OLD[HTML], "sheet.ts": sheetOf('s.whole("luck");') });
  expect(warnings).toEqual([expect.stringMatching(/sheet\.html:8: The engine and this script will miss/)]);
});

describe("--release", () => {
  const release = async (changes) => {
    const { dir } = await movedIn(changes);
    return { dir, ...(await command(["build", dir, "--release"])) };
  };

  test.each([
    [{ "sheet.json": manifestWith({ authors: " ", roll20userid: undefined }) }, /needs "authors".*\n.*"roll20userid"/],
    [{ "sheet.json": manifestWith({ instructions: "" }) }, /needs "instructions"/],
    [{ "sheet.json": manifestWith({ css: undefined }) }, /needs "css" to name a file/],
    [{ "sheet.json": `${OLD["sheet.json"]},` }, /sheet\.json:\d+: Roll20's repository refuses it/],
    [{ "translation.json": "{" }, /translation\.json:1: Roll20's repository refuses it/],
    [{ "art/gate.jpg": undefined }, /Save one as sheet\/art\/gate\.jpg/],
    [{ "art/gate.jpg": readFileSync("build/base/stand-in.png") }, /not a stand-in/],
  ])("fails on what the repository would refuse: %#", async (changes, cause) => {
    const { dir, status, stderr } = await release(changes);
    expect([status, stderr, existsSync(join(dir, "release"))]).toEqual([1, expect.stringMatching(cause), false]);
  });

  test("names a translation that is left over, and deletes none", async () => {
    const { dir } = await release();
    rmSync(join(dir, "sheet/translations/de.json"));
    expect((await command(["build", dir, "--release"])).stderr).toMatch(/de\.json: This build did not write it/);
    expect(existsSync(join(dir, "release/translations/de.json"))).toBe(true);
  });

  test("never replaces the copy that the sheet is compared with", async () => {
    const { dir } = await movedIn();
    save(dir, "sheet.html", "<p>New</p>");
    const { status, stderr } = await command(["build", "--release", "--out", "original/"], { cwd: dir });
    expect([status, stderr, read(dir, "original", HTML)]).toEqual([2, expect.stringContaining("original/"), OLD[HTML]]);
  });

  test("passes on its warnings, and ends every line in LF", async () => {
    const { dir, status, stderr } = await release({
      [HTML]: `${OLD[HTML]}<table></table>`,
      "gate.css": "\n@font-face {}",
      "translations/de.json": '{\r\n"hero": "Held",\r\n}',
    });
    expect([status, stderr.match(/sheet\.\w+:\d+/g), read(dir, "release/translations/de.json")]).toEqual([
      0,
      ["sheet.html:8", "sheet.css:2"],
      '{\n"hero": "Held",\n}',
    ]);
  });
});

test.each([
  ["git+ssh://git@example.com/a/orbwright.git#abc", "git+ssh://git@example.com/a/orbwright.git#abc"],
  ["https://example.com/orbwright/-/orbwright-1.2.3.tgz", "1.2.3"],
  ["git+file:///home/a/orbwright#abc", undefined],
  ["file:../orbwright-1.2.3.tgz", undefined],
])("Orbwright installed from %s is depended on as %s", (resolved, dependency) => {
  const record = { packages: { "node_modules/orbwright": { version: "1.2.3", resolved } } };
  const dir = folderOf({ "node_modules/.package-lock.json": JSON.stringify(record) });
  expect(publicSource(join(dir, "node_modules/orbwright"))).toBe(dependency);
});
