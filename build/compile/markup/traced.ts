// Markup that knows which line of which source each part of it came from, even after the build has added to it.
import type { Origin, OriginFinder } from "../../project/origin.ts";

export interface Traced {
  text: string;
  /** Nothing, for what the build made up. */
  originAt(offset: number): Origin | undefined;
}

/** Puts `text` in place of what lies from `start` up to `end`, or else before `start`. */
export interface Edit {
  start: number;
  end?: number;
  text: string;
}

export const untraced = (text: string): Traced => ({ text, originAt: () => undefined });

/** Text that stands in the markup as it does in its file. */
export const verbatim = (text: string, file: string): Traced => ({
  text,
  originAt(offset) {
    const lines = text.slice(0, offset).split("\n");
    return { file, line: lines.length, column: (lines.at(-1) as string).length + 1 };
  },
});

/** The parts, one after another. */
export function joined(parts: Traced[]): Traced {
  return {
    text: parts.map(({ text }) => text).join(""),
    originAt(offset) {
      let left = offset;
      for (const { text, originAt } of parts) {
        if (left < text.length) return originAt(left);
        left -= text.length;
      }
      return undefined;
    },
  };
}

/** The edits must not overlap. Those at one place keep their order. */
export function edited(whole: Traced, edits: Edit[]): Traced {
  const kept = (from: number, to?: number): Traced => ({
    text: whole.text.slice(from, to),
    originAt: (offset) => whole.originAt(from + offset),
  });
  const parts: Traced[] = [];
  let done = 0;
  for (const { start, end = start, text } of edits.toSorted((one, other) => one.start - other.start)) {
    parts.push(kept(done, start), untraced(text));
    done = end;
  }
  return joined([...parts, kept(done)]);
}

export const lineStartsIn = (text: string): number[] => [
  0,
  ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1),
];

export function finderOf({ text, originAt }: Traced): OriginFinder {
  const starts = lineStartsIn(text);
  return (line, column) => originAt((starts[line - 1] ?? text.length) + column - 1);
}
