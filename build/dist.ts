import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { BuiltSheet } from "./builder.ts";
import { inPackage } from "./package.ts";
import { renderPlayPage } from "./play-page.ts";

const asJson = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

/** Saves a built sheet. Every file is written aside first, so a full disk leaves the last good build whole. */
export function writeDist(built: BuiltSheet, outDir: string): void {
  const { name, html, css, manifest, translation } = built;
  const files = new Map<string, string | Buffer>([
    ["sheet.html", html],
    ["sheet.css", css],
    ["sheet.json", manifest],
    ["play.html", renderPlayPage({ name, html, css, translation, legacy: false })],
  ]);
  if (translation) files.set("translation.json", asJson(translation));
  for (const [code, words] of built.otherTranslations) files.set(`translations/${code}.json`, asJson(words));
  const preview =
    built.preview ?? (existsSync(join(outDir, "preview.png")) ? undefined : inPackage("dist/preview.png"));
  if (preview) files.set("preview.png", readFileSync(preview));

  const changed = [...files]
    .map(([file, content]) => ({ path: join(outDir, file), bytes: Buffer.from(content) }))
    .filter(({ path, bytes }) => !existsSync(path) || !readFileSync(path).equals(bytes));
  for (const { path, bytes } of changed) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(`${path}.new`, bytes);
  }
  for (const { path } of changed) renameSync(`${path}.new`, path);
}
