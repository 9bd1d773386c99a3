import type { Occurrence } from "../../src/check/common/finding.ts";
import type { FileKind, Finders } from "../compile/built-sheet.ts";
import type { Origin } from "../project/origin.ts";

export type Spot = Pick<Occurrence, "line" | "column">;

export type Place = Partial<Origin> & { file: string };

/** A spot in a built file, in the author's sources. A finding about the whole of a JSON file has no line. */
export function placeOf(finders: Finders, kind: FileKind, { line, column }: Spot): Place | undefined {
  if (line && column) return finders[kind]?.(line, column);
  const file = (kind === "manifest" || kind === "translation") && finders[kind]?.(1, 1)?.file;
  return file ? { file } : undefined;
}
