import { randomUUID } from "node:crypto";
import { lstatSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { UsageError } from "../command.ts";
import { inPackage } from "../package.ts";

const read = (path: string): string => readFileSync(inPackage(path), "utf8");

const starterTest = `// Plays the built sheet in Orbwright's offline Roll20. \`npm test\` builds it first.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { openSheet } from "orbwright/harness";

const html = readFileSync(new URL("../dist/sheet.html", import.meta.url), "utf8");

test("ending a chapter grants a free advance", async () => {
  const sheet = await openSheet({ html });
  await sheet.click("end_chapter");
  assert.equal(sheet.get("chapter"), "1");
  assert.equal(sheet.get("free_advances"), "1");
  sheet.close();
});
`;

function starterFiles(dir: string): Record<string, string> {
  const manifest = {
    private: true,
    type: "module",
    scripts: {
      build: "orbwright build",
      start: "orbwright play",
      check: "orbwright check .",
      test: "orbwright build && node --test",
    },
    // The copy that made this folder, which is known to exist wherever it came from. npm follows links first.
    devDependencies: { orbwright: `file:${relative(realpathSync(dir), inPackage()).replaceAll("\\", "/")}` },
    orbwright: { id: randomUUID() },
  };
  return {
    // With "replace", deleting a line deletes what it names.
    "sheet/game.json": read("sheet/game.json").replace(/^( *)"format".*\n/m, '$&$1"overlay": "replace",\n'),
    "sheet/game.schema.json": read("sheet/game.schema.json"),
    "test/sheet.test.mjs": starterTest,
    "package.json": `${JSON.stringify(manifest, null, 2)}\n`,
  };
}

export async function run(dir: string | undefined): Promise<number> {
  if (!dir) throw new UsageError("Name the folder to start in, as in: orbwright init my-game");
  mkdirSync(join(dir, "sheet"), { recursive: true });
  for (const [name, text] of Object.entries(starterFiles(dir))) {
    const path = join(dir, name);
    const isThere = lstatSync(path, { throwIfNoEntry: false });
    if (!isThere) {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, text, { flag: "wx" });
    }
    console.log(isThere ? `kept     ${path} (it already exists)` : `created  ${path}`);
  }
  console.log(`\nEdit ${join(dir, "sheet/game.json")}, then run "orbwright build" or "orbwright play" in that folder.`);
  console.log('To run its test there: "npm install", "orbwright build", then "node --test".');
  return 0;
}
