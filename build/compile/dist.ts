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
import type { PlayedSheet } from "../../src/play/data.ts";
import { describeFault } from "../project/build-error.ts";
import { filesIn } from "../project/files.ts";
import { inPackage } from "../project/package.ts";
import type { BuiltSheet } from "./builder.ts";
import { renderPlayPage } from "./play-page.ts";

type Files = Map<string, string | Buffer>;

/** Holds the checksum of each translation that a build wrote, so that the next never deletes somebody's own. */
const RECORD = ".translations.sha256";

const asJson = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;
const checksumOf = (content: string | Buffer): string => createHash("sha256").update(content).digest("hex");

export const playedSheetOf = ({ name, id, html, css, translation, manifest }: BuiltSheet): PlayedSheet => ({
  name,
  id,
  html,
  css,
  translation,
  legacy: false,
  manifest: JSON.parse(manifest),
});

function translationFiles({ translation, otherTranslations }: BuiltSheet): Files {
  if (!translation) return new Map();
  const files: Files = new Map([["translation.json", asJson(translation)]]);
  for (const [code, words] of otherTranslations) files.set(`translations/${code}.json`, asJson(words));
  return files.set(RECORD, [...files].map(([file, content]) => `${checksumOf(content)}  ${file}\n`).join(""));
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

/** Deletes the translations that only an earlier build wrote, and returns those that `record` does not vouch for. */
function removeOldTranslations(files: Files, outDir: string, record: string): string[] {
  const folder = join(outDir, "translations");
  const wanted = [...files.keys()].map((file) => join(outDir, file));
  const old = [join(outDir, "translation.json"), ...filesIn([folder], /\.json$/)].filter(
    (path) => !wanted.includes(path) && existsSync(path),
  );
  const ours = old.filter((path) => record.includes(checksumOf(readFileSync(path))));
  for (const path of ours) rmSync(path);
  if (!files.has(RECORD)) rmSync(join(outDir, RECORD), { force: true });
  if (ours.length > 0 && existsSync(folder) && readdirSync(folder).length === 0) rmdirSync(folder);
  return old.filter((path) => !ours.includes(path));
}

/** Roll20's repository wants a picture. One that is there already stays, unless it is the other kind of stand-in. */
function standInPreview({ standsAlone }: BuiltSheet, saved: string): string | undefined {
  const [plain, standard] = [inPackage("build/base/stand-in.png"), inPackage("dist/preview.png")];
  const isMisplaced = () => readFileSync(saved).equals(readFileSync(standsAlone ? standard : plain));
  if (existsSync(saved) && !isMisplaced()) return undefined;
  return standsAlone ? plain : standard;
}

/** Returns warnings. */
export function writeDist(built: BuiltSheet, outDir: string): string[] {
  const files: Files = new Map([
    ["sheet.html", built.html],
    ["sheet.css", built.css],
    ["sheet.json", built.manifest],
    ["play.html", renderPlayPage(playedSheetOf(built))],
    ...translationFiles(built),
  ]);
  const preview = built.preview ?? standInPreview(built, join(outDir, "preview.png"));
  if (preview) files.set("preview.png", readFileSync(preview));

  const record = existsSync(join(outDir, RECORD)) ? readFileSync(join(outDir, RECORD), "utf8") : "";
  save(files, outDir);
  return removeOldTranslations(files, outDir, record).map((file) =>
    describeFault({ file, cause: "This build did not write it. Delete it if it is left over from an earlier one." }),
  );
}
