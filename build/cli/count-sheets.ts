// Opens every sheet under a folder in the harness, and counts those that open with no error.
import { statSync } from "node:fs";
import { relative } from "node:path";
import { openSheet } from "../../src/harness/index.ts";
import { readMarkup } from "../../src/roll20/markup/index.ts";
import { readArguments, UsageError } from "../project/command.ts";
import { findSheets, readSheetFiles } from "../project/sheet-files.ts";

type Verdict = { kind: "no worker" | "clean" } | { kind: "errors" | "unreadable" | "crashed"; notes: string[] };

async function tryOpening(folder: string, withDom: boolean): Promise<Verdict> {
  try {
    const { html, translation, legacy } = readSheetFiles(folder);
    if (readMarkup(html).scripts.length === 0) return { kind: "no worker" };
    const sheet = await openSheet({ html, translation, legacy, strict: false });
    if (withDom) sheet.document.querySelector(".charsheet");
    sheet.close();
    const notes = [...new Set(sheet.errors.map(({ kind, message }) => `${kind}: ${message}`))];
    return notes.length > 0 ? { kind: "errors", notes } : { kind: "clean" };
  } catch (error) {
    return { kind: error instanceof UsageError ? "unreadable" : "crashed", notes: [String(error)] };
  }
}

async function main(args: string[]): Promise<number> {
  const {
    paths: [path],
    flags,
  } = readArguments(args, { dom: { type: "boolean" } });
  if (!path || !statSync(path, { throwIfNoEntry: false })?.isDirectory()) {
    throw new UsageError("Usage: npm run count-sheets -- <folder of sheets> [--dom]");
  }
  const counts = { "no worker": 0, clean: 0, errors: 0, unreadable: 0, crashed: 0 };
  for (const folder of findSheets(path)) {
    const verdict = await tryOpening(folder, flags.dom ?? false);
    counts[verdict.kind]++;
    if ("notes" in verdict) console.log([relative(path, folder) || ".", ...verdict.notes].join("\n  "));
  }
  const { clean, errors, crashed, unreadable } = counts;
  console.log(
    `${clean + errors + crashed} sheets with a worker: ${clean} open with no error, ${errors} with errors, ` +
      `${crashed} crash the harness. Skipped: ${counts["no worker"]} with no worker, ${unreadable} unreadable.`,
  );
  return crashed > 0 ? 1 : 0;
}

process.exitCode = await main(process.argv.slice(2)).catch((error) => {
  if (!(error instanceof UsageError)) throw error;
  console.error(error.message);
  return 2;
});
