// Compiles the pug templates, each taken from the GM's folder if it is there.
import { dirname, join, relative } from "node:path";
import { BuildError } from "../build-error.ts";
import type { Overlay } from "../overlay.ts";
import { readText } from "../sheet-files.ts";

type Template = (locals: object) => string;

interface PugError extends Error {
  /** Those of a syntax error. */
  filename?: string;
  line?: number;
  msg?: string;
}

function asBuildError({ filename, line, msg, message }: PugError, entry: string): BuildError {
  if (msg) return new BuildError([{ file: filename ?? entry, line, cause: msg }]);
  // Pug puts the place before the message of an error in rendering, and after that of a failed include.
  const [, file = entry, number] = /^(.+):(\d+)\n/.exec(message) ?? /\n\s+at (.+) line (\d+)$/.exec(message) ?? [];
  const cause = message.replace(/^.+:\d+\n[\s\S]*?\n\n|\n\s+at .+$/, "");
  return new BuildError([{ file, line: Number(number), cause }]);
}

export async function compileMarkup(overlay: Overlay): Promise<Template> {
  const { default: pug } = await import("pug");
  const entry = overlay.find("sheet.pug") as string;

  function resolve(name: string, includer: string): string {
    const folder = overlay.folders.find((each) => !relative(each, includer).startsWith("..")) ?? dirname(includer);
    const path = name.startsWith("/") ? name : join(relative(folder, dirname(includer)), name.trim());
    return overlay.find(path) ?? join(folder, path);
  }

  const options = { filename: entry, doctype: "html", self: true, plugins: [{ resolve, read: readText }] };
  let template: Template | undefined;
  return (locals) => {
    try {
      // Declaring the locals ourselves spares pug a second parse of everything that it generates.
      template ??= pug.compile(`- const { ${Object.keys(locals)} } = self;\ninclude /sheet.pug`, options);
      return template(locals);
    } catch (error) {
      throw asBuildError(error as PugError, entry);
    }
  };
}
