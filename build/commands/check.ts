import { existsSync } from "node:fs";
import { join } from "node:path";
import { newFindings, readBaseline } from "../../src/check/baseline.ts";
import { checkSheet } from "../../src/check/index.ts";
import { checkRuleNames, fileNames, type Progress } from "../../src/check/options.ts";
import { formatReport } from "../../src/check/report.ts";
import { UsageError } from "../command.ts";
import { isProject } from "../overlay.ts";
import { readSheetFiles, readText } from "../sheet-files.ts";
import type { Flags } from "./table.ts";

function builtSheetIn(path: string): string {
  if (!isProject(path)) return path;
  const dist = join(path, "dist");
  if (!existsSync(dist)) throw new UsageError(`${path} has no dist/ to check. Run "orbwright build" first.`);
  return dist;
}

function readSeed(text = "1"): number {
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

/** Keeps one line of a terminal up to date, once a run has gone on long enough to need it. */
function progressLine() {
  let due = performance.now() + 500;
  const write = (text: string) => process.stderr.isTTY && process.stderr.write(`\r\x1b[K${text}`);
  return {
    show({ played, controls }: Progress): void {
      if (performance.now() < due) return;
      due = performance.now() + 100;
      write(`Playing: ${played} of ${controls} controls`);
    },
    clear: () => write(""),
  };
}

export async function run(path: string | undefined, flags: Flags<"check">): Promise<number> {
  if (path === undefined) throw new UsageError("Name the sheet to check, as in: orbwright check dist/sheet.html");
  const [seed, ignore, baseline] = [readSeed(flags.seed), readIgnored(flags.ignore), loadBaseline(flags.baseline)];
  const sheet = readSheetFiles(builtSheetIn(path), flags);
  const { html, css, legacy, folder, paths, translationText, manifestText } = sheet;
  if (!/<[a-z]/i.test(html)) throw new UsageError(`${paths.html} is not a sheet: it holds no HTML tag.`);

  const line = progressLine();
  let progress: Progress | undefined;
  const onProgress = (latest: Progress) => {
    progress = latest;
    line.show(latest);
  };
  const files = { html, css, translation: translationText, manifest: manifestText };
  const all = await checkSheet({
    ...files,
    legacy,
    folder,
    files: paths,
    play: !flags["no-play"],
    seed,
    ignore,
    onProgress,
  });
  line.clear();

  const findings = newFindings(all, baseline);
  const names = fileNames({ html, files: paths });
  const sources = new Map(
    (["html", "css", "translation", "manifest"] as const).map((kind) => [names[kind], files[kind] ?? ""]),
  );
  const testPaths = { html: paths.html, translation: sheet.translation && paths.translation };
  const report = { findings, known: all.length - findings.length, progress, paths: testPaths, sources };
  console.log(flags.json ? JSON.stringify({ findings }, null, 2) : formatReport(report));
  return findings.some(({ severity }) => severity === "error") ? 1 : 0;
}
