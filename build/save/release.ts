// What Roll20's repository asks of a sheet's folder, beyond what the checker does.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { readJson } from "../../src/roll20/json.ts";
import type { BuiltSheet } from "../compile/built-sheet.ts";
import { BuildError, type BuildFault } from "../project/build-error.ts";
import type { Files } from "../project/files.ts";
import { readLeniently } from "../project/json-file.ts";
import { STAND_INS } from "../project/manifest.ts";
import { lineAt, withLf } from "../project/text.ts";
import { sheetFiles } from "./dist.ts";

const CREDITS = {
  authors: "the names of those who wrote the sheet",
  roll20userid: "their Roll20 user ids, with commas between",
  instructions: "what a GM should know, in Markdown",
};

function manifestFaults({ manifest, names, copies }: BuiltSheet): string[] {
  const given = readLeniently(manifest);
  const lacking = Object.entries(CREDITS)
    .filter(([key]) => !`${given[key] ?? ""}`.trim())
    .map(([key, meaning]) => `A release needs "${key}": ${meaning}.`);
  const misnamed = Object.entries(names)
    .filter(([key, name]) => given[key] !== name && given[key] !== `./${name}`)
    .map(([key, name]) => `A release needs "${key}" to name a file in its own folder, as in "${name}".`);
  const preview = copies.get(names.preview);
  const isOwn = preview && !Object.values(STAND_INS).some((file) => readFileSync(file).equals(readFileSync(preview)));
  const unpictured = `A release needs a picture of your own sheet, not a stand-in. Save one as sheet/${names.preview}.`;
  return [...lacking, ...misnamed, ...(isOwn ? [] : [unpictured])];
}

/** What the repository's checks only remark on. */
async function warningsOf(built: BuiltSheet): Promise<BuildFault[]> {
  const remarks = [
    ["html", /<table/i, "Roll20's repository warns of any <table. Its reviewers refuse tables that are for layout."],
    ["css", /@font-face/i, "Roll20's repository remarks on @font-face, which may not load."],
    ["css", /@import(?![^;\n]*fonts\.googleapis\.com)/i, "Roll20's repository remarks on imports but Google's fonts."],
  ] as const;
  const warnings: BuildFault[] = [];
  for (const [kind, pattern, cause] of remarks) {
    const offset = built[kind].search(pattern);
    if (offset < 0) continue;
    const line = lineAt(built[kind], offset);
    const column = offset - built[kind].lastIndexOf("\n", offset);
    warnings.push({ file: `built ${built.names[kind]}`, line, cause, ...(await built.trace())[kind]?.(line, column) });
  }
  return warnings;
}

/** Only the files that the repository wants. Throws what it would refuse. `own` is the author's sheet/. */
export async function releaseOf(built: BuiltSheet, own: string): Promise<{ files: Files; warnings: BuildFault[] }> {
  const files = sheetFiles(built);
  // The repository takes an empty file for a missing one.
  files.set(built.names.css, built.css || "\n");
  for (const [name, content] of files) {
    // Byte for byte otherwise, whatever their encoding.
    const bytes = Buffer.from(content).toString("latin1");
    if (name !== built.names.preview) files.set(name, Buffer.from(withLf(bytes), "latin1"));
  }
  const broken = ["sheet.json", "translation.json"].flatMap((name): BuildFault[] => {
    const problem = files.has(name) && readJson(`${files.get(name)}`).problem;
    const file = join(own, name);
    return problem ? [{ file, line: problem.line, cause: `Roll20's repository refuses it: ${problem.cause}.` }] : [];
  });
  const faults = [...broken, ...manifestFaults(built).map((cause) => ({ file: join(own, "sheet.json"), cause }))];
  if (faults.length > 0) throw new BuildError(faults);
  return { files, warnings: await warningsOf(built) };
}
