import { existsSync } from "node:fs";
import { join } from "node:path";
import { newFindings, readBaseline } from "../../src/check/baseline.ts";
import { checkSheet } from "../../src/check/index.ts";
import { checkRuleNames, fileNames, type Progress } from "../../src/check/options.ts";
import { formatReport } from "../../src/check/report.ts";
import { readArguments, UsageError } from "../command.ts";
import { isProject } from "../overlay.ts";
import { readSheetFiles, readText, sheetFileOptions } from "../sheet-files.ts";

export const help = `Usage: orbwright check <dir | file.html> [options]

Finds what will break in Roll20, by reading a built sheet and by playing it.
Given a project, which has a sheet/ folder, it checks the project's dist/.

  --json              print {"findings": [...]}
  --no-play           only read the sheet
  --seed N            play differently (default 1)
  --ignore RULE       switch a rule off; may be repeated, or a list with commas
  --baseline FILE     report only what is not in FILE, the saved output of --json
  --css FILE          default: the CSS beside the HTML
  --translation FILE  default: the translation.json beside the HTML
  --legacy            the sheet uses Roll20's legacy sanitizer

Exit status: 0 no errors, 1 the sheet has errors, 2 wrong usage or unreadable input.`;

const options = {
  ...sheetFileOptions,
  json: { type: "boolean" },
  "no-play": { type: "boolean" },
  seed: { type: "string" },
  ignore: { type: "string", multiple: true },
  baseline: { type: "string" },
} as const;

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

export async function run(args: string[]): Promise<number> {
  const { flags, path } = readArguments(args, options);
  if (path === undefined) throw new UsageError(`Name the sheet to check.\n\n${help}`);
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
