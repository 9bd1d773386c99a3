// Turns a project's sheet/ into the text of a Roll20 sheet. A builder redoes only the parts whose files changed.
import { realpathSync } from "node:fs";
import { relative, sep } from "node:path";
import { standard } from "../game/home.ts";
import { readCompendium } from "../project/compendium.ts";
import { manifestOf } from "../project/manifest.ts";
import { isIncluded, workerFiles } from "../project/moved-in.ts";
import { Overlay, requireProject } from "../project/overlay.ts";
import { inPackage } from "../project/package.ts";
import { projectId } from "../project/sheet-id.ts";
import { findEntry, hasMovedIn, movedInData, plainData, requireMarkup, type SheetData } from "../project/source.ts";
import { findStrays } from "../project/strays.ts";
import { assemble } from "./assemble.ts";
import type { BuiltSheet } from "./built-sheet.ts";
import { companionsOf } from "./companions.ts";
import { loadLanguages } from "./languages.ts";
import { compileMarkup } from "./markup/markup.ts";
import { drawPage } from "./page.ts";
import { fingerprint, part } from "./part.ts";
import { originRuns, readBlock, traceBlocks } from "./script/blocks.ts";
import { blueprintOf, declareSheet } from "./script/declared.ts";
import { filesBehind } from "./script/own-code.ts";
import { bundleScript } from "./script/script.ts";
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
}

const SCRIPT_FILE = /\.([cm]?[jt]s|json)$/i;

/** The parts that differ between a sheet for play and one for Roll20. */
const createEdition = () => ({ declared: part(declareSheet), whole: part(assemble) });

export function createBuilder(dir: string, options: BuildOptions = {}): Builder {
  const overlay = new Overlay(dir, standard.folder);
  // Orbwright's own files change only for those who work on it, in its checkout.
  const isCheckout = overlay.own === standard.folder;
  const folders = isCheckout ? overlay.folders : [overlay.own];
  const sources = isCheckout ? [...folders, inPackage("src/engine"), ...standard.sources] : folders;
  const [forPlay, forRoll20] = [createEdition(), createEdition()];
  let lastCalls: Set<string> | undefined;

  function loadData(read: (from: Overlay) => SheetData) {
    const data = read(overlay);
    const languages = loadLanguages(overlay, data, options);
    const warnings = [...data.warnings, ...languages.warnings];
    const name = languages.shown.get("ui-sheet-name") ?? data.name;
    const manifest = data.movedIn?.manifestText ?? manifestOf(overlay, languages.shown.get("ui-instructions"));
    return { ...data, ...languages, name, warnings, manifest, compendium: readCompendium(overlay) };
  }

  const inSheet = (pattern: RegExp) => `${overlay.folders}${fingerprint(folders, pattern, overlay.outside)}`;
  const parts = {
    bundle: part((_files: string) => bundleScript(findEntry(overlay) ?? standard.entry)),
    files: part(filesBehind),
    blueprint: part(blueprintOf),
    trimmed: part((_files: string, ...calls: string[]) =>
      bundleScript(findEntry(overlay) ?? standard.entry, { calls, minify: !options.readable }),
    ),
    blocks: part((_files: string, ...files: string[]) => files.map(readBlock)),
    styles: part((_files: string, isMovedIn: boolean) => compileStyles(overlay, isMovedIn)),
    template: part((_files: string) => compileMarkup(overlay)),
    page: part(drawPage),
    data: part((_files: string, read: (from: Overlay) => SheetData) => loadData(read)),
  };

  /** What kind of sheet this is, and its script as far as that is needed to tell. */
  async function survey() {
    const entry = findEntry(overlay);
    const workers = workerFiles(overlay);
    const isStandardAlone = !entry && !hasMovedIn(overlay, entry, workers.length > 0);
    // The standard script imports nothing of an author's.
    const files = isStandardAlone && !isCheckout ? "ours" : fingerprint(sources, SCRIPT_FILE, overlay.outside);
    const scripting = entry || isStandardAlone ? parts.bundle(files) : undefined;
    // It loads while esbuild works.
    if (scripting && overlay.find("sheet.pug")) void import("pug");
    if (isStandardAlone) return { files, scripting, old: [], isStandard: true, isMovedIn: false };
    const inputs = (await scripting)?.inputs ?? [];
    // Only its imports tell whether a project's own script extends the standard sheet.
    const isStandard = inputs.includes(standard.entry.file);
    const unimported = workers.filter((file) => !inputs.includes(realpathSync(file)));
    const isMovedIn = !isStandard && hasMovedIn(overlay, entry, unimported.length > 0);
    if (!entry) requireMarkup(overlay, workers[0] ?? overlay.own);
    return { files, scripting, old: unimported.filter((file) => !isIncluded(overlay, file)), isStandard, isMovedIn };
  }

  async function buildAs(edition: typeof forPlay): Promise<BuiltSheet> {
    requireProject(dir);
    warmSass(overlay);
    const { files, scripting, old, isStandard, isMovedIn } = await survey();
    overlay.restOn(isStandard ? standard.folder : undefined);
    // Sass and esbuild work in their own processes meanwhile.
    const styling = parts.styles(inSheet(/\.(s[ac]ss|css)$/i), isMovedIn);
    const read = isStandard ? await standard.reader() : isMovedIn ? movedInData : plainData;
    const data = parts.data(inSheet(/\.json$/i), read);
    const templating = parts.template(inSheet(/(?<!\.(json|s[ac]ss|png|[cm]?ts))$/i));
    const [template, bundle] = await Promise.all([templating, scripting]);
    overlay.note([...old, ...(bundle ? parts.files(bundle) : [])]);

    // A save seldom changes which calls a sheet makes, so esbuild need not wait for the declarations to run.
    if (bundle && lastCalls) void parts.trimmed(files, ...lastCalls);
    const blocks = parts.blocks(fingerprint([], /./, old), ...old);
    const blueprint = parts.blueprint(bundle, blocks, data);
    lastCalls = blueprint?.calls;
    const trimming = blueprint && edition === forRoll20 ? parts.trimmed(files, ...blueprint.calls) : bundle;
    const page = parts.page(blueprint, bundle, data, template);
    const declared = edition.declared(await trimming, blueprint, blocks, data);
    const whole = edition.whole(page, declared, data);
    const { html } = whole;
    const styles = await styling;
    const css = page.styles ? styles.css.replace(/(?<=[^\n])$/, "\n") + page.styles : styles.css;
    const { finders, ...companions } = companionsOf(overlay, data, { ...whole, css });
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

  return {
    sources: { folders: sources, files: overlay.outside },
    build: () => buildAs(forRoll20),
    buildForPlay: () => buildAs(overlay.find("sheet.ts") ? forPlay : forRoll20),
  };
}
