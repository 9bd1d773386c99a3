// Runs a command line.
import { readFileSync } from "node:fs";
import { cac } from "cac";
import { warmThread } from "../../src/harness/transport/thread.ts";
import { type Options, readArguments, UsageError } from "../project/command.ts";
import { inPackage } from "../project/package.ts";
import { COMMANDS, type CommandName } from "./table.ts";

type Run = (path: string | undefined, flags: never, second: string | undefined) => Promise<number>;

/** Each is loaded on demand, so that none pays for another's libraries. */
const modules: Record<CommandName, () => Promise<{ run: Run }>> = {
  init: () => import("./init.ts"),
  build() {
    // The checker will load the worker. Its thread starts now, while the other cores have nothing to do.
    warmThread();
    return import("./build.ts");
  },
  play: () => import("./play.ts"),
  check: () => import("./check.ts"),
  compare: () => import("./compare.ts"),
  probe: () => import("./probe.ts"),
};

const commands: Record<CommandName, { path: string; summary: string; details: string; options: Options }> = COMMANDS;
const isCommand = (name = ""): name is CommandName => Object.hasOwn(commands, name);
const isHelp = (arg = ""): boolean => arg === "--help" || arg === "-h";

function printHelp(name?: CommandName): number {
  const cli = cac("orbwright").option("-v, --version", "Print the version");
  for (const [each, { path, summary, options }] of Object.entries(commands)) {
    const command = cli.command(`${each} ${path}`, summary);
    for (const [flag, { value, help = "" }] of Object.entries(options)) {
      command.option(value ? `--${flag} <${value}>` : `--${flag}`, help);
    }
  }
  cli.help(([, ...sections]) => [
    ...(name ? [{ body: `${commands[name].summary}.\n${commands[name].details}` }] : []),
    // cac says of an option such as --no-open that it is true by default.
    ...sections.map((section) => ({ ...section, body: section.body.replaceAll("(default: true)", "") })),
    { body: "Exit status: 0 fine, 1 the sheet has errors, 2 wrong usage or unreadable input." },
  ]);
  cli.parse(["", "", name ?? "", "--help"]);
  return 0;
}

function printVersion(): number {
  console.log(JSON.parse(readFileSync(inPackage("package.json"), "utf8")).version);
  return 0;
}

async function dispatch([name, ...args]: string[]): Promise<number> {
  if (name === "--version" || name === "-v") return printVersion();
  if (name === "help" || isHelp(name)) return printHelp(args.find(isCommand));
  if (!isCommand(name)) {
    const usage = `Usage: orbwright <${Object.keys(commands).join(" | ")}> [options]\nAdd --help to see what each does.`;
    throw new UsageError(name ? `There is no command "${name}".\n${usage}` : usage);
  }
  if (args.some(isHelp)) return printHelp(name);
  const { path, options } = commands[name];
  const { paths, flags } = readArguments(args, options, path.match(/[<[]/g)?.length);
  return (await modules[name]()).run(paths[0], flags as never, paths[1]);
}

/** Resolves to the exit status. */
export async function runCommand(args: string[]): Promise<number> {
  try {
    return await dispatch(args);
  } catch (error) {
    const isFileError = error instanceof Error && "syscall" in error;
    if (!(error instanceof UsageError || isFileError)) throw error;
    console.error(error.message);
    return 2;
  }
}
