import { existsSync, readdirSync } from "node:fs";
import { stripVTControlCharacters } from "node:util";
import type { Update } from "../../src/play/data.ts";
import { UsageError } from "../project/command.ts";
import { isProject } from "../project/overlay.ts";
import { inPackage } from "../project/package.ts";
import { serveLive } from "../serve/live.ts";
import { builtSource, projectSource, type Source } from "../serve/sources.ts";
import type { Flags } from "./table.ts";

const defaultPort = 2020;

type PlayFlags = Flags<"play">;

function readPort(text = String(defaultPort)): number {
  if (/^\d+$/.test(text) && Number(text) < 65_536) return Number(text);
  throw new UsageError(`--port needs a whole number from 0 to 65535, but got "${text}".`);
}

function refuseFlags(flags: PlayFlags, names: (keyof PlayFlags)[], reason: string): void {
  const given = names.find((name) => flags[name] !== undefined);
  if (given) throw new UsageError(`--${given} ${reason}.`);
}

function chooseSource(path: string | undefined, flags: PlayFlags): Source {
  const dir = path ?? ".";
  if (!/\.html?$/i.test(dir) && isProject(dir)) {
    refuseFlags(flags, ["css", "translation", "legacy"], "is for a built sheet, but this folder is built from sheet/");
    if (flags.i18n) refuseFlags(flags, ["lang"], "cannot go with --i18n");
    return projectSource(dir, flags);
  }
  refuseFlags(flags, ["lang", "i18n"], "is for a folder that holds sheet/");
  const isSheetHere = () => existsSync("sheet.json") || readdirSync(".").some((name) => /\.html?$/i.test(name));
  if (path || isSheetHere()) return builtSource(dir, flags);
  console.log("There is no sheet/ folder or HTML file here, so this is Orbwright's own sheet.");
  return builtSource(inPackage("dist"), flags, "Orbwright");
}

function report({ sheet, failure, remarks }: Update): void {
  if (failure) console.error(`${failure}\nMend that and save; the page will follow.`);
  else if (sheet || failure === null) console.log(`Loaded ${sheet?.name ?? "the sheet"}.`);
  for (const { severity, text } of remarks ?? []) {
    if (severity === "error") console.error(`error: ${stripVTControlCharacters(text)}`);
  }
  if (remarks?.length) console.log(`The page lists what the checker found (${remarks.length}).`);
}

async function openBrowser(address: string): Promise<void> {
  const { default: open } = await import("open");
  const excuse = () => console.log("No browser could be opened, so open that address yourself.");
  await open(address).then((opener) => opener.on("error", excuse), excuse);
}

export async function run(path: string | undefined, flags: PlayFlags): Promise<number> {
  const port = readPort(flags.port);
  const server = await serveLive(chooseSource(path, flags), port, report);
  const stopped = new Promise((resolve) => process.once("SIGINT", resolve).once("SIGTERM", resolve));
  console.log(`Playing at ${server.address} (Ctrl+C stops it)`);
  if (!flags["no-open"]) await openBrowser(server.address);
  await stopped;
  await server.close();
  return 0;
}
