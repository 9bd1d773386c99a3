// Finds the file, line and cause of whatever goes wrong in a pug template.
import { parse } from "acorn";
import { BuildError, type BuildFault } from "../../project/build-error.ts";

interface PugError extends Error {
  /** Those of an error in pug's own syntax. */
  filename?: string;
  line?: number;
  msg?: string;
}

/** What pug generates before each statement, to know where it is. */
const PLACE = /;pug_debug_line = (\d+);pug_debug_filename = ("(?:[^"\\]|\\.)*");/g;

/** Pug gives no place for a mistake in a template's JavaScript. */
function placeOfBadScript(code: string): Omit<BuildFault, "cause"> | undefined {
  try {
    parse(code, { ecmaVersion: "latest" });
    return undefined;
  } catch (error) {
    const [, line, file] = [...code.slice(0, (error as { pos: number }).pos).matchAll(PLACE)].pop() ?? [];
    return file ? { file: JSON.parse(file), line: Number(line) } : undefined;
  }
}

/** `code` is what pug last generated, and `entry` the file to blame when nothing better is known. */
export function asBuildError(error: unknown, code: string, entry: string): BuildError {
  const { filename, line, msg, message } = error as PugError;
  if (msg) return new BuildError([{ file: filename ?? entry, line, cause: msg }]);
  // Pug puts the place before the message of an error in rendering, and after that of a failed include.
  const [, file, number] = /^(.+):(\d+)\n/.exec(message) ?? /\n\s+at (.+) line (\d+)$/.exec(message) ?? [];
  const place = file ? { file, line: Number(number) } : placeOfBadScript(code);
  const cause = message
    .replace(/^.+:\d+\n[\s\S]*?\n\n|\n\s+at .+$/, "")
    .replace(/^pug_mixins\W+([\w-]+)\W* is not a function/, 'There is no mixin "$1".');
  return new BuildError([{ file: entry, ...place, cause }]);
}
