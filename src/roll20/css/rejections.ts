/** A piece of CSS that makes Roll20 throw the whole sanitized stylesheet away. */
export interface Rejection {
  kind: "word" | "character" | "import";
  text: string;
  /** Where it starts in the stylesheet. */
  offset: number;
}

export const mobileBlock = /\/\*\s*start mobile\s*\*\/.*?\/\*\s*end mobile\s*\*\//gis;
// The filter misses a comment with a star inside it, so such a comment's words still count.
const unseen = [mobileBlock, /\/\*[^*]*\*\//g, /@import\s+url\((["'])[^"'\n]*\1\)\s*;?/gi];

const rejected: [Rejection["kind"], RegExp][] = [
  ["word", /eval|cookie|behaviou?r|expression|moz-binding|javascript|vbscript|@charset/gi],
  ["word", /\b(?:window|parent|this)\b|\bdata:(?=\w)/gi],
  ["character", /<|&#|\\\w|[^\t\r\n -~\u0100-\uffff]/g],
  ["import", /@import(?!\s*(?:url\()?\s*["']?https:\/\/fonts\.googleapis\.com\/css\?family=)[^;\n]*/gi],
];

/** Blanks what a pattern matches, so that every offset and line stays where it was. */
export const blankOut = (css: string, pattern: RegExp): string =>
  css.replace(pattern, (found) => found.replace(/[^\n]+/g, ({ length }) => " ".repeat(length)));

/** The stylesheet as Roll20's filter sees it. */
export const filteredText = (css: string): string => unseen.reduce(blankOut, css);

export function findRejections(css: string): Rejection[] {
  const text = filteredText(css);
  return rejected
    .flatMap(([kind, pattern]) => [...text.matchAll(pattern)].map((hit) => ({ kind, text: hit[0], offset: hit.index })))
    .sort((a, b) => a.offset - b.offset);
}
