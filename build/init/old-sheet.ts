// Takes a published sheet apart, into the files of a project that builds it again as it was.
import { readFileSync } from "node:fs";
import { basename, dirname, extname } from "node:path";
import { applyEdits, modify } from "jsonc-parser";
import type { CheckOptions } from "../../src/check/options.ts";
import { readJson } from "../../src/roll20/json.ts";
import { isLegacy } from "../../src/roll20/manifest.ts";
import { cutSheet } from "../../src/roll20/markup/cut.ts";
import { scriptOf } from "../compile/script/blocks.ts";
import { describeFault } from "../project/build-error.ts";
import { UsageError } from "../project/command.ts";
import type { Files } from "../project/files.ts";
import { asJson, readLeniently } from "../project/json-file.ts";
import { fileNamesIn } from "../project/manifest.ts";
import { ORIGINAL, workerName } from "../project/moved-in.ts";
import { findFile, languageFiles, requireSheet, type SheetFiles, type SheetFlags } from "../project/sheet-files.ts";
import { encodingDoubt, lineAt, readAnyText, withLf } from "../project/text.ts";

export interface OldSheet {
  /** Those of sheet/ and of the copy. */
  files: Files;
  /** What they build, as the checker takes it. */
  built: CheckOptions;
  /** The old files that were taken for its HTML, CSS, manifest and words. */
  sources: string[];
  warnings: string[];
}

const asFile = (text: string): string => `${text.trimEnd()}\n`;

/**
 * Cuts out the blocks that Roll20 would, each with its lines if it has them to itself. One in a comment stays, so that
 * it is no more alive than it was.
 */
function splitHtml(html: string): { markup: string; workers: string[] } {
  const lineStarts = [0, ...Array.from(html.matchAll(/\n/g), ({ index }) => index + 1)];
  const workers: string[] = [];
  let [markup, done] = ["", 0];
  for (const { source, line, column } of cutSheet(html).scripts) {
    const start = (lineStarts[line - 1] as number) + column - 1;
    const before = markup + html.slice(done, html.lastIndexOf("<", start - 1));
    if (before.lastIndexOf("<!--") > before.lastIndexOf("-->")) continue;
    workers.push(asFile(source.replace(/^[ \t]*\n/, "")));
    const end = html.indexOf(">", start + source.length) + 1;
    const lineStart = before.lastIndexOf("\n") + 1;
    const isAlone = html[end] === "\n" && !before.slice(lineStart).trim();
    [markup, done] = isAlone ? [before.slice(0, lineStart), end + 1] : [before, end];
  }
  return { markup: asFile(markup + html.slice(done)), workers };
}

/** The author's own, but for what the command line overrules. A lone HTML file gets the least that Roll20 needs. */
function manifestFor({ manifestText, paths, legacy }: SheetFiles, flags: SheetFlags): string {
  if (manifestText === undefined) {
    const css = basename(paths.css ?? `${basename(paths.html, extname(paths.html))}.css`);
    const names = fileNamesIn({ html: basename(paths.html), css });
    return asJson({ html: names.html, css: names.css, legacy });
  }
  const text = withLf(manifestText);
  return flags.legacy ? applyEdits(text, modify(text, ["legacy"], true, { formattingOptions: {} })) : text;
}

