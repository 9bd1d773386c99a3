// Runs a bundle's declarations, to learn what the sheet holds, and writes the script block around it.
import { relative, resolve } from "node:path";
import { runInThisContext } from "node:vm";
import { eachMapping, TraceMap } from "@jridgewell/trace-mapping";
import type { Blueprint } from "../../src/engine/declare/model.ts";
import type { Mark } from "../../src/engine/run/locate.ts";
import type { ScriptData } from "../../src/engine/run/start.ts";
import { BuildError } from "../build-error.ts";
import { mapFinder } from "../origin.ts";
import { pathWithin } from "../overlay.ts";
import { inPackage } from "../package.ts";
import { type Bundle, HANDOVER } from "./script.ts";

const FILENAME = "sheet.bundle";
const PATIENCE_MS = 5000;

const isOurs = (file: string): boolean => pathWithin(inPackage("src"), file) !== undefined;

/** Lays an error to the innermost line of the author's own, or failing that of ours outside the engine. */
function atSource(error: unknown, { file, sourceMap }: Bundle): BuildError {
  const { stack = "", message = `${error}`, code } = Object(error) as NodeJS.ErrnoException;
  const originOf = mapFinder(sourceMap, inPackage());
  const origins = [...stack.matchAll(/sheet\.bundle:(\d+):(\d+)/g)]
    .flatMap(([, line, column]) => originOf(Number(line) - 1, Number(column)) ?? [])
    .filter((origin) => !origin.file.endsWith("<stdin>"));
  const origin =
    origins.find((each) => !isOurs(each.file)) ??
    (isOurs(file) ? origins.find((each) => pathWithin(inPackage("src/engine"), each.file) === undefined) : undefined);
  const isEndless = code === "ERR_SCRIPT_EXECUTION_TIMEOUT";
  const cause = isEndless ? `It was still running after ${PATIENCE_MS / 1000} s. Look for an endless loop.` : message;
  return new BuildError([{ file: origin?.file ?? file, line: origin?.line ?? (isEndless ? undefined : 1), cause }]);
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
    throw atSource(error, bundle);
  } finally {
    Error.stackTraceLimit = limit;
  }
}

/** Where each line of the author's own files begins and ends in the bundle. */
function marksOf({ file, inputs, sourceMap }: Bundle): Mark[] {
  if (isOurs(file)) return [];
  const names = new Map(
    inputs.filter((each) => !isOurs(each)).map((each) => [each, relative(resolve(file, ".."), each)]),
  );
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

/** Roll20 cuts the script out by pattern, so the data may hold no tag; and pure ASCII survives any editor. */
const asScript = (value: unknown): string =>
  JSON.stringify(value).replace(
    /[<\u007f-\uffff]/g,
    (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

/** How many lines of the script block come before the bundle's first. */
export const leadOf = ({ kind }: Bundle): number => (kind === "engine" ? 2 : 1);

export function scriptBlock(bundle: Bundle, data: ScriptData): string {
  const marks = bundle.kind === "engine" ? marksOf(bundle) : [];
  const origin = marks.length > 0 ? `${HANDOVER}.origin=new Error;` : "";
  const handover = `const ${HANDOVER}=${asScript({ ...data, marks })};${origin}`;
  const code = bundle.kind === "engine" ? `{${handover}\n${bundle.code}}\n` : bundle.code;
  return `<script type="text/worker">\n${code}</script>`;
}
