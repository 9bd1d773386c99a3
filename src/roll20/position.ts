/** A place in a file. Both count from 1. */
export interface Position {
  line: number;
  column: number;
}

type Partly = { [Part in keyof Position]?: number | undefined };

/** A place inside a piece of a file, as a place in the file. The piece begins at `start`. */
export const within = (start: Partly, { line = 1, column = 1 }: Partly): Position => ({
  line: (start.line ?? 1) + line - 1,
  column: line === 1 ? (start.column ?? 1) + column - 1 : column,
});

/** Turns an offset in `text` into a place, where the text begins at `start`. */
export function spotFinder(text: string, start: Partly = {}): (offset: number) => Position {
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