/** All that was not as it should be, and what was done about it. */
function warningsAbout(sheet: SheetFiles, folder: string): string[] {
  const { paths, manifest, html, css } = sheet;
  const warnings = [...new Set(Object.values(paths))].flatMap((file) => {
    const doubt = file && encodingDoubt(file, "If that looks wrong, save it as UTF-8 and move in again.");
    return doubt ? [describeFault({ file, ...doubt })] : [];
  });
  const texts = [
    [paths.manifest, sheet.manifestText],
    [paths.translation, sheet.translationText],
  ];
  for (const [file, text = ""] of texts) {
    const problem = file && readJson(text).problem;
    if (!problem) continue;
    const cause = `Roll20 cannot read it: ${problem.cause}. It has moved in as it is; mend it before a release.`;
    warnings.push(describeFault({ file, line: problem.line, cause }));
  }
  for (const kind of ["html", "css"] as const) {
    const [named, used] = [manifest[kind], paths[kind]];
    if (!named || findFile(folder, named)) continue;
    const instead = used ? `${used} was taken for it` : "the sheet has no styles";
    warnings.push(`${paths.manifest} names ${JSON.stringify(named)}, which is not there, so ${instead}.`);
  }
  if (!paths.css && !manifest.css) {
    const others = sheet.folder.filter((name) => /\.css$/i.test(name));
    const cause = others.length > 0 ? `Nothing says which of ${others.join(", ")} is its CSS` : "No CSS was found";
    warnings.push(`${cause}, so the sheet has no styles. --css can name it.`);
  }
  if (!paths.manifest && !sheet.legacy && isLegacy({ manifest: {}, html, css })) {
    warnings.push("Its CSS seems written for the legacy sanitizer. If so, move in again with --legacy.");
  }
  return warnings;
}

/** `from` is a sheet's folder or its HTML file. Throws a UsageError if it cannot move in. */
export function readOldSheet(from: string, flags: SheetFlags = {}): OldSheet {
  const sheet = requireSheet(from, flags);
  const { paths } = sheet;
  if (sheet.manifest.advanced === true) {
    throw new UsageError(`${paths.manifest} says "advanced": a Beacon sheet is a web app, which cannot move in.`);
  }
  const [html, css] = [withLf(sheet.html), withLf(sheet.css)];
  const { markup, workers } = splitHtml(html);
  const rebuilt = markup + scriptOf(workers.map((code) => ({ code })));
  if (workers.length > 0 && cutSheet(rebuilt).scripts.at(-workers.length)?.source !== `\n${workers[0]}`) {
    const line = lineAt(html, html.toLowerCase().lastIndexOf("text/worker"));
    throw new UsageError(
      `${paths.html}:${line}: This worker has no </script>, so it never runs. Close it or delete it.`,
    );
  }

  const folder = dirname(paths.manifest ?? paths.html);
  const manifest = manifestFor(sheet, flags);
  const names = fileNamesIn(readLeniently(manifest));
  const translation = sheet.translationText && withLf(sheet.translationText);
  const languages = languageFiles(sheet).map((file) => [`translations/${basename(file)}`, file] as const);
  const preview = findFile(folder, sheet.manifest.preview) && findFile(folder, names.preview);
  const copied = [...(preview ? [[names.preview, preview] as const] : []), ...languages];
  const beside = copied.map(([name, file]) => [name, readFileSync(file)] as const);
  const bytesOf = (file: string | undefined) => file && readFileSync(file);
  const folders = {
    sheet: [
      ["sheet.html", markup],
      ...workers.map((code, index) => [workerName(index), code] as const),
      ["style/sheet.css", css],
      ["sheet.json", manifest],
      ["translation.json", translation],
      ...beside,
    ],
    [ORIGINAL]: [
      [names.html, bytesOf(paths.html)],
      [names.css, bytesOf(paths.css)],
      ["sheet.json", (!flags.legacy && bytesOf(paths.manifest)) || manifest],
      ["translation.json", bytesOf(paths.translation)],
      ...beside,
    ],
  } as const;
  const files: Files = new Map();
  for (const [top, entries] of Object.entries(folders)) {
    for (const [name, content] of entries) if (content !== undefined) files.set(`${top}/${name}`, content);
  }
  const built = {
    html: rebuilt,
    css,
    legacy: sheet.legacy,
    manifest,
    translation,
    translations: Object.fromEntries(languages.map(([name, file]) => [name, readAnyText(file)])),
    folder: [names.html, names.css, ...(preview ? [names.preview] : [])],
    files: names,
  };
  const sources = Object.values(paths).flatMap((file) => file ?? []);
  return { files, built, sources, warnings: warningsAbout(sheet, folder) };
}
