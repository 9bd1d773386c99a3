import { formatForGitHub } from "./github.ts";
import type { Report } from "./report.ts";
import { formatAsSarif } from "./sarif.ts";
import { formatAsText } from "./text.ts";

export const formats = new Map<string, (report: Report) => string>([
  ["text", formatAsText],
  ["json", ({ findings, progress = null }) => JSON.stringify({ findings, play: progress }, null, 2)],
  ["github", formatForGitHub],
  ["sarif", formatAsSarif],
]);
