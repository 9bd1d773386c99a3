import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, extname, join, resolve } from "node:path";
import { readJson, wordsOf } from "../../src/roll20/json.ts";
import { isLegacy } from "../../src/roll20/manifest.ts";
import { UsageError } from "./command.ts";
import { filesIn, isLitter, statOf } from "./files.ts";
import { type Json, readLeniently } from "./json-file.ts";
import { readText } from "./text.ts";

/** The flags that say where a sheet's other files are. */
export interface SheetFlags {
  css?: string | undefined;
  translation?: string | undefined;
  legacy?: boolean | undefined;
}

export interface SheetFiles {
  name: string;
  html: string;
  css: string;
  /** Missing when there is no such file, or Roll20 could not read it. */
  translation: Record<string, string> | undefined;
  legacy: boolean;
  /** As much of `sheet.json` as can be read. */
  manifest: Json;
  /** The two JSON files as written, for the checker to judge. */
  translationText: string | undefined;
  manifestText: string | undefined;
  paths: { html: string; css: string | undefined; translation: string | undefined; manifest: string | undefined };
  /** The files beside `sheet.json`, and those further down that it names. */
  folder: string[];
}

const isHtml = (name: string) => /\.html?$/i.test(name);
const isFile = (path: string) => statOf(path)?.isFile() ?? false;

/** A broken `sheet.json` still says which files are meant; the checker reports the breakage. */
const readManifest = (path: string | undefined): Json => (path === undefined ? {} : readLeniently(readText(path)));

/** A file of the folder, forgiving the wrong case as Windows and macOS do. */
export function findFile(dir: string, name: unknown): string | undefined {
  if (typeof name !== "string" || name === "" || name.split(/[\\/]/).includes("..")) return undefined;
  if (isFile(join(dir, name))) return join(dir, name);
  const twin = readdirSync(dir).find((entry) => entry.toLowerCase() === name.toLowerCase());
  return twin && isFile(join(dir, twin)) ? join(dir, twin) : undefined;
}

const namesIn = (dir: string) =>
  readdirSync(dir)
    .filter((name) => !name.startsWith(".") && isFile(join(dir, name)))
    .sort();

const pagesIn = (dir: string) => namesIn(dir).filter((name) => isHtml(name) && name !== "play.html");

const foldersIn = (dir: string) =>
  readdirSync(dir, { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && !isLitter(entry.name))
    .map((entry) => join(dir, entry.name))
    .sort();

function onlyHtml(dir: string): string {
  const pages = pagesIn(dir);
  if (pages.length > 1)
    throw new UsageError(`${dir} holds several HTML files (${pages.join(", ")}). Name the one you mean.`);
  if (pages[0]) return join(dir, pages[0]);
  // A repository often keeps its built sheet a folder down.
  const below = foldersIn(dir).filter((folder) => pagesIn(folder).length > 0);
  const hint = below.length > 0 ? ` These folders do: ${below.slice(0, 5).join(", ")}` : "";
  throw new UsageError(`There is no sheet in ${dir}: it holds no HTML file.${hint}`);
}

/** Finds and decodes a built sheet, given its folder or its HTML file. Throws a UsageError if it cannot. */
export function readSheetFiles(path: string, flags: SheetFlags = {}): SheetFiles {
  if (!existsSync(path)) throw new UsageError(`There is no file or folder ${path}.`);
  const isFolder = statSync(path).isDirectory();
  if (!isFolder && /\.(?:css|json|js|pug|scss)$/i.test(path)) {
    throw new UsageError(`${path} is not a sheet's HTML. Name the built HTML file, or its folder.`);
  }
  const dir = isFolder ? path : dirname(path);
  const folder = namesIn(dir);
  const nearbyManifest = findFile(dir, "sheet.json");
  const nearby = readManifest(nearbyManifest);
  const named = findFile(dir, nearby.html);
  const html = isFolder ? (named ?? onlyHtml(dir)) : path;
  // A sheet.json that describes another HTML file of the folder says nothing about this one.
  const isOurs = named === undefined || resolve(named) === resolve(html);
  const manifest = isOurs ? nearby : {};
  const stem = basename(html, extname(html));
  const styles = folder.filter((name) => /\.css$/i.test(name));
  const paths = {
    html,
    css:
      flags.css ??
      findFile(dir, manifest.css) ??
      findFile(dir, `${stem}.css`) ??
      findFile(dir, styles.length === 1 && styles[0]),
    translation: flags.translation ?? findFile(dir, "translation.json"),
    manifest: isOurs ? nearbyManifest : undefined,
  };
  const [css = "", translationText, manifestText] = [paths.css, paths.translation, paths.manifest].map((file) =>
    file === undefined ? undefined : readText(file),
  );
  const markup = readText(html);
  const legacy = flags.legacy ?? isLegacy({ manifest: paths.manifest && manifest, html: markup, css });
  const name = /^(?:sheet|index)$/i.test(stem) ? basename(resolve(dir).replace(/[\\/]dist$/i, "")) : stem;
  const table = translationText === undefined ? undefined : readJson(translationText).value;
  const translation = table && wordsOf(table);
  const nested = [manifest.html, manifest.css, manifest.preview]
    .filter((file) => typeof file === "string")
    .filter((file) => file.includes("/") && findFile(dir, file));
  return {
    name,
    html: markup,
    css,
    translation,
    legacy,
    manifest,
    translationText,
    manifestText,
    paths,
    folder: [...folder, ...nested],
  };
}

/** The same, for a command that has no use for a file that is not a sheet. */
export function requireSheet(path: string, flags?: SheetFlags): SheetFiles {
  const sheet = readSheetFiles(path, flags);
  if (/<[a-z]/i.test(sheet.html)) return sheet;
  throw new UsageError(`${sheet.paths.html} is not a sheet: it holds no HTML tag.`);
}

/** As the checker takes a sheet. */
export function textsIn({ html, css, legacy, manifestText, translationText }: SheetFiles) {
  return { html, css, legacy, manifest: manifestText, translation: translationText };
}

/** The files of the other languages. Some sheets have them with no translation.json. */
export const languageFiles = ({ paths }: SheetFiles): string[] =>
  filesIn([join(dirname(paths.translation ?? paths.manifest ?? paths.html), "translations")], /\.json$/i);

/** Whether it has a `sheet.json` that names an HTML file that is there. */
export const isSheetFolder = (dir: string): boolean =>
  findFile(dir, readManifest(findFile(dir, "sheet.json")).html) !== undefined;

/** Every such folder at or under `root`. */
export const findSheets = (root: string): string[] => [
  ...(isSheetFolder(root) ? [root] : []),
  ...foldersIn(root).flatMap(findSheets),
];
