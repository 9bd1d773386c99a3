// Finds a sheet's markup: plain HTML, or pug templates, each taken from the author's folder if it is there.
import { dirname, join, posix, resolve } from "node:path";
import type { Overlay } from "../../project/overlay.ts";
import { readText, withLf } from "../../project/text.ts";
import { traceMarkup } from "./markup-origins.ts";
import { asBuildError } from "./pug-errors.ts";
import { isMixinFile, nodesIn, type PugNode } from "./pug-tree.ts";
import { type Traced, verbatim } from "./traced.ts";

export interface Template {
  /** Whether it is HTML, which calls no mixin. */
  isPlain: boolean;
  /** Finding an origin draws the markup once more, so it takes a function that makes fresh locals. */
  draw(locals: () => object): Traced;
}

/** Declaring the locals ourselves spares pug a second parse. In its own block, a template can reuse their names. */
const entryFor = (locals: object): string =>
  `- var { ${Object.keys(locals)} } = self;\ninclude /mixins/fields.pug\nif true\n  include /sheet.pug`;

const readLines = (file: string): string => withLf(readText(file));

/** The file that `include name` means in `includer`. A file that includes itself gets the one that it replaces. */
export function findInclude(overlay: Overlay, name: string, includer: string): string {
  const from = name.startsWith("/") ? "" : overlay.pathOf(includer);
  const path = from === undefined ? ".." : posix.join(posix.dirname(from), name.trim());
  if (!/^\.\.(\/|$)/.test(path)) {
    const versions = overlay.findAll(path);
    return versions[versions.indexOf(includer) + 1] ?? join(overlay.own, path);
  }
  const outside = resolve(dirname(includer), name.trim());
  overlay.note([outside]);
  return outside;
}

/** A copy of our mixins comes after ours, so that it has those too that were added since it was made. */
function overOurs(overlay: Overlay, tree: PugNode, filename: string): PugNode {
  const path = overlay.pathOf(filename);
  if (!path || !isMixinFile(filename) || overlay.findAll(path).at(-1) === filename) return tree;
  const ours: PugNode = { type: "Include", file: { type: "FileReference", path: `/${path}`, filename } };
  return { ...tree, nodes: [{ ...ours, block: { type: "Block", nodes: [] } }, ...(tree.nodes ?? [])] };
}

/** Reading is half of pug's work, so the tree of a file serves for as long as its text stays the same. */
const trees = new Map<string, { text: string; tree?: PugNode }>();

function knownText(text: string, { filename }: { filename: string }): string {
  if (trees.get(filename)?.text !== text) trees.set(filename, { text });
  return trees.get(filename)?.tree ? "" : text;
}

function knownTree(parsed: PugNode, { filename }: { filename: string }): PugNode {
  const known = trees.get(filename) as { tree?: PugNode };
  if (isMixinFile(filename)) for (const node of nodesIn(parsed)) delete node.line;
  known.tree ??= parsed;
  return known.tree;
}

async function compilePug(overlay: Overlay, entry: string): Promise<Template["draw"]> {
  const { default: pug } = await import("pug");
  function compile(...plugins: object[]): (locals: object) => string {
    let code = "";
    const ownPlugin = {
      resolve: (name: string, includer: string) => findInclude(overlay, name, includer),
      read: readLines,
      preLex: knownText,
      postParse: knownTree,
      preLoad: (tree: PugNode, { filename }: { filename: string }) => overOurs(overlay, tree, filename),
      postCodeGen(generated: string): string {
        code = generated;
        return code;
      },
    };
    const options = { filename: `${entry} (locals)`, doctype: "html", self: true, plugins: [ownPlugin, ...plugins] };
    let compiled: ((locals: object) => string) | undefined;
    return (locals) => {
      try {
        compiled ??= pug.compile(entryFor(locals), options);
        return compiled(locals);
      } catch (error) {
        throw asBuildError(error, code, entry);
      }
    };
  }

  const draw = compile();
  return (locals) => {
    const text = draw(locals());
    let again: Traced | undefined;
    function originAt(offset: number) {
      again ??= traceMarkup((marking) => compile(marking)(locals()));
      // The sources may have changed since.
      return again.text === text ? again.originAt(offset) : undefined;
    }
    return { text, originAt };
  };
}

/** Nothing, for a sheet that has neither `sheet.pug` nor `sheet.html`. */
export async function compileMarkup(overlay: Overlay): Promise<Template | undefined> {
  const entry = overlay.find("sheet.pug");
  if (entry) return { isPlain: false, draw: await compilePug(overlay, entry) };
  const file = overlay.find("sheet.html");
  if (!file) return undefined;
  const markup = verbatim(readLines(file), file);
  return { isPlain: true, draw: () => markup };
}
