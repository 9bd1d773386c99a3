import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { blocksOf, blockWith, runExample } from "./docs.ts";

test("every fenced block of a page is read, with its place", () => {
  const lines = readFileSync("README.md", "utf8").split("\n");
  const blocks = blocksOf("README.md");
  expect(blocks.length * 2).toBe(lines.filter((line) => /^ *```/.test(line)).length);
  for (const { line, lang, code } of blocks) {
    expect([lines[line - 1].trim(), lines[line].trim()]).toEqual([`\`\`\`${lang}`, code.split("\n")[0]]);
  }
  expect(() => blockWith("README.md", "no such words")).toThrow("0 blocks of README.md");
});

test("an example can import the package by its name", () => {
  const code = 'import { openSheet } from "orbwright/harness"; console.log(typeof openSheet);';
  expect(runExample(code)).toEqual({ status: 0, stdout: "function\n", stderr: "" });
});
