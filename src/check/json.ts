import { type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import { lineFinder, quoted } from "./text.ts";

/** One of a sheet's JSON files, read as strictly as Roll20 reads it. */
export interface JsonFile {
  /** Missing when the file is broken. */
  value: Record<string, unknown> | undefined;
  problem?: { line: number; cause: string };
  lineOf(key: string): number | undefined;
}

function syntaxProblem(text: string): { line: number; cause: string } {
  const errors: ParseError[] = [];
  // JSON.parse gives no position for most faults.
  try {
    parse(text, errors, { disallowComments: true });
  } catch {
    // Nesting too deep for the parser: the fault is still reported, without its place.
  }
  const [first] = errors;
  if (!first || !text.trim()) return { line: 1, cause: text.trim() ? "it is not valid JSON" : "it is empty" };
  const line = lineFinder(text)(first.offset);
  const what = printParseErrorCode(first.error)
    .replace(/\B[A-Z]/g, " $&")
    .toLowerCase();
  return { line, cause: `it is not valid JSON (${what} at ${quoted(text.split("\n")[line - 1]?.trim() ?? "")})` };
}

export function readJson(source: string | object): JsonFile {
  const text = typeof source === "string" ? source.replace(/^\uFEFF/, "") : JSON.stringify(source, null, 2);
  const lineAt = lineFinder(text);
  const lineOf = (key: string) => {
    const offset = text.indexOf(JSON.stringify(key));
    return offset < 0 ? undefined : lineAt(offset);
  };
  try {
    const value = JSON.parse(text);
    if (typeof value === "object" && value !== null && !Array.isArray(value)) return { value, lineOf };
    return { value: undefined, problem: { line: 1, cause: "it is not a JSON object" }, lineOf };
  } catch {
    return { value: undefined, problem: syntaxProblem(text), lineOf };
  }
}

/** A translation as the harness takes it. A key whose value is no text has no translation. */
export const wordsOf = (table: Record<string, unknown>): Record<string, string> =>
  Object.fromEntries(
    Object.entries(table).flatMap(([key, text]) => (typeof text === "object" ? [] : [[key, String(text)]])),
  );
