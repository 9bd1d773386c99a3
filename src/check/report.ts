import type { Finding } from "./finding.ts";
import type { Progress } from "./options.ts";

export interface Report {
  findings: Finding[];
  /** How many more the baseline already holds. */
  known: number;
  /** Missing if the sheet was only read. */
  progress: Progress | undefined;
  /** Where the tests find the sheet. */
  paths: { html: string; translation: string | undefined };
  /** The text of each file, by the name that findings give it. */
  sources: Map<string, string>;
}

const mostWarningsOfARule = 5;
const mostErrorsOfARule = 20;
const mostLines = 8;

const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const indented = (text: string) => text.replace(/^/gm, "    ");

/** What the printed tests need above them. */
function testHeader({ html, translation }: Report["paths"]): string {
  const read = (path: string) => `readFileSync(${JSON.stringify(path)}, "utf8")`;
  return [
    'import assert from "node:assert/strict";',
    'import { readFileSync } from "node:fs";',
    'import { test } from "node:test"; // or from "vitest"',
    'import { openSheet } from "orbwright/harness";',
    `const html = ${read(html)};`,
    ...(translation ? [`const translation = JSON.parse(${read(translation)}.trim());`] : []),
  ].join("\n");
}

function describe({ rule, severity, file, line, message, repeats, test }: Finding, sourceLines: string[]): string {
  const source = line === null ? undefined : sourceLines[line - 1]?.trim();
  const others = repeats && [
    ...repeats.slice(0, mostLines),
    ...(repeats.length > mostLines ? [`and ${repeats.length - mostLines} more`] : []),
  ];
  return [
    `${file}${line === null ? "" : `:${line}`}  ${severity}  ${rule}`,
    // A line of minified code would show only its start, which says nothing.
    source && source.length < 1000 && `  > ${source.length > 110 ? `${source.slice(0, 107)}...` : source}`,
    `  ${message}`,
    others && `  Also on ${others.length === 1 ? "line" : "lines"} ${others.join(", ")}.`,
    test && `\n${indented(test)}`,
  ]
    .filter(Boolean)
    .join("\n");
}

function summary({ findings, known, progress }: Report): string {
  const errors = findings.filter(({ severity }) => severity === "error").length;
  const found =
    findings.length > 0
      ? `${counted(errors, "error")}, ${counted(findings.length - errors, "warning")}`
      : "No findings";
  const played = progress
    ? `Played ${progress.played} of ${counted(progress.controls, "control")}`
    : "The sheet was read, but not played";
  return `${found}${known > 0 ? `, besides ${known} in the baseline` : ""}. ${played}${progress?.outOfTime ? " before time ran out" : ""}.`;
}

/** The findings for a person to read. */
export function formatReport(report: Report): string {
  const lines = new Map(Array.from(report.sources, ([file, text]) => [file, text.split("\n")]));
  const groups = new Map<string, Finding[]>();
  for (const finding of report.findings) {
    const key = `${finding.rule} ${finding.severity}`;
    if (!groups.get(key)?.push(finding)) groups.set(key, [finding]);
  }
  const blocks = [...groups].flatMap(([key, group]) => {
    const shown = group.slice(0, key.endsWith("error") ? mostErrorsOfARule : mostWarningsOfARule);
    const rest =
      group.length > shown.length
        ? [`... and ${counted(group.length - shown.length, `more ${key}`)}; --json lists them all.`]
        : [];
    return [...shown.map((finding) => describe(finding, lines.get(finding.file) ?? [])), ...rest];
  });
  if (report.findings.some(({ test }) => test)) {
    blocks.push(
      `Each test above fails until its fault is mended. Paste it below these lines:\n\n${indented(testHeader(report.paths))}`,
    );
  }
  // A sheet's own text must not be able to drive the terminal.
  return [...blocks, summary(report)].join("\n\n").replace(/[^\P{Cc}\n\t]/gu, "?");
}
