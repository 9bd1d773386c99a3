import type { SheetError } from "../../harness/api.ts";
import { loadSheet } from "../../harness/load-sheet.ts";
import { isLegacy } from "../../roll20/manifest.ts";
import { type Button, elementsIn, type Markup, readMarkup, type TreeElement } from "../../roll20/markup/index.ts";
import type { FileNames, Spot } from "../common/finding.ts";
import { lazily } from "../common/lazily.ts";
import { type CheckOptions, fileNames } from "../options.ts";
import { type JsonFile, readJson, wordsOf } from "./json.ts";
import { Names } from "./names.ts";
import { readStylesheet, type Stylesheet } from "./stylesheet.ts";
import { hiddenActions } from "./visibility.ts";

/** What a load of the worker did, before the sheet is opened. */
interface LoadedWorker {
  /** Each name given to `on`, cut and lower-cased as Roll20 does it. */
  listeners: ({ event: string } & Spot)[];
  /** The selectors that `$20` listens to. */
  selectors: string[];
  errors: SheetError[];
}

/** The sheet under check. */
export interface Subject {
  html: string;
  css: string;
  legacy: boolean;
  markup: Markup;
  elements: TreeElement[];
  names: Names;
  stylesheet: Stylesheet;
  hiddenActions(): Set<Button>;
  translation: JsonFile | undefined;
  /** The translation as the harness takes it. */
  words: Record<string, string> | undefined;
  manifest: JsonFile | undefined;
  /** The manifest as the harness takes it, if it has default settings. */
  settings: object | undefined;
  folder: string[] | undefined;
  files: FileNames;
  worker: LoadedWorker;
}

async function loadWorker(html: string, translation: Subject["words"]): Promise<LoadedWorker> {
  if (readMarkup(html).scripts.length === 0) return { listeners: [], selectors: [], errors: [] };
  const { sheet, host } = await loadSheet({ html, translation, strict: false });
  sheet.close();
  const selectors = Array.from(host.effects.watches.values(), ({ selector }) => selector);
  return { listeners: host.listeners, selectors, errors: sheet.errors };
}

export async function readSubject(options: CheckOptions): Promise<Subject> {
  const { html, folder } = options;
  const markup = readMarkup(html);
  const [translation, manifest] = [options.translation, options.manifest].map((source) =>
    source === undefined || source === null ? undefined : readJson(source),
  );
  const words = translation?.value && wordsOf(translation.value);
  const css = (options.css ?? "").replace(/^\uFEFF/, "");
  const elements = [...elementsIn(markup.tree)];
  const stylesheet = readStylesheet(css);
  return {
    html,
    css,
    stylesheet,
    names: new Names(markup),
    hiddenActions: lazily(() => hiddenActions(markup, elements, stylesheet)),
    legacy: options.legacy ?? (manifest?.value !== undefined && isLegacy({ manifest: manifest.value, html, css })),
    markup,
    elements,
    translation,
    words,
    manifest,
    settings: Array.isArray(manifest?.value?.useroptions) ? manifest.value : undefined,
    folder,
    files: fileNames(options),
    worker: await loadWorker(html, words),
  };
}
