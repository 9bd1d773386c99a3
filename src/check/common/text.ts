import type { SheetError } from "../../harness/api.ts";
import type { TreeElement } from "../../roll20/markup/index.ts";
import type { Spot } from "./finding.ts";

/** A sheet's text for a message: quoted, cut short, and with line breaks and control characters spelt out. */
export const quoted = (text: string): string => JSON.stringify(text.length > 100 ? `${text.slice(0, 97)}...` : text);

/** An error's message without its line, so that a finding reads the same after the sheet is edited above it. */
export const causeOf = ({ message }: SheetError): string =>
  message
    .replace(/ \(line \d+ of the sheet's HTML\)$/, "")
    .replace(/\s+/g, " ")
    .replace(/\.$/, "")
    .slice(0, 300);

export const spotOf = ({ sourceCodeLocation: place }: TreeElement): Spot => ({
  line: place?.startLine ?? 1,
  column: place?.startCol,
});

/** A place inside a piece of a file, as a place in the file. The piece begins at `start`. */
export const within = (start: Spot, { line = 1, column = 1 }: Spot) => ({
  line: (start.line ?? 1) + line - 1,
  column: line === 1 ? (start.column ?? 1) + column - 1 : column,
});

/** Turns an offset in `text` into a place, where the text begins at `start`. */
export function spotFinder(text: string, start: Spot = {}): (offset: number) => { line: number; column: number } {
  let breaks: number[] | undefined;
  return (offset) => {
    breaks ??= Array.from(text.matchAll(/\n/g), ({ index }) => index);
    let [low, high] = [0, breaks.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((breaks[middle] ?? 0) < offset) low = middle + 1;
      else high = middle;
    }
    return within(start, { line: low + 1, column: offset - (breaks[low - 1] ?? -1) });
  };
}

/** What a failed calculation leaves in a text. */
export const badValue = /\b(?:NaN|undefined)\b|\[object Object\]|^-?Infinity$/;
