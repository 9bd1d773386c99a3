// Traces drawn markup to the pug that drew it, by drawing it again with a mark before and after each element.
import type { Origin } from "../../project/origin.ts";
import { nodesIn, type PugNode } from "./pug-tree.ts";
import { joined, type Traced, verbatim } from "./traced.ts";

/** No source holds a NUL. A number between two opens that source's text, and nothing between two closes it. */
const MARK = /\0(\d*)\0/;
const mark = (index: number | ""): PugNode => ({ type: "Text", val: `\0${index}\0` });

/** The place of an element, or the name of a file that is included as it is. */
type Source = Origin | string;

function sourceOf({ type, call, buffer, file: included, filename: file, line, column = 1 }: PugNode) {
  if (type === "RawInclude") return included?.fullPath;
  const isOutput = ["Tag", "InterpolatedTag", "Text"].includes(type) || call === true || buffer === true;
  return isOutput && file && line ? { file, line, column } : undefined;
}

/** `draw` draws the templates with one more pug plugin. */
export function traceMarkup(draw: (plugin: object) => string): Traced {
  const sources: Source[] = [];
  function marked(node: PugNode): PugNode[] {
    const source = sourceOf(node);
    return source ? [mark(sources.push(source) - 1), node, mark("")] : [node];
  }
  function postLoad(tree: PugNode): PugNode {
    for (const node of nodesIn(tree)) if (node.nodes) node.nodes = node.nodes.flatMap(marked);
    return tree;
  }

  const open: (Source | undefined)[] = [];
  const parts: Traced[] = [];
  for (const [index, text] of draw({ postLoad }).split(MARK).entries()) {
    const source = open.at(-1);
    if (index % 2 === 0)
      parts.push(typeof source === "string" ? verbatim(text, source) : { text, originAt: () => source });
    else if (text) open.push(sources[Number(text)]);
    else open.pop();
  }
  return joined(parts);
}
