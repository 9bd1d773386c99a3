import type { Finding, Occurrence } from "../common/finding.ts";
import { groupBy } from "../common/group-by.ts";
import { counted, placeText, printable, type Report, summary } from "./report.ts";

const mostWarningsOfARule = 5;
const mostErrorsOfARule = 20;
const mostLines = 8;
const mostVariants = 3;
const widestExcerpt = 110;

const indented = (text: string) => text.replace(/^/gm, "    ");

/** What the printed tests need above them. */
export function testHeader(
  { html, translation, manifest }: Report["paths"],
  findings: Pick<Finding, "steps">[],
): string {
  const read = (path: string) => `readFileSync(${JSON.stringify(path)}, "utf8")`;
  const usesManifest = manifest && findings.some(({ steps }) => steps?.[0]?.includes("manifest"));
  return [
    'import assert from "node:assert/strict";',
    'import { readFileSync } from "node:fs";',
    'import { test } from "node:test"; // or from "vitest"',
    'import { openSheet } from "orbwright/harness";',
    `const html = ${read(html)};`,
    ...(translation ? [`const translation = JSON.parse(${read(translation)}.trim());`] : []),
    ...(usesManifest ? [`const manifest = JSON.parse(${read(manifest)}.trim());`] : []),
  ].join("\n");
}

/** A line that is too long to show is shown from the finding's column. */
function excerpt(line: string, column: number): string {
  const isWhole = line.trim().length <= widestExcerpt || line.slice(0, column - 1).trim() === "";
  const text = isWhole ? line.trim() : `...${line.slice(column - 1).trim()}`;
  return text.length > widestExcerpt ? `${text.slice(0, widestExcerpt - 3)}...` : text;
}

function otherPlaces({ file, message, others = [] }: Finding): string[] {
  const isRepeat = (other: Occurrence) => other.message === message && other.file === file;
  const lines = [...new Set(others.filter(isRepeat).map(({ line }) => line))];
  const variants = others.filter((other) => !isRepeat(other));
  const more = (all: unknown[], shown: number) => (all.length > shown ? [`and ${all.length - shown} more`] : []);
  const listed = [...lines.slice(0, mostLines), ...more(lines, mostLines)].join(", ");
  return [
    ...(lines.length > 0 ? [`Also on ${lines.length === 1 ? "line" : "lines"} ${listed}.`] : []),
    ...variants
      .slice(0, mostVariants)
      .map((other) => `Also at ${placeText(other)}: ${other.message.replace(/, so .*/s, ".")}`),
    ...more(variants, mostVariants).map((rest) => `... ${rest}; --json lists them all.`),
  ];
}

function describe(finding: Finding, linesOf: (file: string) => string[]): string {
  const { rule, severity, file, line, column, message, test } = finding;
  const source = line === null ? "" : excerpt(linesOf(file)[line - 1] ?? "", column ?? 1);
  const details = [...(source ? [`> ${source}`] : []), message, ...otherPlaces(finding)];
  const text = [`${placeText(finding)}  ${severity}  ${rule}`, ...details].join("\n  ");
  return test ? `${text}\n\n${indented(test)}` : text;
}

/** The findings for a person to read. */
export function formatAsText(report: Report): string {
  const { findings, textOf } = report;
  const files = new Map(
    Array.from(new Set(findings.map(({ file }) => file)), (file) => [file, textOf(file).split("\n")]),
  );
  const groups = groupBy(findings, ({ rule, severity }) => `${rule} ${severity}`);
  const blocks = [...groups].flatMap(([key, group]) => {
    const shown = group.slice(0, key.endsWith("error") ? mostErrorsOfARule : mostWarningsOfARule);
    const rest =
      group.length > shown.length
        ? [`... and ${counted(group.length - shown.length, `more ${key}`)}; --json lists them all.`]
        : [];
    return [...shown.map((finding) => describe(finding, (file) => files.get(file) ?? [])), ...rest];
  });
  if (findings.some(({ test }) => test)) {
    blocks.push(
      `Each test above fails until its fault is mended. Paste it below these lines:\n\n${indented(testHeader(report.paths, findings))}`,
    );
  }
  return printable([...blocks, summary(report)].join("\n\n"));
}
