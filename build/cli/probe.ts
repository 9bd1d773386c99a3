import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { probeMarkup } from "../../src/probe/markup.ts";
import { UsageError } from "../project/command.ts";
import { statOf } from "../project/files.ts";
import { inPackage } from "../project/package.ts";

const bundled = (name: string): string => readFileSync(inPackage("lib/probe", name), "utf8");

/** Both of a probe's files name its roll template. */
const isProbe = (path: string): boolean =>
  Boolean(statOf(path)?.isFile()) && readFileSync(path, "utf8").includes("sheet-rolltemplate-probe");

export async function run(dir: string | undefined): Promise<number> {
  if (!dir) throw new UsageError("Name the folder to write it in, as in: orbwright probe roll20-probe");
  if (statOf(dir)?.isDirectory() === false) throw new UsageError(`${dir} is a file. Name a folder.`);
  const [html, css] = [join(dir, "sheet.html"), join(dir, "sheet.css")];
  const taken = [html, css].find((path) => statOf(path) && !isProbe(path));
  if (taken) throw new UsageError(`${taken} is not a probe, so nothing was written. Name another folder.`);
  mkdirSync(dir, { recursive: true });
  writeFileSync(html, probeMarkup(bundled("worker.js")));
  writeFileSync(css, bundled("sheet.css"));
  console.log(`Wrote ${html} and ${css}.

1. In a spare Roll20 game (its creator needs Pro), open Game Settings and choose the Custom sheet.
2. Paste the two files into the HTML and CSS tabs, leave Legacy Sanitization unticked, and save.
3. Open a new character, and press "Run the probe".`);
  return 0;
}
