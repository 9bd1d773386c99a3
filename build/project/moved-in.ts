// The files of a sheet that has moved in, which a build passes on as they are.
import { existsSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { readJson, wordsOf } from "../../src/roll20/json.ts";
import { isLegacy } from "../../src/roll20/manifest.ts";
import { filesIn } from "./files.ts";
import { readLeniently } from "./json-file.ts";
import type { Overlay } from "./overlay.ts";
import { readText, withLf } from "./text.ts";

/** Beside sheet/: the findings that the old sheet had already. */
export const BASELINE = "baseline.json";

/** Beside sheet/: the copy of the old sheet. */
export const ORIGINAL = "original";

export interface MovedIn {
  legacy: boolean;
  /** Missing when there is no translation.json, or Roll20 could not read it. */
  translation: Record<string, string> | undefined;
  /** The two JSON files as written, even if they are broken. */
  translationText: string | undefined;
  manifestText: string;
}

export const workerName = (index: number): string => (index === 0 ? "worker.js" : `worker-${index + 1}.js`);

/** The files that are a script block each, in order. The numbers may have gaps, as blocks are ported and deleted. */
export function workerFiles(overlay: Overlay): string[] {
  const numbered = readdirSync(overlay.own).filter((name) => /^worker-\d+\.js$/.test(name));
  const names = [workerName(0), ...numbered.sort((one, other) => one.localeCompare(other, "en", { numeric: true }))];
  return names.map((name) => join(overlay.own, name)).filter((file) => existsSync(file));
}

/** Whether a template draws the script block around that file for itself. */
export function isIncluded(overlay: Overlay, file: string): boolean {
  const includes = filesIn([overlay.own], /\.pug$/).flatMap((each) => readText(each).match(/^\s*include\b.*/gm) ?? []);
  return includes.some((line) => line.trim().split(/[\s/]/).at(-1) === basename(file));
}

/** The files of translations/, by their path in the built sheet. */
export function translationFiles(overlay: Overlay): [string, string][] {
  const files = filesIn([join(overlay.own, "translations")], /\.json$/i);
  overlay.note(files);
  return files.map((file) => [overlay.pathOf(file) as string, file]);
}

export function readMovedIn(overlay: Overlay): MovedIn {
  const textOf = (path: string) => {
    const file = overlay.find(path);
    return file && withLf(readText(file));
  };
  const [manifestText = "", translationText] = [textOf("sheet.json"), textOf("translation.json")];
  const [html = "", css] = [textOf("sheet.html"), textOf("style/sheet.css")];
  const table = translationText === undefined ? undefined : readJson(translationText).value;
  const legacy = isLegacy({ manifest: readLeniently(manifestText), html, css });
  return { legacy, translation: table && wordsOf(table), translationText, manifestText };
}
