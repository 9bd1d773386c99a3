// Compiles the pug templates, each taken from the author's folder if it is there.
import { dirname, join, posix, resolve } from "node:path";
import type { Overlay } from "../../project/overlay.ts";
import { readText } from "../../project/text.ts";
import { asBuildError } from "./pug-errors.ts";
import { isMixinFile, nodesIn, type PugNode } from "./pug-tree.ts";

const INCLUDES = "include /mixins/fields.pug\ninclude /sheet.pug";

export type Template = (locals: object) => string;

/** The file that `include name` means in `includer`. */
export function findInclude(overlay: Overlay, name: string, includer: string): string {
  const from = name.startsWith("/") ? "" : overlay.pathOf(includer);
  const path = from === undefined ? ".." : posix.join(posix.dirname(from), name.trim());
  if (!/^\.\.(\/|$)/.test(path)) return overlay.find(path) ?? join(overlay.own, path);
  const outside = resolve(dirname(includer), name.trim());
  overlay.note([outside]);
  return outside;
}

function forgetMixinLines(tree: PugNode, { filename }: { filename: string }): PugNode {
  if (isMixinFile(filename)) for (const node of nodesIn(tree)) delete node.line;
  return tree;
}

/** `plugins` are further pug plugins. */
export async function compileMarkup(overlay: Overlay, plugins: object[] = []): Promise<Template> {
  const { default: pug } = await import("pug");
  const entry = overlay.find("sheet.pug") as string;
  let code = "";
  const ownPlugin = {
    resolve: (name: string, includer: string) => findInclude(overlay, name, includer),
    read: readText,
    postParse: forgetMixinLines,
    postCodeGen(generated: string): string {
      code = generated;
      return code;
    },
  };
  const options = { filename: `${entry} (locals)`, doctype: "html", self: true, plugins: [ownPlugin, ...plugins] };
  let template: Template | undefined;
  return (locals) => {
    try {
      // Declaring the locals ourselves spares pug a second parse of everything that it generates.
      template ??= pug.compile(`- const { ${Object.keys(locals)} } = self;\n${INCLUDES}`, options);
      return template(locals);
    } catch (error) {
      throw asBuildError(error, code, entry);
    }
  };
}
