// Where the served sheet comes from: a project that is built, or files that already are.
import { dirname, join } from "node:path";
import { checkSheet, type Finding } from "../../src/check/index.ts";
import type { PlayedSheet, Remark } from "../../src/play/data.ts";
import { describeFault } from "../build-error.ts";
import { type BuildOptions, createBuilder } from "../builder.ts";
import { writeDist } from "../dist.ts";
import { readSheetFiles, type SheetFlags } from "../sheet-files.ts";
import type { Watched } from "./watch.ts";

export interface Source {
  watched: Watched;
  load(): Promise<{ sheet: PlayedSheet; remarks: Remark[] }>;
  close(): Promise<void>;
}

const asRemark = ({ severity, file, line, message, rule }: Finding): Remark => ({
  severity,
  text: describeFault({ file, line: line ?? undefined, cause: `${message} (${rule})` }),
});

/** Builds `dir/sheet/`, and keeps `dir/dist/` up to date. */
export function projectSource(dir: string, options: BuildOptions): Source {
  const builder = createBuilder(dir, options);
  return {
    watched: { folders: builder.sources, deep: true },
    close: builder.close,
    async load() {
      const built = await builder.build();
      writeDist(built, join(dir, "dist"));
      const { name, html, css, translation } = built;
      const warnings = built.warnings.map((text): Remark => ({ severity: "warning", text }));
      return {
        sheet: { name, html, css, translation, legacy: false },
        remarks: [...warnings, ...built.findings.map(asRemark)],
      };
    },
  };
}

/** Throws a UsageError at once if there is no sheet at `path`. */
export function builtSource(path: string, flags: SheetFlags, title?: string): Source {
  const folders = Object.values(readSheetFiles(path, flags).paths).flatMap((file) => (file ? dirname(file) : []));
  return {
    watched: { folders, deep: false },
    close: async () => {},
    async load() {
      const { name, html, css, translation, legacy, ...read } = readSheetFiles(path, flags);
      const texts = { translation: read.translationText, manifest: read.manifestText };
      const findings = await checkSheet({
        html,
        css,
        legacy,
        ...texts,
        files: read.paths,
        folder: read.folder,
        play: false,
      });
      return { sheet: { name: title ?? name, html, css, translation, legacy }, remarks: findings.map(asRemark) };
    },
  };
}
