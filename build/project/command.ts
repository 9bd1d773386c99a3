import { parseArgs } from "node:util";

/** Options by name. `value` names a string's value in the help. */
export type Options = Record<string, { type: "string" | "boolean"; multiple?: boolean; value?: string; help?: string }>;

export type FlagsOf<Given extends Options> = ReturnType<typeof parseArgs<{ options: Given }>>["values"];

/** Wrong usage or unreadable input: the command line prints the message and exits with status 2. */
export class UsageError extends Error {}

/** Parses a command's flags and up to `most` paths. Node does it, since cac reads `--out 1.10` as the number 1.1. */
export function readArguments<const Given extends Options>(
  args: string[],
  options: Given,
  most = 1,
): { flags: FlagsOf<Given>; paths: string[] } {
  try {
    const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
    const expected = most === 1 ? "one path" : `${most} paths`;
    if (positionals.length > most) throw new Error(`Expected ${expected}, but got ${positionals.join(", ")}.`);
    return { flags: values, paths: positionals };
  } catch (error) {
    const [cause] = (error as Error).message.split(". To specify");
    throw new UsageError(`${cause}\nAdd --help to see the options.`);
  }
}
