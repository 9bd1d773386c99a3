import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { inPackage } from "../../../build/project/package.ts";
import { rules } from "../../../src/check/rules/index.ts";
import { folderOf } from "../../check/folder.ts";
import { number, output, worker } from "../../check/sheets.ts";
import { command } from "../command.ts";

const node = (cwd, ...args) => spawnSync(process.execPath, args, { cwd, encoding: "utf8" });
const check = (cwd, ...args) => command(["check", ...args], { cwd });

const doubling = (read) =>
  `${number("a")}\n${output("b")}\n${worker(`on("change:a", (e) => setAttrs({ b: 2 * ${read} }));`)}`;
const faulty = doubling("e.newValue");
const sound = doubling("(e.newValue || 0)");

test("a sound sheet passes, and the report says how much was played", async () => {
  const dir = folderOf({ "x.html": sound });
  expect(await check(dir, "x.html")).toMatchObject({
    status: 0,
    stdout: "No findings. Played 1 of 1 control.\n",
    stderr: "",
  });
  expect(JSON.parse((await check(dir, ".", "--json")).stdout)).toEqual({
    findings: [],
    play: { played: 1, controls: 1, steps: expect.any(Number), settings: 0, complete: true },
  });
});

test("the printed test, pasted into a file, fails until the sheet is mended", async () => {
  const dir = folderOf({ "x.html": faulty, "translation.json": "\uFEFF{}" });
  const { status, stdout } = await check(dir, "x.html");
  expect(status).toBe(1);
  expect(stdout).toContain("x.html:4:1  error  play-bad-value");
  const [printed, header] = stdout.match(/(?:^ {4}.*\n)+/gm);
  writeFileSync(join(dir, "pasted.test.mjs"), header + printed);
  mkdirSync(join(dir, "node_modules"));
  symlinkSync(inPackage(), join(dir, "node_modules/orbwright"), "junction");
  expect(node(dir, "--test", "pasted.test.mjs")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("ERR_ASSERTION"),
  });
  writeFileSync(join(dir, "x.html"), sound);
  expect(node(dir, "--test", "pasted.test.mjs").status).toBe(0);
});

test("--json gives steps for playing rules only; --no-play and --ignore leave findings out", async () => {
  const dir = folderOf({ "x.html": faulty, "x.css": "\n.sheet-rolltemplate-a .sheet-this {}" });
  const found = async (...flags) => JSON.parse((await check(dir, "x.html", "--json", ...flags)).stdout).findings;
  const [css, played] = await found("--seed", "5");
  expect(css).toEqual({
    rule: "css-rejected",
    severity: "error",
    file: "x.css",
    line: 2,
    column: 30,
    message: expect.any(String),
  });
  expect(played.steps).toEqual([expect.stringContaining("seed: 5"), 'await sheet.set("a", "");']);
  expect(await found("--no-play")).toEqual([css]);
  expect(await found("--ignore", "css-rejected,manifest", "--ignore", "play-bad-value")).toEqual([]);
});

test("a baseline forgives old findings wherever they move, but not new ones or more of the same", async () => {
  const broken = '<input type="text" name="hp">';
  const dir = folderOf({ "x.html": broken + faulty });
  writeFileSync(join(dir, "base.json"), (await check(dir, "x.html", "--json")).stdout);
  const after = async (html) => {
    writeFileSync(join(dir, "x.html"), html);
    return await check(dir, "x.html", "--baseline", "base.json");
  };
  expect(await after(`\n\n${broken}${faulty}`)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("besides 2 in the baseline"),
  });
  expect(await after(`${broken}<input type="text" name="mp">`)).toMatchObject({
    status: 1,
    stdout: expect.not.stringContaining('name "hp"'),
  });
  expect((await after(`${broken}\n${broken}`)).status).toBe(1);
});

test("a project's dist/ is what gets checked, and warnings alone pass", async () => {
  const dir = folderOf({
    "sheet/game.json": "{}",
    "dist/sheet.html": '<input name="attr_a">',
    "dist/play.html": "<svg>",
  });
  expect(await check(dir, ".")).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/dist.sheet\.html:1:1 {2}warning {2}input-type/),
  });
});

test("a sheet's text cannot drive the terminal", async () => {
  const { stdout } = await check(folderOf({ "x.html": '<input type="text" name="\x1b[2J">' }), ".");
  expect(stdout).toContain("field-name");
  expect(stdout).not.toContain("\x1b");
});

test.each([
  [[], "Name the sheet"],
  [["empty"], "holds no HTML file"],
  [["project"], 'Run "orbwright build" first'],
  [["picture.html"], "binary file"],
  [["notes.html"], "holds no HTML tag"],
  [["x.html", "--css", "gone.css"], "There is no file gone.css"],
  [["x.html", "--seed", "many"], "whole number"],
  [["x.html", "--ignore", "play-stail"], 'Did you mean "play-stale"'],
  [["x.html", "--baseline", "gone.json"], "There is no baseline"],
  [["x.html", "--baseline", "x.html"], "is not a baseline"],
])("%j exits with 2 and a message", async (args, message) => {
  const files = {
    "x.html": sound,
    "notes.html": "",
    "picture.html": "PNG\0\0\0",
    "empty/a.txt": "",
    "project/sheet/a": "",
  };
  const { status, stdout, stderr } = await check(folderOf(files), ...args);
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  expect(stderr).toContain(message);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test("the manual lists every rule with its severity", async () => {
  const rows = readFileSync(inPackage("docs/checker.md"), "utf8").matchAll(/^\| `([a-z-]+)` \| (error|warning) /gm);
  expect(Object.fromEntries(Array.from(rows, ([, rule, severity]) => [rule, severity]))).toEqual(
    Object.fromEntries(rules.map(({ id, severity }) => [id, severity])),
  );
});
