import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, test, vi } from "vitest";
import { inPackage } from "../../build/project/package.ts";
import { command } from "../build/command.ts";
import { blocksOf, blockWith, readersFolder, runExample } from "../support/docs.ts";
import { folderOf } from "./folder.ts";
import { number, output, text, worker } from "./sheets.ts";

beforeEach(() => void vi.stubEnv("GITHUB_WORKSPACE", undefined));

const orbwright = (cwd, ...args) => command(args, { cwd });

const twoFaults = {
  "a,b c.html": '<p>\n  <input type="text" name="50%">\n<input name="attr_a">\n<input name="attr_b">',
};

test("--format github writes an annotation for each finding, and escapes the sheet's text", async () => {
  const { status, stdout } = await orbwright(folderOf(twoFaults), "check", ".", "--format", "github");
  expect(status).toBe(1);
  expect(stdout.trim().split("\n")).toEqual([
    expect.stringMatching(/^::error file=a%2Cb c\.html,line=2,col=3,title=field-name::The name "50%25" does not/),
    expect.stringMatching(/^::warning .*line=3,col=1,title=input-type::.*%0AAlso in 1 other place: a,b c\.html:4$/),
    expect.stringMatching(/^1 error, 1 warning/),
  ]);
});

test("--format sarif gives each result its rule, region and other places", async () => {
  const { version, runs } = JSON.parse(
    (await orbwright(folderOf(twoFaults), "check", ".", "--format", "sarif")).stdout,
  );
  const [{ tool, results }] = runs;
  const at = (startLine, startColumn) => ({
    physicalLocation: { artifactLocation: { uri: "a%2Cb%20c.html" }, region: { startLine, startColumn } },
  });
  expect(version).toBe("2.1.0");
  expect(results).toMatchObject([
    { ruleId: "field-name", level: "error", locations: [at(2, 3)] },
    { ruleId: "input-type", level: "warning", locations: [at(3, 1)], relatedLocations: [at(4, 1)] },
  ]);
  expect(results.map(({ ruleIndex }) => tool.driver.rules[ruleIndex].id)).toEqual(["field-name", "input-type"]);
});

test("SARIF doubles a message's braces, and keeps to GitHub's limit of related places", async () => {
  const html = '<button type="roll" value="@{gone}"></button>\n'.repeat(1005);
  const { stdout } = await orbwright(folderOf({ "x.html": html }), "check", ".", "--format", "sarif", "--no-play");
  const [{ message, relatedLocations }] = JSON.parse(stdout).runs[0].results;
  expect(message.text).toMatch(/^"@\{\{gone\}\}" names/);
  expect(relatedLocations).toHaveLength(1000);
});

test("each file of translations/ is read", async () => {
  const dir = folderOf({
    "x.html": '<b data-i18n="a"></b>',
    "translation.json": '{"a": "A"}',
    "translations/de.json": '{\n"a" "A"}',
  });
  const { findings } = JSON.parse((await orbwright(dir, "check", ".", "--json")).stdout);
  expect(findings).toMatchObject([{ rule: "translation", file: join("translations", "de.json"), line: 2 }]);
});

test.each([
  [["--format", "serif"], 'Did you mean "sarif"'],
  [["--json", "--format", "text"], "disagree"],
  [["--since", "gone"], "There is no file or folder gone"],
])("%j exits with 2 and a message", async (flags, message) => {
  expect(await orbwright(folderOf(twoFaults), "check", ".", ...flags)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});

test.each([1, 2])("a baseline that release %i wrote still forgives all that it lists", async (release) => {
  const dir = inPackage(`test/fixtures/baseline-${release}`);
  const listed = JSON.parse(readFileSync(`${dir}/baseline.json`, "utf8")).findings;
  expect(new Set(listed.map(({ rule }) => rule)).size).toBeGreaterThan(12);
  expect(await orbwright(dir, "check", ".", "--baseline", "baseline.json")).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^No findings, besides \d+ in the baseline/),
  });
});

test("each repeat of a played fault names its own field, and a baseline forgives only those that it lists", async () => {
  const doubling = (name) =>
    `${number(name)}${output(`${name}2`)}${worker(`on("change:${name}", (e) => setAttrs({ ${name}2: 2 * e.newValue }));`)}`;
  const dir = folderOf({ "x.html": ["a", "b"].map(doubling).join("\n") });
  writeFileSync(join(dir, "baseline.json"), (await orbwright(dir, "check", ".", "--json")).stdout);
  writeFileSync(join(dir, "x.html"), ["a", "c"].map(doubling).join("\n"));
  const { findings } = JSON.parse((await orbwright(dir, "check", ".", "--json", "--baseline", "baseline.json")).stdout);
  expect(findings).toMatchObject([{ line: 5, message: expect.stringMatching(/^"c2" becomes "NaN"/) }]);
});

test("the manual's commands run, and its finding is what is printed", async () => {
  const dir = folderOf({
    "my-sheet/x.html": text("motto"),
    "old-sheet/x.html": text("motto") + text("creed"),
    "x.html": `${number("a")}\n${output("b")}\n${worker('on("change:a", (e) => setAttrs({ b: 2 * e.newValue }));')}`,
  });
  const [commands] = blocksOf("docs/checker.md", "sh");
  const runs = [];
  for (const line of commands.code.trim().split("\n")) runs.push(await orbwright(dir, ...line.split(" ").slice(1)));
  expect(runs).toMatchObject([{ status: 0 }, { status: 1, stdout: expect.stringContaining("title=upgrade-field") }]);
  expect((await orbwright(dir, "check", "x.html")).stdout).toContain(
    blocksOf("docs/checker.md", "text")[0].code.trim(),
  );
});

test("the manual's program runs", async () => {
  expect(await runExample(blockWith("docs/checker.md", "checkSheet("))).toMatchObject({ status: 0 });
});

test("in a project, a finding points at the author's own pug and TypeScript", async () => {
  const dir = readersFolder();
  expect((await orbwright(dir, "init", "game", "--template", "plain")).status).toBe(0);
  const append = (file, code) => {
    const path = join(dir, "game/sheet", file);
    appendFileSync(path, `${code}\n`);
    return { file: join("game/sheet", file), line: readFileSync(path, "utf8").trimEnd().split("\n").length };
  };
  const pug = append("sheet.pug", 'input(name="attr_untyped")');
  const script = append("worker.ts", 'on("sheet:opened", () => JSON.parse("{"));');
  expect((await orbwright(dir, "build", "game")).status).toBe(0);
  expect(JSON.parse((await orbwright(dir, "check", "game", "--json")).stdout).findings).toMatchObject([
    { rule: "play-exception", ...script },
    { rule: "input-type", ...pug },
  ]);
});
