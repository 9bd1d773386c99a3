import type { PlayedSheet } from "../data.ts";

/** Where the author wrote a line of the sheet's HTML, if the build knows. */
export function describeLine(htmlLine: number | undefined, { origins = [] }: PlayedSheet): string | undefined {
  if (htmlLine === undefined) return undefined;
  const [start = 0, file, line = 1] = origins.findLast(([from]) => from <= htmlLine) ?? [];
  return file && `${file}:${line + htmlLine - start}`;
}
