// Where a place in a built file came from. Lines and columns count from 1.
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import {
  GREATEST_LOWER_BOUND,
  LEAST_UPPER_BOUND,
  type OriginalMapping,
  originalPositionFor,
  type SourceMapInput,
  TraceMap,
} from "@jridgewell/trace-mapping";

export interface Origin {
  file: string;
  line: number;
  column: number;
}

export type OriginFinder = (line: number, column: number) => Origin | undefined;

/** For a file that is passed on as it is. */
export const sameLines =
  (file: string): OriginFinder =>
  (line, column) => ({ file, line, column });

/** Reads a source map, whose sources are `file:` addresses or paths from `folder`. */
export function mapFinder(sourceMap: object | string, folder = "."): OriginFinder {
  let parsed: TraceMap | undefined;
  return (line, column) => {
    const map = parsed ?? new TraceMap(sourceMap as SourceMapInput);
    parsed = map;
    // A place in a line's indent belongs to what follows it.
    const found = ([GREATEST_LOWER_BOUND, LEAST_UPPER_BOUND] as const)
      .map((bias) => originalPositionFor(map, { line, column: column - 1, bias }))
      .find((each): each is OriginalMapping => each.source !== null);
    if (!found?.source || found.source.startsWith("data:")) return undefined;
    const file = found.source.startsWith("file:") ? fileURLToPath(found.source) : resolve(folder, found.source);
    return { file, line: found.line, column: found.column + 1 };
  };
}
