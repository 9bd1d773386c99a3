// Every command and option. The help, the parsing and the type of each command's flags all come from here.
import type { FlagsOf, Options } from "../project/command.ts";

const languageOptions = {
  lang: { type: "string", value: "CODE", help: "Bake in a language: en (the default), or one in sheet/lang/" },
  i18n: { type: "boolean", help: "Build for Roll20's own translation, with a translation.json" },
} as const satisfies Options;

const builtSheetOptions = {
  css: { type: "string", value: "FILE", help: "A built sheet's styles (default: the CSS beside it)" },
  translation: { type: "string", value: "FILE", help: "A built sheet's words (default: translation.json beside it)" },
  legacy: { type: "boolean", help: "A built sheet uses Roll20's legacy sanitizer (default: as sheet.json says)" },
} as const satisfies Options;

export const COMMANDS = {
  init: {
    path: "<dir>",
    summary: "Start a game of your own, or move a published sheet in",
    details: `Writes a project with a passing test. No existing file is overwritten. The templates:
  house   the orb game, with a game.json to edit (the default)
  blank   a few lines of sheet.ts, from which the sheet is drawn
  d20     a complete small game, with templates, styles and a roll template
  plain   a worker.ts that calls Roll20 itself, with no engine`,
    options: {
      template: { type: "string", value: "NAME", help: "What to start from: house, blank, d20 or plain" },
      from: { type: "string", value: "OLD", help: "Move in a published sheet: its folder, or its HTML file" },
      ...builtSheetOptions,
    },
  },
  build: {
    path: "[dir]",
    summary: "Build dir/sheet/ into files to paste into Roll20",
    details: "A build that fails writes nothing.",
    options: {
      out: { type: "string", value: "DIR", help: "Where to write them (default: dir/dist, or dir/release)" },
      readable: { type: "boolean", help: "Leave the script unminified, for a reviewer" },
      release: { type: "boolean", help: "Write a readable sheet for Roll20's repository, if its checks would pass" },
      ...languageOptions,
    },
  },
  play: {
    path: "[dir | file.html]",
    summary: "Play any sheet in a browser, with live reload",
    details: `A folder that holds sheet/ is built into its dist/ first.
With no path it plays the current folder, or Orbwright's own sheet if there is none there.`,
    options: {
      port: { type: "string", value: "N", help: "Where to listen (default: 2020, or the next one free)" },
      "no-open": { type: "boolean", help: "Print the address, but open no browser" },
      ...languageOptions,
      ...builtSheetOptions,
    },
  },
  check: {
    path: "<dir | file.html>",
    summary: "Find what will break in Roll20",
    details: "Reads a built sheet, and plays it. Given a project, which has a sheet/ folder, it checks its dist/.",
    options: {
      since: { type: "string", value: "OLD", help: "Also find what an upgrade from the built sheet OLD would lose" },
      format: { type: "string", value: "NAME", help: "Print as text (the default), json, github or sarif" },
      json: { type: "boolean", help: "The same as --format json" },
      "no-play": { type: "boolean", help: "Only read the sheet" },
      seed: { type: "string", value: "N", help: "Play differently (default: 1)" },
      ignore: { type: "string", multiple: true, value: "RULE", help: "Switch a rule off; repeat it, or use commas" },
      baseline: { type: "string", value: "FILE", help: "Report only what is not in FILE, the saved output of --json" },
      ...builtSheetOptions,
    },
  },
  compare: {
    path: "<old> <new>",
    summary: "Find what players would see differently in a new version of a sheet",
    details: `Plays both alike, and compares values and cards. Each is a built sheet or a project.
Exit status 1 means that they differ.`,
    options: {
      seed: { type: "string", value: "N", help: "Play differently (default: 1)" },
      effort: { type: "string", value: "N", help: "Play N times as long (default: 1)" },
      json: { type: "boolean", help: "Print the report as JSON" },
      hidden: { type: "boolean", help: "Compare hidden attributes too, which players' macros may use" },
      "text-in-numbers": { type: "boolean", help: "Also type text that is no number into numbers' fields" },
      accept: { type: "string", multiple: true, value: "ID", help: 'Record that a difference is meant, or "all"' },
      accepted: { type: "string", value: "FILE", help: "Where those are kept (default: accepted.json in <new>)" },
    },
  },
  probe: {
    path: "<dir>",
    summary: "Write a sheet that measures the real Roll20",
    details: "Paste it into a game. Its answers are JSON for the harness's quirks option.",
    options: {},
  },
} as const;

export type CommandName = keyof typeof COMMANDS;

/** A command's file exports `run(path, flags: Flags<its name>)`, which resolves to the exit status. */
export type Flags<Name extends CommandName> = FlagsOf<(typeof COMMANDS)[Name]["options"]>;
