// The sheet's tests run on the workers' source and on the built sheet, under both answers to each of Roll20's unknowns.
import { readFileSync } from "node:fs";
import { describe, onTestFinished } from "vitest";
import { encode } from "../../src/engine/declare/derived.ts";
import { createSay } from "../../src/engine/declare/text.ts";
import { declare, start } from "../../src/engine/whole.ts";
import { mockRoll20, openSheet } from "../../src/harness/index.ts";
import { defaultQuirks } from "../../src/harness/quirks.ts";
import { orbGame } from "../../src/workers/index.ts";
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

/** What the HTML of a sheet with other data would give as defaults. */
function defaultsFor(data) {
  const say = createSay((key) => words[key], String);
  const { fields, sections } = declare(orbGame, { data, say });
  const nameOf = ({ section, name }) => (section ? `repeating_${section.name}_${name}` : name);
  const all = [...fields, ...sections.flatMap((section) => section.fields)];
  return Object.fromEntries(all.map((field) => [nameOf(field), encode(field.initial, say)]));
}

/** Runs the workers' source. `data` replaces part of what the build hands the script, and `data.data` is the game. */
export async function openSource({ data, sheet = orbGame, wrap = (globals) => globals, ...options } = {}) {
  const markup = options.defaults ? {} : data?.data ? { defaults: defaultsFor(data.data) } : { html };
  // Listing hundreds of listeners takes a stack trace for each.
  const mock = closedAfterTest(mockRoll20({ ...markup, listsListeners: false, ...options }));
  start(wrap(mock.globals), sheet, { data: game, words, ...data });
  await mock.reopen();
  return mock;
}

const editions = {
  source: openSource,
  "built, with every unknown the other way": (options) =>
    openBuilt({ ...options, quirks: { ...flipped(unknowns), ...options?.quirks } }),
};

/** Runs a suite on each edition, with its way to open a character. It is for what Roll20's behaviour bears on. */
export function inEveryEdition(suite) {
  for (const [name, open] of Object.entries(editions)) describe(name, () => suite(open));
}
