// The sheet's tests run on the workers' source and on the built sheet, under both answers to each of Roll20's unknowns.
import { readFileSync } from "node:fs";
import { describe, onTestFinished } from "vitest";
import { mockRoll20, openSheet } from "../../src/harness/index.ts";
import { defaultQuirks } from "../../src/harness/quirks.ts";
import { describe as describeWorkers } from "../../src/workers/describe.ts";
import { start } from "../../src/workers/start.ts";
import { game, words } from "./game.ts";

export const html = readFileSync("dist/sheet.html", "utf8");

export const unknowns = Object.keys(defaultQuirks).filter(
  // Handlers that run in two browsers at once make twice the calls, and have tests of their own.
  (name) => typeof defaultQuirks[name] === "boolean" && name !== "otherViewersRunHandlers",
);
export const flipped = (names) => Object.fromEntries(names.map((name) => [name, !defaultQuirks[name]]));

function closedAfterTest(sheet) {
  onTestFinished(() => sheet.close());
  return sheet;
}

export const openBuilt = async (options = {}) => closedAfterTest(await openSheet({ html, ...options }));

export async function openSource({ data, migrations, wrap = (globals) => globals, ...options } = {}) {
  const sheetData = { game, words, translated: false, ...data };
  const defaults = [...describeWorkers(sheetData).defaults].map(([{ section, name }, value]) => [
    section ? `repeating_${section}_${name}` : name,
    value,
  ]);
  const mock = closedAfterTest(mockRoll20({ defaults: Object.fromEntries(defaults), ...options }));
  start(wrap(mock.globals), sheetData, migrations);
  await mock.reopen();
  return mock;
}

const editions = {
  source: openSource,
  built: openBuilt,
  "built, with every unknown the other way": (options) => openBuilt({ quirks: flipped(unknowns), ...options }),
};

/** Runs a suite on each edition. The suite gets the function that opens a character. */
export function inEveryEdition(suite) {
  for (const [name, open] of Object.entries(editions)) describe(name, () => suite(open));
}
