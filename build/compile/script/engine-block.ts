// Writes the engine's script block: what the build hands to the engine, and then the bundle.
import { dirname, relative, resolve } from "node:path";
import { eachMapping, TraceMap } from "@jridgewell/trace-mapping";
import type { Mark } from "../../../src/engine/run/locate.ts";
import type { ScriptData } from "../../../src/engine/run/start.ts";
import { inPackage } from "../../project/package.ts";
import { lineStartsIn } from "../markup/traced.ts";
import { scriptJson } from "../script-json.ts";
import { isAuthors, isOurs } from "./authors.ts";
import type { Block } from "./blocks.ts";
import { type Bundle, HANDOVER } from "./script.ts";

const STRING_OR_KEY = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|[\w$]+:/gs;

/** Nothing can throw in a line of a data table, and a sheet may have thousands. */
function withoutData(marks: Mark[], code: string): Mark[] {
  const starts = lineStartsIn(code);
  const offsets = marks.map(([line, column]) => (starts[line - 1] ?? 0) + column);
  const codeOf = (index: number) => code.slice(offsets[index], offsets[index + 1]).replace(STRING_OR_KEY, "");
  return marks.filter(([, , place], index) => !place || /[^\d\s,.:!{}[\]-]/.test(codeOf(index)));
}

/** Where each line of the author's own files begins and ends in the bundle. */
export function marksOf({ file, code, inputs, sourceMap }: Bundle): Mark[] {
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
  return withoutData(marks, code);
}

/** `heading` is whole lines that come first. */
export function engineBlock({ code, originOf }: Bundle, data: ScriptData, heading: string): Block {
  const origin = data.marks?.length ? `${HANDOVER}.origin=new Error;` : "";
  const lead = `${heading}{const ${HANDOVER}=${scriptJson(data)};${origin}\n`;
  const leadLines = lead.split("\n").length - 1;
  return {
    code: `${lead}${code}}\n`,
    originOf: (line, column) => (line > leadLines ? originOf(line - leadLines, column) : undefined),
    locatesErrors: true,
  };
}
