// Small sheets of the engine's own, run on the mock with no HTML.
import { readFileSync } from "node:fs";
import { onTestFinished } from "vitest";
import { defineSheet } from "../../src/engine/index.ts";
import { declare, start } from "../../src/engine/whole.ts";
import { mockRoll20 } from "../../src/harness/index.ts";

const shared = JSON.parse(readFileSync("build/base/lang/en.json", "utf8"));
const sheetOf = (body) => (typeof body === "function" ? defineSheet(body) : body);

/** `body` is a sheet, or the function that declares one. */
export async function play(body, { words, script, wrap = (globals) => globals, ...options } = {}) {
  const mock = mockRoll20(options);
  onTestFinished(() => mock.close());
  start(wrap(mock.globals), sheetOf(body), { words: { ...shared, ...words }, ...script });
  await mock.reopen();
  return mock;
}

export const blueprintOf = (body) => declare(sheetOf(body), { say: String });
