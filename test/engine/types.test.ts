import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";

test("the type checker infers every value, and catches each kind of mistake", () => {
  const options =
    "--ignoreConfig --noEmit --strict --noUncheckedIndexedAccess --allowImportingTsExtensions --module nodenext --lib es2023".split(
      " ",
    );
  const args = ["node_modules/typescript/bin/tsc", ...options, "test/engine/fixtures/mistakes.ts"];
  const { status, stdout } = spawnSync(process.execPath, args, { encoding: "utf8" });
  expect({ status, stdout }).toEqual({ status: 0, stdout: "" });
});
