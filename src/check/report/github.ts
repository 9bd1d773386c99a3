// GitHub Actions' workflow commands, which put each finding on its line of a pull request.
import type { Finding } from "../common/finding.ts";
import { counted, printable, type Report, summary } from "./report.ts";

const mostOthers = 8;

const escaped = (text: string, signs: RegExp) => printable(text.replace(signs, encodeURIComponent));

function annotation(
  { rule, severity, file, line, column, message, others = [], steps = [] }: Finding,
  { pathOf }: Report,
): string {
  const properties = Object.entries({ file: pathOf(file), line, col: column, title: rule })
    .filter(([, value]) => value !== null)
    .map(([name, value]) => `${name}=${escaped(String(value), /[%\r\n:,]/g)}`);
  const places = others
    .slice(0, mostOthers)
    .map((other) => `${pathOf(other.file)}${other.line ? `:${other.line}` : ""}`);
  const also = others.length > 0 ? [`Also in ${counted(others.length, "other place")}: ${places.join(", ")}`] : [];
  return `::${severity} ${properties.join(",")}::${escaped([message, ...also, ...steps].join("\n"), /[%\r\n]/g)}`;
}

export const formatForGitHub = (report: Report): string =>
  [...report.findings.map((finding) => annotation(finding, report)), summary(report)].join("\n");
