import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join, resolve } from "node:path";
import pug from "pug";
import { expect, test, vi } from "vitest";
import { COMMANDS } from "../../../build/cli/table.ts";
import { createBuilder } from "../../../build/compile/builder.ts";
import { built, orbwright, project, save } from "../../support/project.ts";
import { command } from "../command.ts";

const read = (...path) => readFileSync(join(...path), "utf8");

test("every command has help, and the version is the package's", async () => {
  for (const name of Object.keys(COMMANDS)) {
    expect(await command([name, "--help"])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining(`orbwright ${name}`),
    });
  }
  expect((await command(["--version"])).stdout.trim()).toBe(JSON.parse(read("package.json")).version);
});

test.each([
  [[], "Usage: orbwright"],
  [["bake"], 'There is no command "bake"'],
  [["init"], "Name the folder"],
  [["init", "package.json"], "ENOTDIR"],
  [["build", "--fast"], "Unknown option '--fast'"],
  [["build", "a", "b"], "Expected one path"],
  [["build", "docs"], "There is no sheet/ folder"],
  [["build", "--lang", "xx"], 'There is no language "xx". Choose from en, de'],
  [["build", "--lang", "de", "--i18n"], "not both"],
  [["build", "--out", "sheet"], "--out may not be"],
])("%j is wrong usage", async (args, cause) => {
  const { status, stderr } = await command(args);
  expect([status, stderr]).toEqual([2, expect.stringContaining(cause)]);
  expect(stderr).not.toMatch(/\n\s+at /);
});

test("init starts the standard game, and never overwrites a file", async () => {
  const dir = project();
  writeFileSync(join(dir, "package.json"), "{}");
  expect((await command(["init", dir])).stdout).toMatch(/created .*game\.json[\s\S]*kept .*package\.json/);
  expect(await command(["build"], { cwd: dir })).toMatchObject({
    status: 0,
    stderr: "",
    stdout: expect.stringContaining("into the HTML tab"),
  });
  expect(read(dir, "dist/sheet.html") === read("dist/sheet.html")).toBe(true);
  expect(readdirSync(join(dir, "dist")).sort()).toEqual(readdirSync("dist").sort());

  save(dir, "game.json", "{ /* mine */ }");
  expect((await command(["init", dir])).status).toBe(0);
  expect([read(dir, "sheet/game.json"), read(dir, "package.json")]).toEqual(["{ /* mine */ }", "{}"]);
});

test("a path that looks like a number stays as it was typed", async () => {
  const dir = project({ "sheet.html": "<p></p>" });
  renameSync(join(dir, "sheet"), join(mkdirSync(join(dir, "007"), { recursive: true }), "sheet"));
  expect((await command(["build", "--i18n", "007", "--out", "1.10"], { cwd: dir })).status).toBe(0);
  expect(readdirSync(dir).sort()).toEqual(["007", "1.10"]);
});

test("init names this package by a path that holds when the folder is reached through a link", async () => {
  const dir = project();
  symlinkSync(mkdirSync(join(dir, "a/b/c"), { recursive: true }) && join(dir, "a/b/c"), join(dir, "link"), "junction");
  expect((await command(["init", join(dir, "link/game")])).status).toBe(0);
  const path = JSON.parse(read(dir, "link/game/package.json")).devDependencies.orbwright.replace("file:", "");
  expect(resolve(realpathSync(join(dir, "link/game")), path)).toBe(realpathSync("."));
});

test("each project gets an id of its own, which its page carries", async () => {
  const [dir, other] = [project(), project()];
  for (const each of [dir, other]) await command(["init", each, "--template", "blank"]);
  const [id, otherId] = [dir, other].map((each) => JSON.parse(read(each, "package.json")).orbwright.id);
  await command(["build", dir]);
  expect([id === otherId, read(dir, "dist/play.html").includes(`"id":"${id}"`)]).toEqual([false, true]);
});

test("--i18n writes the translations, and a failed build leaves them alone", async () => {
  const dir = project();
  expect((await command(["build", dir, "--i18n"])).stdout).toContain("translation.json into the Translation tab");
  expect(JSON.parse(read(dir, "dist/translations/de.json"))["ui-undo"]).toBe("Rückgängig");
  const good = read(dir, "dist/sheet.html");
  save(dir, "game.json", { advancePrice: 1 });
  save(dir, "style/_house.scss", "\n.a { color: $nope; }");
  expect(await command(["build"], { cwd: dir })).toMatchObject({
    status: 1,
    stderr: "sheet/style/_house.scss:2: Undefined variable.\nNothing was written.\n",
  });
  expect(read(dir, "dist/sheet.html") === good).toBe(true);
});

