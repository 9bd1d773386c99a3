// A project's sheet.json, and what it says of the files that a build writes.
import { posix } from "node:path";
import { asJson, JsonFile, mergeJson } from "./json-file.ts";
import type { Overlay } from "./overlay.ts";
import { inPackage } from "./package.ts";

export interface FileNames {
  html: string;
  css: string;
  preview: string;
}

const USUAL_NAMES: FileNames = { html: "sheet.html", css: "sheet.css", preview: "preview.png" };

/** The previews of a sheet that has none of its own. */
export const STAND_INS = { plain: inPackage("build/base/stand-in.png"), standard: inPackage("dist/preview.png") };

/** The author's keys over ours. */
export function manifestOf(overlay: Overlay, instructions: string | undefined): string {
  const manifest = overlay
    .findAll("sheet.json")
    .reduceRight((under: unknown, file) => mergeJson(under, new JsonFile(file).value), {});
  return asJson({ instructions, ...(manifest as object) });
}

/** It must stay inside the folder, and be neither of the build's own JSON files nor its page. */
const isUsable = (name: unknown): name is string =>
  typeof name === "string" &&
  /[^./\s]$/.test(name) &&
  !/^\/|[\\:\0]|(^|\/)\.\.\/|(^|\/)play\.html$|\.json$/i.test(name);

/** A name that is missing or cannot be used gives way to the usual one, and the checker reports it. */
export function fileNamesIn({ html, css, preview }: Record<string, unknown>): FileNames {
  const pick = (name: unknown, kind: keyof FileNames) => (isUsable(name) ? posix.normalize(name) : USUAL_NAMES[kind]);
  return {
    html: pick(html, "html"),
    css: pick(css !== html && css, "css"),
    preview: pick(/\.(png|jpe?g|gif)$/i.test(`${preview}`) && preview, "preview"),
  };
}
