// Turns sheet/ and src/workers into the text of a Roll20 sheet. A builder redoes only the parts whose files changed.
import { message } from "../src/rules/outcome.ts";
import { createSay } from "../src/workers/words.ts";
import { loadGame } from "./game/load.ts";
import { JsonFile, mergeJson } from "./json-file.ts";
import type { OriginFinder } from "./origin.ts";
import { Overlay, requireProject } from "./overlay.ts";
import { filePart, fingerprint, part } from "./part.ts";
import { languagesIn, loadLanguages, type Words, workerWords } from "./sheet/languages.ts";
import { createLocals } from "./sheet/locals.ts";
import { compileMarkup, type Template } from "./sheet/markup.ts";
import { traceMarkup } from "./sheet/markup-origins.ts";
import { WORKER_FOLDERS, WorkerCompiler } from "./sheet/script.ts";
import { StyleCompiler } from "./sheet/styles.ts";
import { escapeAstral, Wording } from "./sheet/wording.ts";
import { projectId } from "./sheet-id.ts";
import { findStrays } from "./strays.ts";

export interface BuildOptions {
  /** The language to bake in. */
  lang?: string | undefined;
  /** Whether to leave translating to Roll20. */
  i18n?: boolean | undefined;
}

export interface BuiltSheet {
  name: string;
  id: string | undefined;
  html: string;
  css: string;
  /** The text of sheet.json. */
  manifest: string;
  /** With `i18n`: the English table, and the others by language code. */
  translation?: Record<string, string> | undefined;
  otherTranslations: Map<string, Record<string, string>>;
  /** The author's own picture, if there is one. */
  preview: string | undefined;
  warnings: string[];
  /** Compiles again, to find the source of a place in the HTML or the CSS. The builder must still be open. */
  trace(): Promise<Record<"html" | "css", OriginFinder>>;
}

export interface Builder {
  /** What a build reads, for a watcher. `files` grows as builds find more. */
  sources: { folders: string[]; files: ReadonlySet<string> };
  /** Compiles the sheet. Checking it is left to review.ts, and saving it to dist.ts. */
  build(): Promise<BuiltSheet>;
  close(): Promise<void>;
}

type Workers = Awaited<ReturnType<WorkerCompiler["compile"]>>;

function manifestOf(overlay: Overlay, words: Words): string {
  const instructions = createSay((key) => words.get(key))(message("ui-instructions"));
  const manifest = overlay
    .findAll("sheet.json")
    .reduceRight((under: unknown, file) => mergeJson(under, new JsonFile(file).value), {});
  return `${JSON.stringify({ instructions, ...(manifest as object) }, null, 2)}\n`;
}

export function createBuilder(dir: string, { lang = "en", i18n = false }: BuildOptions = {}): Builder {
  const overlay = new Overlay(dir);
  const sass = new StyleCompiler(overlay);
  const esbuild = new WorkerCompiler();

  function loadData() {
    const loaded = loadGame(overlay);
    const { tables, warnings } = loadLanguages(overlay, loaded, i18n ? languagesIn(overlay) : [lang]);
    const words = tables.get(i18n ? "en" : lang) as Words;
    const manifest = manifestOf(overlay, words);
    return { ...loaded, tables, words, manifest, warnings: [...loaded.warnings, ...warnings] };
  }

  function draw({ game, tables, words }: ReturnType<typeof loadData>, workers: Workers, render: Template) {
    const sheetData = { game, words: workerWords(words), translated: i18n };
    const wording = new Wording(tables, i18n);
    const { locals, remainder } = createLocals(game, workers.describe(sheetData), wording, i18n ? undefined : lang);
    const html = `${escapeAstral(render(locals) + remainder())}\n${workers.scriptFor(sheetData)}\n`;
    const translations = i18n ? [...wording.translations] : [];
    const translation = translations.shift()?.[1];
    return { html: html.replaceAll("\r\n", "\n"), translation, otherTranslations: new Map(translations) };
  }

  const inSheet = (pattern: RegExp) => () => fingerprint(overlay.folders, pattern, overlay.outside);
  const parts = {
    styles: filePart(inSheet(/\.(s[ac]ss|css)$/i), () => sass.compile()),
    workers: filePart(
      () => fingerprint(WORKER_FOLDERS, /\.ts$/),
      () => esbuild.compile(),
    ),
    template: filePart(inSheet(/(?<!\.(json|s[ac]ss|png))$/i), () => compileMarkup(overlay)),
    data: filePart(inSheet(/\.json$/i), loadData),
    page: part(draw),
  };

  async function build(): Promise<BuiltSheet> {
    requireProject(dir);
    const data = parts.data();
    // Sass works in its own process meanwhile.
    const styling = parts.styles();
    const [workers, template] = await Promise.all([parts.workers(), parts.template()]);
    const page = parts.page(data, workers, template);
    const css = await styling;
    const preview = overlay.find("preview.png");
    return {
      ...page,
      name: data.name,
      id: projectId(dir),
      css,
      manifest: data.manifest,
      preview,
      warnings: [...data.warnings, ...findStrays(overlay)],
      trace: async () => ({
        html: await traceMarkup(overlay, page.html, (marked) => draw(data, workers, marked).html),
        css: await sass.trace(),
      }),
    };
  }

  async function close(): Promise<void> {
    await Promise.all([sass.close(), esbuild.close()]);
  }

  return { sources: { folders: [...overlay.folders, ...WORKER_FOLDERS], files: overlay.outside }, build, close };
}
