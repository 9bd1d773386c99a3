import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { inPackage } from "../../../build/project/package.ts";
import { folderOf } from "../../check/folder.ts";

const count = (...args) =>
  spawnSync(process.execPath, [inPackage("lib/tools/count-sheets.js"), ...args], { encoding: "utf8" });

test("it counts the sheets that open with no error, and says what the others did", () => {
  const sheets = { clean: "log(1)", broken: "\nmissing()", plain: undefined };
  const files = Object.entries(sheets).flatMap(([name, script]) => [
    [`${name}/sheet.json`, '{ "html": "x.html" }'],
    [`${name}/x.html`, script ? `<script type="text/worker">${script}</script>` : "<p></p>"],
  ]);
  const { status, stdout } = count(folderOf(Object.fromEntries(files)));
  expect(status).toBe(0);
  expect(stdout).toContain("broken\n  load: ReferenceError: missing is not defined (line 2");
  expect(stdout).toContain(
    "2 sheets with a worker: 1 open with no error, 1 with errors, 0 crash the harness. Skipped: 1",
  );
  expect(count().status).toBe(2);
});
