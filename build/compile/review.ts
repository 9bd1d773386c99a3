// What follows a build: the checker reads the sheet, and only one with no error is saved.
import { type Finding, readSheet } from "../../src/check/read.ts";
import { BuildError, type BuildFault } from "../project/build-error.ts";
import type { BuiltSheet } from "./builder.ts";

export interface Review {
  errors: BuildFault[];
  warnings: BuildFault[];
}

export const faultOf = ({ file, line, rule, message }: Finding): BuildFault => ({
  file,
  line: line ?? undefined,
  cause: `${message} (${rule})`,
});

/** The checker's findings, each at its place in the author's sources where it has one. */
export async function reviewSheet(built: BuiltSheet): Promise<Review> {
  const { html, css, translation, manifest } = built;
  const findings = await readSheet({ html, css, translation, manifest });
  const finders = findings.length > 0 ? await built.trace() : undefined;

  function placed(finding: Finding): BuildFault {
    const { file, line, column } = finding;
    const finder = { "sheet.html": finders?.html, "sheet.css": finders?.css }[file];
    const origin = line && column ? finder?.(line, column) : undefined;
    return { ...faultOf(finding), file: `built ${file}`, ...origin };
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
