import type { SheetError } from "../harness/api.ts";
import { loadSheet } from "../harness/load-sheet.ts";
import { elementsIn, type Markup, readMarkup, type TreeElement } from "../harness/markup/index.ts";
import type { FileNames } from "./finding.ts";
import { type JsonFile, readJson, wordsOf } from "./json.ts";
import { type CheckOptions, fileNames } from "./options.ts";

/** What a load of the worker did, before the sheet is opened. */
interface LoadedWorker {
  /** Each name given to `on`, cut and lower-cased as Roll20 does it. */
  listeners: { event: string; line: number | undefined }[];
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
  translation: JsonFile | undefined;
  /** The translation as the harness takes it. */
  words: Record<string, string> | undefined;
  manifest: JsonFile | undefined;
  folder: string[] | undefined;
  files: FileNames;
  worker: LoadedWorker;
}

async function loadWorker(html: string, translation: Subject["words"]): Promise<LoadedWorker> {
  if (readMarkup(html).scripts.length === 0) return { listeners: [], selectors: [], errors: [] };
  const { sheet, game } = await loadSheet({ html, translation, strict: false });
  sheet.close();
  const selectors = Array.from(game.effects.watches.values(), ({ selector }) => selector);
  return { listeners: game.listeners, selectors, errors: sheet.errors };
}

export async function readSubject(options: CheckOptions): Promise<Subject> {
  const { html, folder } = options;
  const markup = readMarkup(html);
  const [translation, manifest] = [options.translation, options.manifest].map((source) =>
    source === undefined || source === null ? undefined : readJson(source),
  );
  const words = translation?.value && wordsOf(translation.value);
  return {
    html,
    css: (options.css ?? "").replace(/^\uFEFF/, ""),
    legacy: options.legacy ?? manifest?.value?.legacy === true,
    markup,
    elements: [...elementsIn(markup.tree)],
    translation,
    words,
    manifest,
    folder,
    files: fileNames(options),
    worker: await loadWorker(html, words),
  };
}
