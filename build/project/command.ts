import { parseArgs } from "node:util";

/** Options by name. `value` names a string's value in the help. */
export type Options = Record<string, { type: "string" | "boolean"; multiple?: boolean; value?: string; help?: string }>;

export type FlagsOf<Given extends Options> = ReturnType<typeof parseArgs<{ options: Given }>>["values"];

/** Wrong usage or unreadable input: the command line prints the message and exits with status 2. */
export class UsageError extends Error {}

/** Parses a command's flags and its one optional path. Node does it, since cac reads `--out 1.10` as the number 1.1. */
export function readArguments<const Given extends Options>(
  args: string[],
  options: Given,
): { flags: FlagsOf<Given>; path: string | undefined } {
  try {
    const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
    if (positionals.length > 1) throw new Error(`Expected one path, but got ${positionals.join(", ")}.`);
    return { flags: values, path: positionals[0] };
  } catch (error) {
    const [cause] = (error as Error).message.split(". To specify");
    throw new UsageError(`${cause}\nAdd --help to see the options.`);
  }
}
