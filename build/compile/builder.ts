// Turns a project's sheet/ into the text of a Roll20 sheet. A builder redoes only the parts whose files changed.
import { realpathSync } from "node:fs";
import { relative, sep } from "node:path";
import { standard } from "../game/home.ts";
import { BuildError } from "../project/build-error.ts";
import { readCompendium } from "../project/compendium.ts";
import { manifestOf } from "../project/manifest.ts";
import { isIncluded, workerFiles } from "../project/moved-in.ts";
import { Overlay, requireProject } from "../project/overlay.ts";
import { inPackage } from "../project/package.ts";
import { projectId } from "../project/sheet-id.ts";
import { findEntry, hasMovedIn, movedInData, plainData, requireMarkup, type SheetData } from "../project/source.ts";
import { findStrays } from "../project/strays.ts";
import type { BuiltSheet } from "./built-sheet.ts";
import { companionsOf } from "./companions.ts";
import { loadLanguages } from "./languages.ts";
import { compileMarkup } from "./markup/markup.ts";
import { drawPage } from "./page.ts";
import { fingerprint, part } from "./part.ts";
import { originRuns, readBlock, traceBlocks } from "./script/blocks.ts";
import { declareSheet } from "./script/declared.ts";
import { filesBehind } from "./script/own-code.ts";
import { ScriptCompiler } from "./script/script.ts";
import { compileStyles, warmSass } from "./styles.ts";

export interface BuildOptions {
  /** The language to bake in. */
  lang?: string | undefined;
  /** Whether to leave translating to Roll20. */
  i18n?: boolean | undefined;
  /** Whether to leave the engine's script unminified. */
  readable?: boolean | undefined;
}

export interface Builder {
  /** What a build reads, for a watcher. `files` grows as builds find more. */
  sources: { folders: string[]; files: ReadonlySet<string> };
  /** Compiles the sheet. Checking it is left to review.ts, and saving it to dist.ts. */
  build(): Promise<BuiltSheet>;
  /** The same, but an author's declarations are never minified, so that errors in play use their names. */
  buildForPlay(): Promise<BuiltSheet>;
  close(): Promise<void>;
}

/** The parts that differ between a minified sheet and a readable one. */
function createEdition(isReadable: boolean) {
  const esbuild = new ScriptCompiler(isReadable);
  return {
    bundle: part((_files: string, overlay: Overlay) => esbuild.compile(findEntry(overlay) ?? standard.entry)),
    files: part(filesBehind),
    declared: part(declareSheet),
    page: part(drawPage),
    close: () => esbuild.close(),
  };
}

export function createBuilder(dir: string, options: BuildOptions = {}): Builder {
  const overlay = new Overlay(dir, standard.folder);
  const sources = [...overlay.folders, inPackage("src/engine"), ...standard.sources];
  const [minified, readable] = [createEdition(false), createEdition(true)];

  function loadData(read: (from: Overlay) => SheetData) {
    const data = read(overlay);
    const languages = loadLanguages(overlay, data, options);
    const warnings = [...data.warnings, ...languages.warnings];
    const name = languages.shown.get("ui-sheet-name") ?? data.name;
    const manifest = data.movedIn?.manifestText ?? manifestOf(overlay, languages.shown.get("ui-instructions"));
    return { ...data, ...languages, name, warnings, manifest, compendium: readCompendium(overlay) };
  }

  const inSheet = (pattern: RegExp) => `${overlay.folders}${fingerprint(overlay.folders, pattern, overlay.outside)}`;
  const parts = {
    blocks: part((_files: string, ...files: string[]) => files.map(readBlock)),
    styles: part((_files: string, isMovedIn: boolean) => compileStyles(overlay, isMovedIn)),
    template: part((_files: string) => compileMarkup(overlay)),
    data: part((_files: string, read: (from: Overlay) => SheetData) => loadData(read)),
  };

  /** What kind of sheet this is, and its script as far as that is needed to tell. */
  async function survey(edition: typeof minified) {
    const entry = findEntry(overlay);
    const workers = workerFiles(overlay);
    const isStandardAlone = !entry && !hasMovedIn(overlay, entry, workers.length > 0);
    const scripting =
      entry || isStandardAlone
        ? edition.bundle(fingerprint(sources, /\.([cm]?[jt]s|json)$/i, overlay.outside), overlay)
        : undefined;
    // It loads while esbuild works.
    if (scripting && overlay.find("sheet.pug")) void import("pug");
    if (isStandardAlone) return { scripting, old: [], isStandard: true, isMovedIn: false };
    const inputs = (await scripting)?.inputs ?? [];
    // Only its imports tell whether a project's own script extends the standard sheet.
    const isStandard = inputs.includes(standard.entry.file);
    const unimported = workers.filter((file) => !inputs.includes(realpathSync(file)));
    const isMovedIn = !isStandard && hasMovedIn(overlay, entry, unimported.length > 0);
    if (!entry) requireMarkup(overlay, workers[0] ?? overlay.own);
    return { scripting, old: unimported.filter((file) => !isIncluded(overlay, file)), isStandard, isMovedIn };
  }

  async function buildAs(edition: typeof minified): Promise<BuiltSheet> {
    requireProject(dir);
    warmSass(overlay);
    const { scripting, old, isStandard, isMovedIn } = await survey(edition);
    overlay.restOn(isStandard ? standard.folder : undefined);
    // Sass and esbuild work in their own processes meanwhile.
    const styling = parts.styles(inSheet(/\.(s[ac]ss|css)$/i), isMovedIn);
    const read = isStandard ? await standard.reader() : isMovedIn ? movedInData : plainData;
    const data = parts.data(inSheet(/\.json$/i), read);
    const templating = parts.template(inSheet(/(?<!\.(json|s[ac]ss|png|[cm]?ts))$/i));
    const [template, bundle] = await Promise.all([templating, scripting]);
    overlay.note([...old, ...(bundle ? edition.files(bundle) : [])]);

    const declared = edition.declared(bundle, parts.blocks(fingerprint([], /./, old), ...old), data);
    const page = edition.page(declared, data, template);
    const { html } = page;
    const styles = await styling;
    const css = page.styles ? styles.css.replace(/(?<=[^\n])$/, "\n") + page.styles : styles.css;
    const { finders, ...companions } = companionsOf(overlay, data, { ...page, css });
    async function trace() {
      return { ...finders, html: traceBlocks(declared.blocks, html, page.originOf), css: await styles.trace() };
    }
    return {
      ...companions,
      name: data.name,
      id: projectId(dir),
      html,
      css,
      compendium: data.compendium,
      origins: originRuns(declared.blocks, html, (file) =>
        relative(realpathSync(dir), realpathSync(file)).replaceAll(sep, "/"),
      ),
      warnings: [...data.warnings, ...declared.warnings, ...page.warnings, ...findStrays(overlay)],
      trace,
    };
  }

  const hasDeclarations = () => overlay.find("sheet.ts") !== undefined;

  async function build(): Promise<BuiltSheet> {
    if (options.readable) return buildAs(readable);
    try {
      return await buildAs(minified);
    } catch (error) {
      // That fails in the same way, but in the author's names.
      if (error instanceof BuildError && hasDeclarations()) await buildAs(readable);
      throw error;
    }
  }

  async function close(): Promise<void> {
    await Promise.all([minified.close(), readable.close()]);
  }

  const buildForPlay = () => (hasDeclarations() ? buildAs(readable) : build());
  return { sources: { folders: sources, files: overlay.outside }, build, buildForPlay, close };
}
