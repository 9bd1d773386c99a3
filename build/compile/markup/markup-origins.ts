// Traces built HTML to the pug that drew it, by drawing it again with a mark before and after each element.
import type { Origin, OriginFinder } from "../../project/origin.ts";
import type { Overlay } from "../../project/overlay.ts";
import { compileMarkup, type Template } from "./markup.ts";
import { nodesIn, type PugNode } from "./pug-tree.ts";

/** No source holds a NUL. A number between two opens that origin's text, and nothing between two closes it. */
const MARK = /\0(\d*)\0/;
const mark = (index: number | ""): PugNode => ({ type: "Text", val: `\0${index}\0` });

const isOutput = ({ type, call, buffer }: PugNode): boolean =>
  ["Tag", "InterpolatedTag", "Text", "RawInclude"].includes(type) || call === true || buffer === true;

function markingPlugin(origins: Origin[]) {
  function marked(node: PugNode): PugNode[] {
    const { filename: file, line, column = 1 } = node;
    if (!file || !line || !isOutput(node)) return [node];
    return [mark(origins.push({ file, line, column }) - 1), node, mark("")];
  }
  return {
    postParse(tree: PugNode): PugNode {
      for (const node of nodesIn(tree)) if (node.nodes) node.nodes = node.nodes.flatMap(marked);
      return tree;
    },
  };
}

/** `draw` makes the whole of `html` from a template. Finds nothing if the sources no longer give that text. */
export async function traceMarkup(
  overlay: Overlay,
  html: string,
  draw: (template: Template) => string,
): Promise<OriginFinder> {
  const origins: Origin[] = [];
  const pieces = draw(await compileMarkup(overlay, [markingPlugin(origins)])).split(MARK);
  const open: (Origin | undefined)[] = [];
  const spans: { start: number; origin: Origin | undefined }[] = [];
  let text = "";
  for (const [index, piece] of pieces.entries()) {
    if (index % 2 === 0) {
      spans.push({ start: text.length, origin: open.at(-1) });
      text += piece;
    } else if (piece) open.push(origins[Number(piece)]);
    else open.pop();
  }
  if (text !== html) return () => undefined;
  const lineStarts = [0, ...Array.from(html.matchAll(/\n/g), ({ index }) => index + 1)];
  return (line, column) => {
    const offset = (lineStarts[line - 1] ?? Number.NaN) + column - 1;
    return spans.findLast(({ start }) => start <= offset)?.origin;
  };
}
