import { type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import { type Position, spotFinder } from "./position.ts";

/** One of a sheet's JSON files, read as strictly as Roll20 reads it. */
export interface JsonFile {
  /** Missing when the file is broken. */
  value: Record<string, unknown> | undefined;
  problem?: JsonProblem;
  spotOf(key: string): Position | undefined;
}

/** Where a text stops being JSON, and why. `cause` reads as in "the file cannot be read: it is empty". */
export interface JsonProblem extends Position {
  cause: string;
}

/** The first fault in a JSON text, if it has one. A `lenient` text may have comments and trailing commas. */
export function jsonProblem(text: string, { lenient = false } = {}): JsonProblem | undefined {
  if (!text.trim()) return { line: 1, column: 1, cause: "it is empty" };
  const errors: ParseError[] = [];
  // JSON.parse gives no position for most faults.
  try {
    parse(text, errors, { disallowComments: !lenient, allowTrailingComma: lenient });
  } catch {
    if (errors.length === 0) return { line: 1, column: 1, cause: "it is nested too deeply" };
  }
  const [first] = errors;
  if (!first) return undefined;
  const what = printParseErrorCode(first.error)
    .replace(/\B[A-Z]/g, " $&")
    .toLowerCase();
  const { line, column } = spotFinder(text)(first.offset);
  const near = text.split("\n")[line - 1]?.trim();
  const where = near ? JSON.stringify(near.length > 100 ? `${near.slice(0, 97)}...` : near) : "the end of the file";
  return { line, column, cause: `it is not valid JSON (${what} at ${where})` };
}

export function readJson(source: string | object): JsonFile {
  const text = typeof source === "string" ? source.replace(/^\uFEFF/, "") : JSON.stringify(source, null, 2);
  const spotAt = spotFinder(text);
  const spotOf = (key: string) => {
    const offset = text.indexOf(JSON.stringify(key));
    return offset < 0 ? undefined : spotAt(offset);
  };
  try {
    const value = JSON.parse(text);
    if (typeof value === "object" && value !== null && !Array.isArray(value)) return { value, spotOf };
    return { value: undefined, problem: { line: 1, column: 1, cause: "it is not a JSON object" }, spotOf };
  } catch {
    const problem = jsonProblem(text) ?? { line: 1, column: 1, cause: "it is not valid JSON" };
    return { value: undefined, problem, spotOf };
  }
}

/** A translation as the harness takes it. A key whose value is no text has no translation. */
export const wordsOf = (table: Record<string, unknown>): Record<string, string> =>
  Object.fromEntries(
    Object.entries(table).flatMap(([key, text]) => (typeof text === "object" ? [] : [[key, String(text)]])),
  );
