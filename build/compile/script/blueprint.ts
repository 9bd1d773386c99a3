// Runs a bundle's declarations, to learn what the sheet holds, and writes the script block around it.
import { dirname, relative, resolve } from "node:path";
import { runInThisContext } from "node:vm";
import { eachMapping, TraceMap } from "@jridgewell/trace-mapping";
import type { Blueprint } from "../../../src/engine/declare/model.ts";
import type { Mark } from "../../../src/engine/run/locate.ts";
import type { ScriptData } from "../../../src/engine/run/start.ts";
import { BuildError, type BuildFault } from "../../project/build-error.ts";
import { mapFinder } from "../../project/origin.ts";
import { pathWithin } from "../../project/overlay.ts";
import { inPackage } from "../../project/package.ts";
import { scriptJson } from "../script-json.ts";
import { atMention, isAuthors, isOurs } from "./own-code.ts";
import { type Bundle, HANDOVER } from "./script.ts";

const FILENAME = "sheet.bundle";
const PATIENCE_MS = 5000;

/** Lays an error to the innermost line of the author's own, or for a sheet of ours to one outside the engine. */
function atSource(error: unknown, bundle: Bundle): BuildFault {
  const { stack = "", message: cause = `${error}`, code } = Object(error) as NodeJS.ErrnoException;
  if (code === "ERR_SCRIPT_EXECUTION_TIMEOUT") {
    return {
      file: bundle.file,
      cause: `It was still running after ${PATIENCE_MS / 1000} s. Look for an endless loop.`,
    };
  }
  const originOf = mapFinder(bundle.sourceMap, inPackage());
  const isToBlame = (file: string) =>
    isOurs(bundle.file) ? pathWithin(inPackage("src/engine"), file) === undefined : isAuthors(file);
  const origin = [...stack.matchAll(/sheet\.bundle:(\d+):(\d+)/g)]
    // The bundle starts on the second line of what was run.
    .flatMap(([, line, column]) => (line === "1" ? [] : (originOf(Number(line) - 1, Number(column)) ?? [])))
    .find(({ file }) => bundle.inputs.includes(file) && isToBlame(file));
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

/** Where each line of the author's own files begins and ends in the bundle. */
function marksOf({ file, inputs, sourceMap }: Bundle): Mark[] {
  if (isOurs(file)) return [];
  const names = new Map(inputs.filter(isAuthors).map((each) => [each, relative(dirname(file), each)]));
  const map = new TraceMap(sourceMap);
  const nameOf = new Map(map.resolvedSources.map((source) => [source, names.get(resolve(inPackage(), source))]));
  const marks: Mark[] = [];
  eachMapping(map, ({ generatedLine, generatedColumn, source, originalLine }) => {
    const name = source && nameOf.get(source)?.replaceAll("\\", "/");
    const place = name ? `${name}:${originalLine}` : undefined;
    if (place === marks.at(-1)?.[2]) return;
    marks.push(place ? [generatedLine, generatedColumn, place] : [generatedLine, generatedColumn]);
  });
  return marks;
}

/** How many lines of the script block come before the bundle's first. */
export const leadOf = ({ kind }: Bundle): number => (kind === "engine" ? 2 : 1);

export function scriptBlock(bundle: Bundle, data: ScriptData): string {
  const marks = bundle.kind === "engine" ? marksOf(bundle) : [];
  const origin = marks.length > 0 ? `${HANDOVER}.origin=new Error;` : "";
  const handover = `const ${HANDOVER}=${scriptJson({ ...data, marks })};${origin}`;
  const code = bundle.kind === "engine" ? `{${handover}\n${bundle.code}}\n` : bundle.code;
  return `<script type="text/worker">\n${code}</script>`;
}
