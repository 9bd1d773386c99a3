// Turns sheet/ and src/workers into the text of a Roll20 sheet. A builder redoes only the parts whose files changed.
import { checkSheet, type Finding } from "../src/check/index.ts";
import { warmThread } from "../src/harness/transport/thread.ts";
import { message } from "../src/rules/outcome.ts";
import { createSay } from "../src/workers/words.ts";
import { BuildError } from "./build-error.ts";
import { loadGame } from "./game/load.ts";
import { JsonFile, mergeJson } from "./json-file.ts";
import { fingerprint, Overlay } from "./overlay.ts";
import { languagesIn, loadLanguages, type Words, workerWords } from "./sheet/languages.ts";
import { createLocals } from "./sheet/locals.ts";
import { compileMarkup } from "./sheet/markup.ts";
import { WORKER_FOLDERS, WorkerCompiler } from "./sheet/script.ts";
import { StyleCompiler } from "./sheet/styles.ts";
import { escapeAstral, Wording } from "./sheet/wording.ts";

export interface BuildOptions {
  /** The language to bake in. */
  lang?: string | undefined;
  /** Whether to leave translating to Roll20. */
  i18n?: boolean | undefined;
}

export interface BuiltSheet {
  name: string;
  html: string;
  css: string;
  /** The text of sheet.json. */
  manifest: string;
  /** With `i18n`: the English table, and the others by language code. */
  translation?: Record<string, string> | undefined;
  otherTranslations: Map<string, Record<string, string>>;
  /** The GM's own picture, if there is one. */
  preview: string | undefined;
  warnings: string[];
  findings: Finding[];
}

/** Remembers a part for as long as its files stay the same. */
function part<T>(folders: string[], pattern: RegExp, make: () => T): () => T {
  let last: { files: string; value: T } | undefined;
  return () => {
    const files = fingerprint(folders, pattern);
    if (last?.files !== files) last = { files, value: make() };
    return last.value;
  };
}

function manifestOf(overlay: Overlay, words: Words): string {
  const instructions = createSay((key) => words.get(key))(message("ui-instructions"));
  const manifest = overlay
    .findAll("sheet.json")
    .reduceRight((under: unknown, file) => mergeJson(under, new JsonFile(file).value), {});
  return `${JSON.stringify({ instructions, ...(manifest as object) }, null, 2)}\n`;
}

export function createBuilder(dir: string, { lang = "en", i18n = false }: BuildOptions = {}) {
  // The checker will load the worker, and its thread can start while the sheet compiles.
  warmThread();
  const overlay = new Overlay(dir);
  const sass = new StyleCompiler(overlay);
  const esbuild = new WorkerCompiler();
  const styles = part(overlay.folders, /\.(s[ac]ss|css)$/, () => sass.compile());
  const workers = part(WORKER_FOLDERS, /\.ts$/, () => esbuild.compile());
  const template = part(overlay.folders, /(?<!\.(json|s[ac]ss|png))$/, () => compileMarkup(overlay));
  const data = part(overlay.folders, /\.json$/, () => {
    const loaded = loadGame(overlay);
    const { tables, warnings } = loadLanguages(overlay, loaded, i18n ? languagesIn(overlay) : [lang]);
    return { ...loaded, tables, warnings: [...loaded.warnings, ...warnings] };
  });

  async function build(): Promise<BuiltSheet> {
    const { name, game, tables, warnings } = data();
    // Sass works in its own process meanwhile. If pug fails first, a failure of Sass's waits for the next build.
    const styling = styles();
    styling.catch(() => {});
    const [{ describe, scriptFor }, render] = await Promise.all([workers(), template()]);

    const words = tables.get(i18n ? "en" : lang) as Words;
    const sheetData = { game, words: workerWords(words), translated: i18n };
    const wording = new Wording(tables, i18n);
    const { locals, remainder } = createLocals(game, describe(sheetData), wording, i18n ? undefined : lang);
    const html = `${escapeAstral(render(locals) + remainder())}\n${scriptFor(sheetData)}\n`.replaceAll("\r\n", "\n");

    const translations = i18n ? [...wording.translations] : [];
    const translation = translations.shift()?.[1];
    const manifest = manifestOf(overlay, words);
    const css = await styling;
    const findings = await checkSheet({ html, css, translation, manifest, play: false });
    const errors = findings.filter(({ severity }) => severity === "error");
    if (errors.length > 0) {
      throw new BuildError(
        errors.map(({ file, line, rule, message }) => ({
          file: `built ${file}`,
          line: line ?? undefined,
          cause: `${message} (${rule})`,
        })),
      );
    }
    const preview = overlay.find("preview.png");
    return {
      name,
      html,
      css,
      manifest,
      translation,
      otherTranslations: new Map(translations),
      preview,
      warnings,
      findings,
    };
  }

  async function close(): Promise<void> {
    await Promise.all([sass.close(), esbuild.close()]);
  }

  return { sources: [...overlay.folders, ...WORKER_FOLDERS], build, close };
}
