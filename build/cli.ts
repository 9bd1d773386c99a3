#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { type Command, UsageError } from "./command.ts";
import { inPackage } from "./package.ts";

// Loaded on demand, so that no command pays for another's libraries.
const commands = new Map<string, () => Promise<Command>>([
  ["init", () => import("./commands/init.ts")],
  ["build", () => import("./commands/build.ts")],
  ["play", () => import("./commands/play.ts")],
  ["check", () => import("./commands/check.ts")],
]);

const help = `Usage: orbwright <command> [options]

  init <dir>              start a game of your own
  build [dir]             build dir/sheet/ into files to paste into Roll20
  play [dir | file.html]  play any sheet in a browser, with live reload
  check <dir | file.html> find what will break in Roll20

  --help                  after a command, list its options
  --version               print the version

Exit status: 0 fine, 1 the sheet has errors, 2 wrong usage or unreadable input.`;

function print(text: string): number {
  console.log(text);
  return 0;
}

async function main([name, ...args]: string[]): Promise<number> {
  if (name === "--version" || name === "-v") {
    return print(JSON.parse(readFileSync(inPackage("package.json"), "utf8")).version);
  }
  if (name === "--help" || name === "-h" || name === "help") return print(help);
  const load = commands.get(name ?? "");
  if (!load) throw new UsageError(name ? `There is no command "${name}".\n\n${help}` : help);
  const command = await load();
  return args.includes("--help") || args.includes("-h") ? print(command.help) : command.run(args);
}

// A reader such as `head` may stop listening early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

try {
  process.exitCode = await main(process.argv.slice(2));
} catch (error) {
  const isFileError = error instanceof Error && "syscall" in error;
  if (!(error instanceof UsageError || isFileError)) throw error;
  console.error(error.message);
  process.exitCode = 2;
}
