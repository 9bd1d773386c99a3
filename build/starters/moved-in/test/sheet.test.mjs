// Plays the sheet beside its copy in original/. To keep a difference that you mean: npm run compare -- --accept ID
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";

const require = createRequire(import.meta.url);
const command = join(require.resolve("orbwright/package.json"), "..", require("orbwright/package.json").bin.orbwright);

test("players would see no difference from the sheet that moved in", () => {
  const { status, stdout, stderr } = spawnSync(process.execPath, [command, "compare", "original", "."], {
    cwd: new URL("..", import.meta.url),
    encoding: "utf8",
  });
  assert.equal(status, 0, stdout + stderr);
});
