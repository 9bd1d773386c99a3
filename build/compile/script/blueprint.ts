// Runs a bundle's declarations, to learn what the sheet holds.
import { runInThisContext } from "node:vm";
import type { Blueprint } from "../../../src/engine/declare/model.ts";
import type { ScriptData } from "../../../src/engine/run/start.ts";
import { BuildError, type BuildFault } from "../../project/build-error.ts";
import { pathWithin } from "../../project/overlay.ts";
import { inPackage } from "../../project/package.ts";
import { isAuthors, isOurs } from "./authors.ts";
import { atMention, inOwnNames } from "./own-code.ts";
import { type Bundle, HANDOVER } from "./script.ts";

const FILENAME = "sheet.bundle";
const PATIENCE_MS = 5000;

/** Lays an error to the innermost line of the author's own, or for a sheet of ours to one outside the engine. */
export function atSource(error: unknown, bundle: Bundle): BuildFault {
  const { stack = "", message = `${error}`, code } = Object(error) as NodeJS.ErrnoException;
  if (code === "ERR_SCRIPT_EXECUTION_TIMEOUT") {
    return {
      file: bundle.file,
      cause: `It was still running after ${PATIENCE_MS / 1000} s. Look for an endless loop.`,
    };
  }
  const isToBlame = (file: string) =>
    isOurs(bundle.file) ? pathWithin(inPackage("src/engine"), file) === undefined : isAuthors(file);
  const origin = [...stack.matchAll(/sheet\.bundle:(\d+):(\d+)/g)]
    // The bundle starts on the second line of what was run.
    .flatMap(([, line, column]) => (line === "1" ? [] : (bundle.originOf(Number(line) - 1, Number(column)) ?? [])))
    .find(({ file }) => bundle.inputs.includes(file) && isToBlame(file));
  const cause = inOwnNames(message, bundle);
  return origin ? { file: origin.file, line: origin.line, cause } : atMention(cause, bundle);
}

/** The bundle runs as it will in Roll20, with no character. Every derivation also runs once, for the HTML's defaults. */
export function readBlueprint(bundle: Bundle, data: ScriptData): Blueprint {
  const roll20 = "const self = { on() {}, getActiveCharacterId: () => false }, { on } = self;";
  const ending = `for (const { gives } of ${HANDOVER}.blueprint.derivations) gives[0]?.initial; return ${HANDOVER}.blueprint;`;
  const source = `((${HANDOVER}) => {${roll20}\n${bundle.code}\n${ending}})(${JSON.stringify(data)})`;
  const limit = Error.stackTraceLimit;
  try {
    Error.stackTraceLimit = 100;
    return runInThisContext(source, { filename: FILENAME, timeout: PATIENCE_MS, displayErrors: false });
  } catch (error) {
    throw new BuildError([atSource(error, bundle)]);
  } finally {
    Error.stackTraceLimit = limit;
  }
}
