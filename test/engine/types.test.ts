import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";

const FIXTURE = "test/engine/fixtures/mistakes.ts";

test("the type checker infers every value, and names the field and the cause of each kind of mistake", () => {
  const options =
    "--ignoreConfig --noEmit --strict --noUncheckedIndexedAccess --allowImportingTsExtensions --module nodenext --lib es2023".split(
      " ",
    );
  const args = ["node_modules/typescript/bin/tsc", ...options, FIXTURE];
  const { stdout } = spawnSync(process.execPath, args, { encoding: "utf8" });
  const errors = [...stdout.matchAll(/^\S+\((\d+),\d+\): error (.*)/gm)].map(([, line, text]) => [Number(line), text]);

  const saying = (words) => expect.stringMatching(words.replace(/[()]/g, "\\$&").replace(" ... ", ".*"));
  const lines = readFileSync(FIXTURE, "utf8").split("\n");
  const expected = lines.flatMap((line, index) =>
    /^ +\/\/ Says: /.test(line) ? [[index + 2, saying(line.split("Says: ")[1])]] : [],
  );
  expect(errors).toEqual(expected);
});
