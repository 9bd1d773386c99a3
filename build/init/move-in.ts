// Makes a project of a published sheet, whole or not at all.
import { lstatSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type CheckOptions, checkSheet } from "../../src/check/index.ts";
import { UsageError } from "../project/command.ts";
import { type Files, realPathOf, statOf } from "../project/files.ts";
import { asJson } from "../project/json-file.ts";
import { BASELINE, ORIGINAL } from "../project/moved-in.ts";
import { pathWithin } from "../project/overlay.ts";
import type { SheetFlags } from "../project/sheet-files.ts";
import { readOldSheet } from "./old-sheet.ts";
import { type Needs, TYPES } from "./package-json.ts";
import { projectFiles } from "./starters.ts";

const NEEDS: Needs = {
  testRunner: "node --test",
  tools: TYPES,
  scripts: {
    check: `orbwright build && orbwright check . --baseline ${BASELINE}`,
    compare: `orbwright compare ${ORIGINAL} .`,
    release: "orbwright build --release",
  },
  settings: { movedIn: true },
};

const isThere = (path: string): boolean => lstatSync(path, { throwIfNoEntry: false }) !== undefined;

function refuseBadPlace(dir: string, from: string, names: string[]): void {
  const isFolder = statOf(from)?.isDirectory();
  const within = pathWithin(realPathOf(isFolder ? from : dirname(from)), realPathOf(dir));
  if (isFolder ? within !== undefined : within === "") {
    throw new UsageError(`${dir} is in the old sheet's folder, which is left as it is. Name a folder outside it.`);
  }
  const taken = names.map((name) => join(dir, name)).find(isThere);
  if (taken) throw new UsageError(`${taken} exists already, so nothing was written. Name a new folder.`);
}

function saveAll(dir: string, files: Files): void {
  const made: string[] = [];
  try {
    for (const [name, content] of files) {
      const path = join(dir, name);
      const folder = mkdirSync(dirname(path), { recursive: true });
      if (folder) made.push(folder);
      writeFileSync(path, content, { flag: "wx" });
      made.push(path);
    }
  } catch (error) {
    for (const path of made) rmSync(path, { recursive: true, force: true });
    throw error;
  }
}

/** `checking` steers the check that makes the baseline. */
export async function moveIn(
  dir: string,
  from: string,
  flags: SheetFlags,
  checking: Pick<CheckOptions, "play" | "onProgress">,
): Promise<{ sources: string[]; names: string[]; warnings: string[]; known: number }> {
  const old = readOldSheet(from, flags);
  const own = projectFiles(dir, "moved-in", NEEDS);
  if (isThere(join(dir, ".gitignore"))) own.delete(".gitignore");
  refuseBadPlace(dir, from, ["sheet", ORIGINAL, BASELINE, ...own.keys()]);
  const findings = await checkSheet({ ...old.built, ...checking });
  const files: Files = new Map([...old.files, [BASELINE, asJson({ findings })], ...own]);
  saveAll(dir, files);
  return { sources: old.sources, names: [...files.keys()], warnings: old.warnings, known: findings.length };
}
