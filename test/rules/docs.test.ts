import { expect, test } from "vitest";
import { blocksOf, runExample } from "../support/docs.ts";

test.each(blocksOf("docs/rules.md"))("the example at line $line prints what its comments say", ({ code }) => {
  const promised = [...code.matchAll(/console\.log.*; \/\/ (.*\n)/g)].map(([, line]) => line);
  expect(promised).not.toEqual([]);
  expect(runExample(code)).toEqual({ status: 0, stdout: promised.join(""), stderr: "" });
});
