import type { SheetError } from "../harness/api.ts";
import { editDistance, nearest } from "../harness/nearest.ts";

/** A sheet's text for a message: quoted, cut short, and with line breaks and control characters spelt out. */
export const quoted = (text: string): string => JSON.stringify(text.length > 100 ? `${text.slice(0, 97)}...` : text);

/** An error's message without its line, so that a finding reads the same after the sheet is edited above it. */
export const causeOf = ({ message }: SheetError): string =>
  message
    .replace(/ \(line \d+ of the sheet's HTML\)$/, "")
    .replace(/\s+/g, " ")
    .replace(/\.$/, "")
    .slice(0, 300);

/** Turns an offset in `text` into a line, where the text starts on line `first`. */
export function lineFinder(text: string, first = 1): (offset: number) => number {
  let breaks: number[] | undefined;
  return (offset) => {
    breaks ??= Array.from(text.matchAll(/\n/g), ({ index }) => index);
    let [low, high] = [0, breaks.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((breaks[middle] ?? 0) < offset) low = middle + 1;
      else high = middle;
    }
    return first + low;
  };
}

/** ` Did you mean "x"?` if a known name is a slip of the finger away, or else nothing. */
export function suggestion(name: string, known: Iterable<string>): string {
  const lower = name.toLowerCase();
  // Measuring the distance to each of thousands of names is slow, and a slip leaves one end of a name alone.
  const isClose = (other: string) =>
    Math.abs(other.length - name.length) <= 2 &&
    (other.slice(0, 3).toLowerCase() === lower.slice(0, 3) || other.at(-1)?.toLowerCase() === lower.at(-1));
  const best = nearest(name, [...known].filter(isClose).slice(0, 200));
  return best && editDistance(lower, best.toLowerCase()) <= Math.min(2, name.length / 2)
    ? ` Did you mean ${quoted(best)}?`
    : "";
}
