// Finds an error's place in the author's own source, since the script that Roll20 runs is a bundle.

/** From each mark on, the script comes from that line of that file, or from no author's if the mark has no place. */
export type Mark = [line: number, column: number, place?: string];

const framesOf = ({ stack = "" }: Error): [number, number][] =>
  [...stack.matchAll(/:(\d+):(\d+)\)?$/gm)].map(([, line, column]) => [Number(line), Number(column) - 1]);

/** `origin` was made on the line before the bundle's first, which marks count as line 1. Gives ` (file:line)`, or nothing. */
export const createLocator =
  (marks: Mark[], origin: Error | undefined) =>
  (error: unknown): string => {
    const start = origin && framesOf(origin)[0]?.[0];
    if (!(error instanceof Error) || start === undefined) return "";
    for (const [line, column] of framesOf(error)) {
      const passed = marks.filter((mark) => mark[0] < line - start || (mark[0] === line - start && mark[1] <= column));
      const place = passed.pop()?.[2];
      if (place) return ` (${place})`;
    }
    return "";
  };
