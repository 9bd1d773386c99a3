// The script blocks that end a sheet's HTML, and where their lines came from.
import type { OriginRun } from "../../../src/play/data.ts";
import { BuildError } from "../../project/build-error.ts";
import { type OriginFinder, sameLines } from "../../project/origin.ts";
import { lineAt, readText, withLf } from "../../project/text.ts";

export interface Block {
  /** It ends in a line break. */
  code: string;
  originOf: OriginFinder;
  /** Whether its errors name the author's lines by themselves, as the engine's do. */
  locatesErrors?: boolean;
}

/** A block that goes in as it was written. */
export function readBlock(file: string): Block {
  const code = withLf(readText(file)).replace(/\n?$/, "\n");
  const endTag = code.search(/<\/script\s*>/i);
  if (endTag < 0) return { code, originOf: sameLines(file) };
  const cause = String.raw`Roll20 ends the script at this </script>. Remove it, or in a string write <\/script>.`;
  throw new BuildError([{ file, line: lineAt(code, endTag), cause }]);
}

export const scriptOf = (blocks: Pick<Block, "code">[]): string =>
  blocks.map(({ code }) => `<script type="text/worker">\n${code}</script>`).join("\n");

/** Each block, with the line of `html` on which its code starts, and that of its end tag. */
function placed(blocks: Block[], html: string): (Block & { start: number; end: number })[] {
  let end = lineAt(html, html.lastIndexOf("</script>"));
  const lastFirst = blocks.toReversed().map((block) => {
    const place = { start: end - lineAt(block.code) + 1, end };
    end = place.start - 2;
    return { ...block, ...place };
  });
  return lastFirst.reverse();
}

/** Traces the lines of the blocks, and leaves the rest to `inMarkup`. */
export function traceBlocks(blocks: Block[], html: string, inMarkup: OriginFinder): OriginFinder {
  const all = placed(blocks, html);
  return (line, column) => {
    const block = all.findLast(({ start }) => start - 1 <= line);
    return block ? block.originOf(Math.max(line - block.start + 1, 1), column) : inMarkup(line, column);
  };
}

/** The same for the page, which is sent plain data. `nameOf` gives what it calls a file. */
export function originRuns(blocks: Block[], html: string, nameOf: (file: string) => string): OriginRun[] {
  const runs: OriginRun[] = [];
  for (const { start, end, originOf } of placed(blocks, html).filter(({ locatesErrors }) => !locatesErrors)) {
    let last: ReturnType<OriginFinder>;
    for (let line = start; line <= end; line++) {
      const origin = line < end ? originOf(line - start + 1, 1) : undefined;
      const follows = origin?.file === last?.file && origin?.line === (last && last.line + 1);
      if (!follows) runs.push(origin ? [line, nameOf(origin.file), origin.line] : [line]);
      last = origin;
    }
  }
  return runs;
}
