import type { Finding, Occurrence } from "../common/finding.ts";
import type { Progress } from "../playing/tester.ts";

export interface Report {
  findings: Finding[];
  /** How many more the baseline already holds. */
  known: number;
  /** Missing if the sheet was only read. */
  progress: Progress | undefined;
  /** Where the tests find the sheet. */
  paths: { html: string; translation: string | undefined; manifest: string | undefined };
  /** The text of a file, by the name that findings give it. */
  textOf(file: string): string;
  /** A file's path from the root of the checkout, with forward slashes, as CI wants it. */
  pathOf(file: string): string;
}

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const placeText = ({ file, line, column }: Occurrence): string =>
  line === null ? file : `${file}:${line}:${column}`;

/** A sheet's own text must not be able to drive a terminal. */
export const printable = (text: string): string => text.replace(/[^\P{Cc}\n\t]/gu, "?");

export function summary({ findings, known, progress }: Report): string {
  const errors = findings.filter(({ severity }) => severity === "error").length;
  const found =
    findings.length > 0
      ? `${counted(errors, "error")}, ${counted(findings.length - errors, "warning")}`
      : "No findings";
  const played = progress
    ? `Played ${progress.played} of ${counted(progress.controls, "control")}`
    : "The sheet was read, but not played";
  const cut = progress?.outOfTime ? " before time ran out" : progress?.complete === false ? ", but not to the end" : "";
  return `${found}${known > 0 ? `, besides ${known} in the baseline` : ""}. ${played}${cut}.`;
}
