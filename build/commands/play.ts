import { spawn } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import type { Update } from "../../src/play/data.ts";
import { readArguments, UsageError } from "../command.ts";
import { isProject } from "../overlay.ts";
import { inPackage } from "../package.ts";
import { serveLive } from "../serve/live.ts";
import { builtSource, projectSource, type Source } from "../serve/sources.ts";
import { sheetFileOptions } from "../sheet-files.ts";

const defaultPort = 2020;

export const help = `Usage: orbwright play [dir | file.html] [options]

Plays a sheet in your browser, and updates the page when its files change. A folder that holds sheet/ is built into its
dist/ first. With no path it plays the current folder, or Orbwright's own sheet if there is none there.

  --port N            where to listen (default: ${defaultPort}, or the next one free)
  --no-open           print the address, but open no browser

For a built sheet:
  --css FILE          its styles (default: the CSS beside it)
  --translation FILE  its words (default: translation.json beside it)
  --legacy            use Roll20's legacy sanitizing (default: as sheet.json says)

For a folder that holds sheet/:
  --lang CODE         bake in a language
  --i18n              build for Roll20's own translation`;

const options = {
  ...sheetFileOptions,
  port: { type: "string" },
  "no-open": { type: "boolean" },
  lang: { type: "string" },
  i18n: { type: "boolean" },
} as const;

type Flags = ReturnType<typeof readArguments<typeof options>>["flags"];

function readPort(text = String(defaultPort)): number {
  if (/^\d+$/.test(text) && Number(text) < 65_536) return Number(text);
  throw new UsageError(`--port needs a whole number from 0 to 65535, but got "${text}".`);
}

function refuseFlags(flags: Flags, names: (keyof Flags)[], reason: string): void {
  const given = names.find((name) => flags[name] !== undefined);
  if (given) throw new UsageError(`--${given} ${reason}.`);
}

function chooseSource(path: string | undefined, flags: Flags): Source {
  const dir = path ?? ".";
  if (!/\.html?$/i.test(dir) && isProject(dir)) {
    refuseFlags(flags, ["css", "translation", "legacy"], "is for a built sheet, but this folder is built from sheet/");
    if (flags.i18n) refuseFlags(flags, ["lang"], "cannot go with --i18n");
    return projectSource(dir, flags);
  }
  refuseFlags(flags, ["lang", "i18n"], "is for a folder that holds sheet/");
  const isSheetHere = () => existsSync("sheet.json") || readdirSync(".").some((name) => /\.html?$/i.test(name));
  return path || isSheetHere() ? builtSource(dir, flags) : builtSource(inPackage("dist"), flags, "Orbwright");
}

function report({ sheet, failure, remarks }: Update): void {
  const found = remarks.length > 0 ? ` The page lists what the checker found (${remarks.length}).` : "";
  if (failure === undefined) console.log(`Loaded ${sheet?.name}.${found}`);
  else console.error(`${failure}\nMend that and save; the page will follow.`);
}

function openBrowser(address: string): void {
  const openers: Record<string, string> = { darwin: "open", win32: "explorer" };
  spawn(openers[process.platform] ?? "xdg-open", [address], { stdio: "ignore", detached: true })
    .on("error", () => console.log("No browser could be opened, so open that address yourself."))
    .unref();
}

export async function run(args: string[]): Promise<number> {
  const { flags, path } = readArguments(args, options);
  const port = readPort(flags.port);
  const server = await serveLive(chooseSource(path, flags), port, report);
  const stopped = new Promise((resolve) => process.once("SIGINT", resolve).once("SIGTERM", resolve));
  console.log(`Playing at ${server.address} (Ctrl+C stops it)`);
  if (!flags["no-open"]) openBrowser(server.address);
  await stopped;
  await server.close();
  return 0;
}
