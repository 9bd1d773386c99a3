// Saves a built sheet.
import { createHash } from "node:crypto";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { type BuiltSheet, playedSheetOf } from "../compile/built-sheet.ts";
import { describeFault } from "../project/build-error.ts";
import { type Files, filesIn } from "../project/files.ts";
import { asJson } from "../project/json-file.ts";
import { STAND_INS } from "../project/manifest.ts";
import { renderPlayPage } from "./play-page.ts";

/** Holds the checksum of each translation that a build wrote, so that the next never deletes somebody's own. */
const RECORD = ".translations.sha256";

const checksumOf = (content: string | Buffer): string => createHash("sha256").update(content).digest("hex");

const notWritten = (file: string): string =>
  describeFault({ file, cause: "This build did not write it. Delete it if it is left over from an earlier one." });

/** The files that Roll20 takes. */
export function sheetFiles({
  names,
  html,
  css,
  manifest,
  translationText,
  otherTranslations,
  copies,
}: BuiltSheet): Files {
  const files: Files = new Map([
    [names.html, html],
    [names.css, css],
    ["sheet.json", manifest],
  ]);
  if (translationText !== undefined) files.set("translation.json", translationText);
  for (const [code, words] of otherTranslations) files.set(`translations/${code}.json`, asJson(words));
  for (const [name, file] of copies) files.set(name, readFileSync(file));
  return files;
}

/** Every file is written aside first, so a full disk leaves the last good build whole. */
function save(files: Files, outDir: string): void {
  const changed = [...files]
    .map(([file, content]) => ({ path: join(outDir, file), bytes: Buffer.from(content) }))
    .filter(({ path, bytes }) => !existsSync(path) || !readFileSync(path).equals(bytes));
  for (const { path, bytes } of changed) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(`${path}.new`, bytes);
  }
  for (const { path } of changed) renameSync(`${path}.new`, path);
}

function translationsBesides(files: Files, outDir: string): string[] {
  const wanted = [...files.keys()].map((file) => join(outDir, file));
  return [join(outDir, "translation.json"), ...filesIn([join(outDir, "translations")], /\.json$/)].filter(
    (path) => !wanted.includes(path) && existsSync(path),
  );
}

/** Deletes the translations that only an earlier build wrote, and returns those that `record` does not vouch for. */
function removeOldTranslations(files: Files, outDir: string, record: string): string[] {
  const folder = join(outDir, "translations");
  const old = translationsBesides(files, outDir);
  const ours = old.filter((path) => record.includes(checksumOf(readFileSync(path))));
  for (const path of ours) rmSync(path);
  if (!files.has(RECORD)) rmSync(join(outDir, RECORD), { force: true });
  if (ours.length > 0 && existsSync(folder) && readdirSync(folder).length === 0) rmdirSync(folder);
  return old.filter((path) => !ours.includes(path));
}

/** Roll20's repository wants a picture. One that is there already stays, unless it is the other kind of stand-in. */
function needsStandIn(standIn: string, saved: string): boolean {
  const other = Object.values(STAND_INS).find((file) => file !== standIn) as string;
  return !existsSync(saved) || readFileSync(saved).equals(readFileSync(other));
}

/** Writes the sheet, and the page that plays it. Returns warnings. */
export function writeDist(built: BuiltSheet, outDir: string): string[] {
  const { names, standIn } = built;
  const files = sheetFiles(built).set("play.html", renderPlayPage(playedSheetOf(built)));
  const checksums = [...files]
    .filter(([name]) => /^translation(\.json$|s\/)/.test(name))
    .map(([name, content]) => `${checksumOf(content)}  ${name}\n`);
  if (checksums.length > 0) files.set(RECORD, checksums.join(""));
  if (standIn && !files.has(names.preview) && needsStandIn(standIn, join(outDir, names.preview))) {
    files.set(names.preview, readFileSync(standIn));
  }

  const record = existsSync(join(outDir, RECORD)) ? readFileSync(join(outDir, RECORD), "utf8") : "";
  save(files, outDir);
  return removeOldTranslations(files, outDir, record).map(notWritten);
}

/** Writes into what may be the sheet's folder in a repository, so it deletes nothing. Returns warnings. */
export function writeOnly(files: Files, outDir: string): string[] {
  save(files, outDir);
  const others = readdirSync(outDir).filter((name) => /\.(html?|css)$/i.test(name) && !files.has(name));
  return [...others.map((name) => join(outDir, name)), ...translationsBesides(files, outDir)].map(notWritten);
}
