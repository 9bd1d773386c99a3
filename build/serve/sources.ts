// Where the served sheet comes from: a project that is built, or files that already are.
import { dirname, join, resolve } from "node:path";
import { readSheet } from "../../src/check/read.ts";
import type { PlayedSheet, Remark } from "../../src/play/data.ts";
import { type BuildOptions, createBuilder } from "../compile/builder.ts";
import { type BuiltSheet, playedSheetOf } from "../compile/built-sheet.ts";
import { describeFault } from "../project/build-error.ts";
import { readSheetFiles, type SheetFiles, type SheetFlags } from "../project/sheet-files.ts";
import { idOfPath, projectId } from "../project/sheet-id.ts";
import { faultOf, reviewSheet } from "../review/review.ts";
import { writeDist } from "../save/dist.ts";
import type { Watched } from "./watch.ts";

export interface LoadedSheet {
  sheet: PlayedSheet;
  /** What the page does not wait for: checking the sheet, and saving it. */
  review(): Promise<Remark[]>;
}

export interface Source {
  /** The sheet's id, which the page needs even before a sheet has built. */
  id: string;
  watched: Watched;
  load(): Promise<LoadedSheet>;
}

const remarksOf = (severity: Remark["severity"], texts: string[]): Remark[] =>
  texts.map((text) => ({ severity, text }));

async function reviewAndSave(built: BuiltSheet, dist: string): Promise<Remark[]> {
  const { errors, warnings } = await reviewSheet(built);
  const saving = errors.length > 0 ? [`${dist} is not updated while the sheet has errors.`] : writeDist(built, dist);
  return [
    ...remarksOf("error", errors.map(describeFault)),
    ...remarksOf("warning", [...saving, ...built.warnings, ...warnings.map(describeFault)]),
  ];
}

/** Builds `dir/sheet/`, and keeps `dir/dist/` up to date. */
export function projectSource(dir: string, options: BuildOptions): Source {
  const id = projectId(dir) ?? idOfPath(dir);
  const builder = createBuilder(dir, options);
  return {
    id,
    watched: builder.sources,
    async load() {
      const built = await builder.buildForPlay();
      const review = async () => reviewAndSave(await builder.build(), join(dir, "dist"));
      return { sheet: { ...playedSheetOf(built), id }, review };
    },
  };
}

async function reviewFiles(files: SheetFiles): Promise<Remark[]> {
  const { html, css, legacy, folder, paths, translationText: translation, manifestText: manifest } = files;
  const findings = await readSheet({ html, css, legacy, folder, files: paths, translation, manifest });
  return findings.map((finding) => ({ severity: finding.severity, text: describeFault(faultOf(finding)) }));
}

/** Throws a UsageError at once if there is no sheet at `path`. */
export function builtSource(path: string, flags: SheetFlags, title?: string): Source {
  const { paths } = readSheetFiles(path, flags);
  const id = idOfPath(paths.html);
  const named = Object.values(paths).flatMap((file) => (file ? resolve(file) : []));
  return {
    id,
    watched: { folders: named.map(dirname), only: /^[^/]+\.(html?|css|json)$/i, files: new Set(named) },
    async load() {
      const files = readSheetFiles(path, flags);
      const { name, html, css, translation, legacy, manifest } = files;
      const sheet = { name: title ?? name, id, html, css, translation, legacy, manifest };
      return { sheet, review: () => reviewFiles(files) };
    },
  };
}
