import type { Stored } from "../storage/vault.ts";
import { messageOf } from "../ui/elements.ts";

export function parsePasted(text: string): unknown {
  try {
    return JSON.parse(text.trim());
  } catch (error) {
    throw new Error(`That is not JSON: ${messageOf(error)}`);
  }
}

/** Reads the text of Copy JSON, or a test's `attrs`. Throws if it is anything else. */
export function readPastedAttributes(text: string): Stored {
  const parsed = parsePasted(text);
  if (!(parsed instanceof Object) || Array.isArray(parsed)) {
    throw new Error('That is not a set of attributes, as in { "hp": "7" }.');
  }
  const entries = Object.entries(parsed).map(([name, value]) => {
    if (value === null || typeof value === "object") {
      throw new Error(`"${name}" holds neither text nor a number. A sheet's own export goes into that sheet's import.`);
    }
    return [name, String(value)];
  });
  return Object.fromEntries(entries);
}
