// Turns a project's sheet/ into the text of a Roll20 sheet. A builder redoes only the parts whose files changed.
import { standard } from "../game/home.ts";
import { JsonFile, mergeJson } from "../project/json-file.ts";
import { mapFinder, type OriginFinder } from "../project/origin.ts";
import { Overlay, requireProject } from "../project/overlay.ts";
import { inPackage } from "../project/package.ts";
import { projectId } from "../project/sheet-id.ts";
import { findEntry, plainData, type SheetData } from "../project/source.ts";
import { findStrays } from "../project/strays.ts";
import { loadLanguages, type Words } from "./languages.ts";
import { compileMarkup, type Template } from "./markup/markup.ts";
import { traceMarkup } from "./markup/markup-origins.ts";
import { declareSheet, drawPage } from "./page.ts";
import { filePart, fingerprint, part } from "./part.ts";
import { leadOf } from "./script/blueprint.ts";
import { filesBehind } from "./script/own-code.ts";
import { type Bundle, ScriptCompiler } from "./script/script.ts";
import { StyleCompiler } from "./styles.ts";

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
  /** Whether it is neither the standard sheet nor an extension of it. */
  standsAlone: boolean;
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

function manifestOf(overlay: Overlay, words: Words): string {
  const manifest = overlay
    .findAll("sheet.json")
    .reduceRight((under: unknown, file) => mergeJson(under, new JsonFile(file).value), {});
  return `${JSON.stringify({ instructions: words.get("ui-instructions"), ...(manifest as object) }, null, 2)}\n`;
}

/** Traces the lines of the script block to their TypeScript, and leaves the rest to `inMarkup`. */
function withScript(inMarkup: OriginFinder, html: string, bundle: Bundle): OriginFinder {
  const before = html.slice(0, html.lastIndexOf('<script type="text/worker">')).split("\n").length - 1 + leadOf(bundle);
  const inScript = mapFinder(bundle.sourceMap, inPackage());
  return (line, column) => (line > before ? inScript(line - before, column) : inMarkup(line, column));
}

export function createBuilder(dir: string, options: BuildOptions = {}): Builder {
  const overlay = new Overlay(dir, standard.folder);
  const sass = new StyleCompiler(overlay);
  const esbuild = new ScriptCompiler();
  const sources = [...overlay.folders, inPackage("src/engine"), ...standard.sources];

  function loadData(read: (from: Overlay) => SheetData) {
    const data = read(overlay);
    const languages = loadLanguages(overlay, data, options);
    const warnings = [...data.warnings, ...languages.warnings];
    const name = languages.shown.get("ui-sheet-name") ?? data.name;
    return { ...data, ...languages, name, warnings, manifest: manifestOf(overlay, languages.shown) };
  }

  const inSheet = (pattern: RegExp) => () =>
    `${overlay.folders}${fingerprint(overlay.folders, pattern, overlay.outside)}`;
  const parts = {
    script: filePart(
      () => fingerprint(sources, /\.([cm]?[jt]s|json)$/i, overlay.outside),
      () => esbuild.compile(findEntry(overlay) ?? standard.entry),
    ),
    styles: filePart(inSheet(/\.(s[ac]ss|css)$/i), () => sass.compile()),
    template: filePart(inSheet(/(?<!\.(json|s[ac]ss|png|[cm]?ts))$/i), async () =>
      overlay.find("sheet.pug") ? compileMarkup(overlay) : undefined,
    ),
    data: part((_files: string, read: (from: Overlay) => SheetData) => loadData(read)),
    declared: part(declareSheet),
    page: part(drawPage),
  };

  async function build(): Promise<BuiltSheet> {
    requireProject(dir);
    const hasOwnScript = findEntry(overlay) !== undefined;
    const scripting = parts.script();
    // Only its imports tell whether a project's own script extends the standard sheet.
    const isStandard = !hasOwnScript || (await scripting).inputs.includes(standard.entry.file);
    overlay.restOn(isStandard ? standard.folder : undefined);
    // Sass and esbuild work in their own processes meanwhile.
    const styling = parts.styles();
    const data = parts.data(inSheet(/\.json$/i)(), isStandard ? await standard.reader() : plainData);
    const [template, bundle] = await Promise.all([parts.template(), scripting]);
    overlay.note(filesBehind(bundle));

    const declared = parts.declared(bundle, data);
    const page = parts.page(declared, data, template);
    const css = await styling;
    const preview = overlay.find("preview.png");
    async function trace() {
      const redraw = (marked: Template) => drawPage(declared, data, marked).html;
      const inMarkup = template ? await traceMarkup(overlay, page.html, redraw) : () => undefined;
      return { html: withScript(inMarkup, page.html, bundle), css: await sass.trace() };
    }
    const warnings = [...data.warnings, ...declared.warnings, ...findStrays(overlay)];
    const { name, manifest } = data;
    return { ...page, name, id: projectId(dir), css, manifest, preview, standsAlone: !isStandard, warnings, trace };
  }

  async function close(): Promise<void> {
    await Promise.all([sass.close(), esbuild.close()]);
  }

  return { sources: { folders: sources, files: overlay.outside }, build, close };
}
