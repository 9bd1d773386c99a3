// SARIF 2.1.0, which code scanning and editors read.
import type { Finding, Occurrence } from "../common/finding.ts";
import { rules } from "../rules/index.ts";
import type { Report } from "./report.ts";

const ruleIds: string[] = rules.map(({ id }) => id);
/** GitHub rejects a file in which a result has more. */
const mostRelated = 1000;

/** In SARIF's plain text, square brackets make a link, and braces a placeholder. */
const plainText = (text: string) => ({
  text: text.replace(/\[([^\]]*)\](?=\()/g, "\\[$1\\]").replace(/[{}]/g, "$&$&"),
});

function locationOf({ file, line, column }: Occurrence, { pathOf }: Report) {
  const uri = pathOf(file).split("/").map(encodeURIComponent).join("/");
  // Code scanning refuses a result with no line.
  return {
    physicalLocation: { artifactLocation: { uri }, region: { startLine: line ?? 1, startColumn: column ?? 1 } },
  };
}

function resultOf(finding: Finding, report: Report) {
  const { rule, severity, message, others, steps } = finding;
  return {
    ruleId: rule,
    ruleIndex: ruleIds.indexOf(rule),
    level: severity,
    message: plainText(message),
    locations: [locationOf(finding, report)],
    relatedLocations: others
      ?.slice(0, mostRelated)
      .map((other, id) => ({ id, ...locationOf(other, report), message: plainText(other.message) })),
    properties: steps && { steps },
  };
}

export function formatAsSarif(report: Report): string {
  const described = rules.map(({ id, severity: level, summary: text }) => ({
    id,
    shortDescription: { text },
    defaultConfiguration: { level },
  }));
  const run = {
    tool: { driver: { name: "orbwright", rules: described } },
    columnKind: "utf16CodeUnits",
    results: report.findings.map((finding) => resultOf(finding, report)),
  };
  return JSON.stringify(
    { $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] },
    null,
    2,
  );
}
