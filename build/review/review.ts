// What follows a build: the checker reads the sheet, and only one with no error is saved.
import { type Finding, readSheet } from "../../src/check/read.ts";
import { newFindings, readBaseline } from "../../src/check/report/baseline.ts";
import { type BuiltSheet, type FileKind, textsOf } from "../compile/built-sheet.ts";
import { BuildError, type BuildFault } from "../project/build-error.ts";
import { readLeniently } from "../project/json-file.ts";
import { readText } from "../project/text.ts";
import { placeOf } from "./place.ts";

export interface Review {
  errors: BuildFault[];
  warnings: BuildFault[];
}

export const faultOf = ({ file, line, rule, message }: Finding): BuildFault => ({
  file,
  line: line ?? undefined,
  cause: `${message} (${rule})`,
});

function withoutOld(findings: Finding[], file: string | undefined): Finding[] {
  const baseline = file === undefined ? [] : readBaseline(readText(file));
  if (baseline) return newFindings(findings, baseline);
  const cause = 'This is not a baseline. Restore it, or save the output of "orbwright check --json" in its place.';
  throw new BuildError([{ file: file as string, cause }]);
}

/** The checker's findings that are not in the baseline, each at its place in the author's sources where it has one. */
export async function reviewSheet(built: BuiltSheet): Promise<Review> {
  const { html, css } = built.names;
  const files: Record<FileKind, string> = { html, css, manifest: "sheet.json", translation: "translation.json" };
  // Only a release needs its picture.
  const folder = [html, css, `${readLeniently(built.manifest).preview}`.replace(/^\.\//, "")];
  const findings = withoutOld(await readSheet({ ...textsOf(built), files, folder }), built.baseline);
  const finders = findings.length > 0 ? await built.trace() : {};
  const kinds = Object.keys(files) as FileKind[];

  function placed(finding: Finding): BuildFault {
    const kind = kinds.find((each) => files[each] === finding.file);
    return { ...faultOf(finding), file: `built ${finding.file}`, ...(kind && placeOf(finders, kind, finding)) };
  }
  const ofSeverity = (wanted: string) => findings.filter(({ severity }) => severity === wanted).map(placed);
  return { errors: ofSeverity("error"), warnings: ofSeverity("warning") };
}

/** The checker's warnings. Throws its errors. */
export async function approveSheet(built: BuiltSheet): Promise<BuildFault[]> {
  const { errors, warnings } = await reviewSheet(built);
  if (errors.length > 0) throw new BuildError(errors);
  return warnings;
}
