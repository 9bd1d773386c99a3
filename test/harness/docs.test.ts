import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { inPackage } from "../../build/project/package.ts";
import { defaultQuirks } from "../../src/harness/quirks.ts";
import { covered, measuredAlone } from "../../src/probe/coverage.ts";
import { readMarkup } from "../../src/roll20/markup/index.ts";
import { blocksOf, blockWith, readersFolder } from "../support/docs.ts";
import { say } from "./chat/table.ts";

const page = (name) => readFileSync(inPackage("docs", name), "utf8");
const blocks = blocksOf("docs/testing.md");
const html = blockWith("docs/testing.md", "<!-- sheet.html -->");
const files = {
  "sheet.html": html,
  "worker.js": readMarkup(html).scripts[0].source,
  ...Object.fromEntries(blocks.filter(({ file }) => file).map(({ file, code }) => [file, code])),
};
const node = (cwd, ...args) =>
  spawnSync(process.execPath, args, { cwd, encoding: "utf8", env: { ...process.env, NO_COLOR: "1" } });

test("the first test passes under node --test, and the examples run", () => {
  const examples = blocks.filter(({ lang, file }) => lang === "js" && !file);
  const named = Object.fromEntries(examples.map(({ code }, index) => [`${index}.mjs`, code]));
  const all = ["sheet.test.mjs", ...Object.keys(named)].map((name) => `await import("./${name}");`).join("");
  const cwd = readersFolder({ ...files, ...named, "all.mjs": all });
  expect(examples).toHaveLength(2);
  expect(node(cwd, "--test", "all.mjs")).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/pass 1\n.*fail 0/),
  });
});

test("the tests of worker source pass under Vitest", () => {
  const { stdout } = node(readersFolder(files), inPackage("node_modules/vitest/vitest.mjs"), "run", "worker.test.ts");
  expect(stdout).toMatch(/Tests +2 passed \(2\)/);
});

test("the probe's command writes what is promised, and its counts are right", () => {
  const cwd = readersFolder();
  const args = blockWith("docs/roll20.md", "orbwright probe").trim().split(" ").slice(2);
  node(cwd, inPackage("lib/cli.js"), ...args);
  expect(readdirSync(join(cwd, args[1]))).toEqual(["sheet.css", "sheet.html"]);
  expect(page("roll20.md")).toContain(`answers ${measuredAlone.length} quirks`);
  expect(page("roll20.md")).toContain(`for ${covered.length - measuredAlone.length} more`);
});

test("each quirk is listed with its default", () => {
  const rows = (page("testing.md") + page("chat.md")).split("\n");
  for (const [name, value] of Object.entries(defaultQuirks)) {
    expect(rows.find((row) => row.startsWith(`| \`${name}\` |`))?.split("|")[2], name).toContain(String(value));
  }
});

test("all the dice of the table roll", async () => {
  const rows = page("chat.md")
    .split("## Dice\n")[1]
    .split("\n")
    .filter((row) => row.startsWith("| `"))
    .slice(0, 7);
  const samples = rows.flatMap((row, index) =>
    row
      .split("|")[1]
      .match(/(?<=[ ]`)[^`]+/g)
      .map((code) => (index === 0 || index === 6 ? code : `4d20${code}`)),
  );
  expect(samples.length).toBeGreaterThan(30);
  for (const sample of samples) expect((await say(`[[${sample}]]`)).rolls, sample).toHaveLength(1);
});
