// The syntax tree that pug hands to a plugin.
import { basename, dirname } from "node:path";

export interface PugNode {
  type: string;
  filename?: string;
  line?: number;
  column?: number;
  val?: string;
  /** Whether a mixin is called here, and whether code is written out. */
  call?: boolean;
  buffer?: boolean;
  /** What an include names and, once that is loaded, its file and its tree. */
  file?: { type: "FileReference"; path: string; filename: string; fullPath?: string; ast?: PugNode };
  nodes?: PugNode[];
  block?: PugNode | null;
  consequent?: PugNode;
  alternate?: PugNode | null;
}

/** A node and all below it, but for the insides of filters and comments, which are plain text. */
export function nodesIn(node: PugNode): PugNode[] {
  if (/Filter|Comment/.test(node.type)) return [node];
  const children = [...(node.nodes ?? []), node.block, node.consequent, node.alternate, node.file?.ast];
  return [node, ...children.flatMap((child) => (child ? nodesIn(child) : []))];
}

/** What goes wrong in a file of mixins is laid to the line that called the mixin. */
export const isMixinFile = (file: string): boolean => basename(dirname(file)) === "mixins";