test.each([
  ["parts/house.pug", "p\np(a=", /house\.pug:2: The end of the string reached/],
  ["parts/house.pug", 'p\n+show("sped")', /house\.pug:2: There is no field "sped" here. Did you mean "speed"\?/],
  ["parts/house.pug", 'p\n+action("udno")', /house\.pug:2: There is no action "udno" here. Did you mean "undo"\?/],
  [
    "parts/house.pug",
    'p\np!= word("ui-skils")',
    /house\.pug:2: lang\/en.json has no key "ui-skils". Did you mean "ui-skills"\?/,
  ],
  ["parts/house.pug", "p\n+nope", /house\.pug:2: There is no mixin "nope"/],
  ["parts/house.pug", "p\n- let let = 1", /house\.pug:2: /],
  ["parts/house.pug", "p\ninclude nope.pug", /house\.pug:2: There is no file .*nope\.pug/],
  ["parts/house.pug", 'input(type="checkbox" name="attr_mine" value="0")', /house\.pug:1: .*\(checkbox-value\)/],
  ["style/_house.scss", "\n\n.a {", /_house\.scss:3: expected/],
  ["style/_house.scss", ".a {\n  scroll-behavior: auto;\n}", /_house\.scss:2: .*"behavior".*\(css-rejected\)/],
  ["sheet.json", "{\n nope", /sheet\.json:2: .*not valid JSON/],
])("a broken %s fails with its file, line and cause: %j", async (name, content, failure) => {
  await expect(built({ [name]: content })).rejects.toThrow(failure);
});

test("a fault in our own workers fails with its file, line and cause", () => {
  const copy = project();
  for (const name of ["package.json", "lib", "sheet", "build/base", "src/engine", "src/rules", "src/workers"])
    cpSync(name, join(copy, name), { recursive: true });
  symlinkSync(resolve("node_modules"), join(copy, "node_modules"), "junction");
  for (const [line, failure] of [
    ["const = 1;", /src\/workers\/index\.ts:1: Expected identifier/],
    ['throw new Error("Not today");', /src\/workers\/index\.ts:1: Not today/],
  ]) {
    writeFileSync(join(copy, "src/workers/index.ts"), `${line}\n${read("src/workers/index.ts")}`);
    const { status, stderr } = orbwright(["build"], { cwd: copy, cli: join(copy, "lib/cli.js") });
    expect([status, stderr, existsSync(join(copy, "dist"))]).toEqual([1, expect.stringMatching(failure), false]);
  }
});

test("a builder compiles the templates again only for a file that feeds them", async () => {
  const dir = project({ "sheet.pug": "include part.pug", "part.pug": "b", "worker.ts": "", "style/sheet.scss": "" });
  const compile = vi.spyOn(pug, "compile");
  const builder = createBuilder(dir);
  const first = await builder.build();
  save(dir, "style/sheet.scss", ".mine { color: teal; }");
  const second = await builder.build();
  expect([second.css.includes("teal"), second.otherTranslations === first.otherTranslations]).toEqual([true, true]);
  expect(compile).toHaveBeenCalledTimes(1);
  save(dir, "part.pug", "p");
  await builder.build();
  expect(compile).toHaveBeenCalledTimes(2);
});

test("a builder follows each edit, and recovers from a broken one", async () => {
  const dir = project();
  const builder = createBuilder(dir);
  const first = await builder.build();
  save(dir, "parts/house.pug", "p(");
  await expect(builder.build()).rejects.toThrow("house.pug:1");
  save(dir, "parts/house.pug", "p.mine One");
  expect((await builder.build()).html).toContain('<p class="mine">One</p>');
  save(dir, "parts/house.pug", "");
  save(dir, "style/_house.scss", ".mine { color: teal; }");
  save(dir, "game.json", { name: "Renamed" });
  expect(await builder.build()).toMatchObject({ name: "Renamed", css: expect.stringContaining("teal") });
  save(dir, "game.json", {});
  expect((await builder.build()).html === first.html).toBe(true);
});
