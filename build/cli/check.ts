import { existsSync, statSync } from "node:fs";
import { basename, join, relative, sep } from "node:path";
import { type Finding, findingAt, type Occurrence } from "../../src/check/common/finding.ts";
import { checkSheet } from "../../src/check/index.ts";
import { checkRuleNames } from "../../src/check/options.ts";
import type { Progress } from "../../src/check/playing/tester.ts";
import { newFindings, readBaseline } from "../../src/check/report/baseline.ts";
import { formats } from "../../src/check/report/index.ts";
import { didYouMean } from "../../src/harness/nearest.ts";
import { UsageError } from "../project/command.ts";
import { filesIn } from "../project/files.ts";
import { isProject } from "../project/overlay.ts";
import {
  isSheetFolder,
  languageFiles,
  requireSheet,
  type SheetFiles,
  type SheetFlags,
  textsIn,
} from "../project/sheet-files.ts";
import { readAnyText, readText } from "../project/text.ts";
import type { Place } from "../review/place.ts";
import { progressLine } from "./progress.ts";
import type { Flags } from "./table.ts";

function builtSheetIn(path: string): string {
  if (!isProject(path)) return path;
  const dist = join(path, "dist");
  if (existsSync(dist)) return dist;
  // A published sheet's folder may have a sheet/ for sources of its own kind.
  if (isSheetFolder(path)) return path;
  throw new UsageError(`${path} has no dist/ to check. Run "orbwright build" first.`);
}

export function readBuiltSheet(path: string, flags: SheetFlags) {
  const sheet = requireSheet(builtSheetIn(path), flags);
  return { sheet, texts: textsIn(sheet) };
}

function readFormat({ json, format = json ? "json" : "text" }: Flags<"check">) {
  if (json && format !== "json") throw new UsageError(`--json and --format ${format} disagree. Give one of them.`);
  const print = formats.get(format);
  if (print) return print;
  throw new UsageError(`There is no format "${format}".${didYouMean(format, formats.keys(), { always: true })}`);
}

const lastEditIn = (folder: string): number =>
  Math.max(...filesIn([folder], /./).map((file) => statSync(file).mtimeMs));

/** Moves findings in a project's dist/ to the pug, Sass or TypeScript that they were built from. Warns if it is stale. */
async function inSources(findings: Finding[], project: string, { paths }: SheetFiles): Promise<Finding[]> {
  const dist = builtSheetIn(project);
  if (dist === project) return findings;
  const isEdited = lastEditIn(join(project, "sheet")) > lastEditIn(dist);
  if (findings.length === 0 && !isEdited) return findings;
  const { locate, isSame } = await (await import("../review/locator.ts")).rebuild(project);
  if (isEdited && !isSame) {
    console.warn(`warning: This checked ${dist}, which lacks your latest edits. Run "orbwright build" first.`);
  }
  function copied(file: string): Place | undefined {
    const own = join(project, "sheet", "translations", basename(file));
    return existsSync(own) ? { file: own } : undefined;
  }
  function moved({ file, line, column, message }: Occurrence): Occurrence {
    const kind = (["html", "css", "manifest", "translation"] as const).find((one) => paths[one] === file);
    const place = kind ? locate(kind, { line, column }) : copied(file);
    return { line, column, ...place, file: place ? relative(".", place.file) : file, message };
  }
  return findings.map((finding) => findingAt([moved(finding), ...(finding.others ?? []).map(moved)], finding));
}

export function readSeed(text = "1"): number {
  if (!/^-?\d{1,15}$/.test(text)) throw new UsageError(`--seed needs a whole number, but got "${text}".`);
  return Number(text);
}

function readIgnored(lists: string[] = []): string[] {
  const rules = lists.flatMap((list) => list.split(",")).map((rule) => rule.trim());
  try {
    checkRuleNames(rules);
  } catch (error) {
    throw new UsageError((error as Error).message);
  }
  return rules;
}

function loadBaseline(path: string | undefined) {
  if (path === undefined) return [];
  const findings = existsSync(path) ? readBaseline(readText(path)) : undefined;
  if (findings) return findings;
  const problem = existsSync(path) ? `${path} is not a baseline` : `There is no baseline ${path}`;
  throw new UsageError(`${problem}. Make one by saving the output of "orbwright check --json".`);
}

export async function run(path: string | undefined, flags: Flags<"check">): Promise<number> {
  if (path === undefined) throw new UsageError("Name the sheet to check, as in: orbwright check dist/sheet.html");
  const [seed, ignore, baseline] = [readSeed(flags.seed), readIgnored(flags.ignore), loadBaseline(flags.baseline)];
  const print = readFormat(flags);
  const { sheet, texts } = readBuiltSheet(path, flags);
  const since = flags.since === undefined ? undefined : readBuiltSheet(flags.since, {}).texts;
  const { folder, paths } = sheet;

  const line = progressLine();
  let progress: Progress | undefined;
  const onProgress = (latest: Progress) => {
    progress = latest;
    line.show(`Playing: ${latest.played} of ${latest.controls} controls`);
  };
  const play = !flags["no-play"];
  const all = await checkSheet({
    ...texts,
    translations: Object.fromEntries(languageFiles(sheet).map((file) => [file, readAnyText(file)])),
    since,
    folder,
    files: paths,
    play,
    seed,
    ignore,
    onProgress,
  });
  line.clear();

  const findings = await inSources(newFindings(all, baseline), path, sheet);
  console.log(
    print({
      findings,
      known: all.length - findings.length,
      progress,
      paths: { ...paths, translation: sheet.translation && paths.translation },
      textOf: (file) => (existsSync(file) ? readAnyText(file) : ""),
      pathOf: (file) => relative(process.env.GITHUB_WORKSPACE ?? ".", file).replaceAll(sep, "/"),
    }),
  );
  return findings.some(({ severity }) => severity === "error") ? 1 : 0;
}
