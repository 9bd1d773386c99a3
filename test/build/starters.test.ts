// Each starter, as `init` writes it. .ci/installs does the same from the packed tarball.
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { npmRun, startedFolder } from "../support/author.ts";
import { orbwright, project } from "../support/project.ts";

test.each(["blank", "d20", "plain"])("%s type-checks, builds, passes its tests and gives no finding", (template) => {
  const dir = startedFolder(template);
  expect(npmRun(dir, "typecheck")).toEqual({ status: 0, output: "" });
  const tested = npmRun(dir, "test");
  expect(tested).toEqual({ status: 0, output: expect.stringMatching(/pass [1-9]|\d passed/) });
  expect(tested.output).not.toContain("warning");
  expect(orbwright(["check", dir]).stdout).toMatch(/^No findings/);
});

test("Roll20's globals are typed", () => {
  const dir = startedFolder("plain");
  const mistakes = [
    'getAttrs(["hp"], (v) => v.hpp);',
    "setAttrs({ hp: undefined });",
    'on("change:hp", (e) => e.value);',
  ];
  writeFileSync(join(dir, "sheet/worker.ts"), `${mistakes.join("\n")}\nexport {};`);
  expect(npmRun(dir, "typecheck").output.match(/(?<=worker\.ts\()\d/g)).toEqual(["1", "2", "3"]);
});

test("an unknown template is refused before anything is written", () => {
  const dir = join(project(), "game");
  const { status, stderr } = orbwright(["init", dir, "--template", "d2"]);
  expect([status, stderr, existsSync(dir)]).toEqual([2, expect.stringContaining('Did you mean "d20"?'), false]);
});
