import { type ParseArgsConfig, parseArgs } from "node:util";

/** What each file in `commands/` exports. `run` resolves to the exit status. */
export interface Command {
  help: string;
  run(args: string[]): Promise<number>;
}

/** Wrong usage or unreadable input: the command line prints the message and exits with status 2. */
export class UsageError extends Error {}

/** Parses a command's flags and its one optional path. */
export function readArguments<const Options extends NonNullable<ParseArgsConfig["options"]>>(
  args: string[],
  options: Options,
): { flags: ReturnType<typeof parseArgs<{ options: Options }>>["values"]; path: string | undefined } {
  try {
    const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
    if (positionals.length > 1) throw new Error(`Expected one path, but got ${positionals.join(", ")}.`);
    return { flags: values, path: positionals[0] };
  } catch (error) {
    const [cause] = (error as Error).message.split(". To specify");
    throw new UsageError(`${cause}\nAdd --help to see the options.`);
  }
}
