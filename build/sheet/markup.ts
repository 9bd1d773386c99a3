// Compiles the pug templates, each taken from the GM's folder if it is there.
import { dirname, join, relative } from "node:path";
import type { Overlay } from "../overlay.ts";
import { readText } from "../sheet-files.ts";
import { asBuildError, blameCallers } from "./pug-errors.ts";

type Template = (locals: object) => string;

/** Reading a template is most of pug's work, so the tokens of each are kept for as long as its text stays the same. */
const lexed = new Map<string, { text: string; tokens?: unknown }>();

const tokenCache = {
  preLex(text: string, { filename }: { filename: string }): string {
    if (lexed.get(filename)?.text !== text) lexed.set(filename, { text });
    return lexed.get(filename)?.tokens ? "" : text;
  },
  postLex(tokens: unknown, { filename }: { filename: string }): unknown {
    const entry = lexed.get(filename) as { tokens?: unknown };
    entry.tokens ??= tokens;
    return entry.tokens;
  },
};

export async function compileMarkup(overlay: Overlay): Promise<Template> {
  const { default: pug } = await import("pug");
  const entry = overlay.find("sheet.pug") as string;

  function resolve(name: string, includer: string): string {
    const folder = overlay.folders.find((each) => !relative(each, includer).startsWith("..")) ?? dirname(includer);
    const path = name.startsWith("/") ? name : join(relative(folder, dirname(includer)), name.trim());
    return overlay.find(path) ?? join(folder, path);
  }

  let code = "";
  function postCodeGen(generated: string): string {
    code = blameCallers(generated);
    return code;
  }

  const options = {
    filename: `${entry} (locals)`,
    doctype: "html",
    self: true,
    plugins: [{ resolve, read: readText, postCodeGen }, tokenCache],
  };
  let template: Template | undefined;
  return (locals) => {
    try {
      // Declaring the locals ourselves spares pug a second parse of everything that it generates.
      template ??= pug.compile(`- const { ${Object.keys(locals)} } = self;\ninclude /sheet.pug`, options);
      return template(locals);
    } catch (error) {
      throw asBuildError(error, code, entry);
    }
  };
}
