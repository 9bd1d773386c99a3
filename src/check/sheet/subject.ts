import type { SheetError } from "../../harness/api.ts";
import { loadSheet } from "../../harness/load-sheet.ts";
import { readStylesheet, type Stylesheet } from "../../roll20/css/index.ts";
import { type JsonFile, readJson, wordsOf } from "../../roll20/json.ts";
import { isLegacy } from "../../roll20/manifest.ts";
import {
  type Button,
  type Control,
  elementsIn,
  type Markup,
  readMarkup,
  type TreeElement,
} from "../../roll20/markup/index.ts";
import { rememberLast } from "../../roll20/remember.ts";
import type { FileNames, Spot } from "../common/finding.ts";
import { lazily } from "../common/lazily.ts";
import { Names } from "./names.ts";
import { hiddenIn } from "./visibility.ts";

/** The files of a built sheet. */
export interface SheetTexts {
  /** The text of the built sheet. */
  html: string;
  css?: string | undefined;
  /** `translation.json`, as text or parsed. */
  translation?: string | object | undefined;
  /** The files of `translations/`, as text or parsed, by what findings are to call them. */
  translations?: Record<string, string | object> | undefined;
  /** `sheet.json`, as text or parsed. */
  manifest?: string | object | undefined;
  /** Whether Roll20 sanitizes the sheet the legacy way. Default: what the manifest says, or else false. */
  legacy?: boolean | undefined;
  /** What findings call the files. Default `sheet.html` and so on. */
  files?: { [Kind in keyof FileNames]?: string | undefined } | undefined;
  /** The names of the files beside the manifest. Without them, the files that it names are taken on trust. */
  folder?: string[] | undefined;
}

/** What a load of the worker did, before the sheet is opened. */
interface LoadedWorker {
  /** Each name given to `on`, cut and lower-cased as Roll20 does it. */
  listeners: ({ event: string } & Spot)[];
  /** The selectors that `$20` listens to. */
  selectors: string[];
  errors: SheetError[];
  /** Those of the errors that cut a script short. */
  failures: SheetError[];
}

/** The sheet under check. */
export interface Subject {
  html: string;
  lines(): string[];
  /** The text of all the worker's blocks. */
  script(): string;
  css: string;
  legacy: boolean;
  markup: Markup;
  elements: TreeElement[];
  names: Names;
  stylesheet: Stylesheet;
  /** The buttons and fields that a player can never reach. */
  hidden(): Set<Button | Control>;
  translation: JsonFile | undefined;
  /** The translation as the harness takes it. */
  words: Record<string, string> | undefined;
  languages: [path: string, file: JsonFile][];
  manifest: JsonFile | undefined;
  /** The manifest as the harness takes it, if it has default settings. */
  settings: object | undefined;
  folder: string[] | undefined;
  files: FileNames;
  worker: LoadedWorker;
}

const fileNames = ({ files }: SheetTexts): FileNames => ({
  html: files?.html ?? "sheet.html",
  css: files?.css ?? "sheet.css",
  translation: files?.translation ?? "translation.json",
  manifest: files?.manifest ?? "sheet.json",
});

async function loadWorker(html: string, translation: Subject["words"]): Promise<LoadedWorker> {
  if (readMarkup(html).scripts.length === 0) return { listeners: [], selectors: [], errors: [], failures: [] };
  const { sheet, host } = await loadSheet({ html, translation, strict: false });
  sheet.close();
  const selectors = Array.from(host.effects.watches.values(), ({ selector }) => selector);
  const failures = sheet.errors.filter(({ kind }) => kind === "load" || kind === "runaway");
  return { listeners: host.listeners, selectors, errors: sheet.errors, failures };
}

/** An edit to the CSS leaves the worker as it was. */
const loadOnce = rememberLast(2, (key) => loadWorker(...(JSON.parse(key) as Parameters<typeof loadWorker>)));

// Kept from before a test can fake it.
const { setImmediate } = globalThis;

export async function readSubject(options: SheetTexts): Promise<Subject> {
  const { html, folder } = options;
  const markup = readMarkup(html);
  const [translation, manifest] = [options.translation, options.manifest].map((source) =>
    source === undefined || source === null ? undefined : readJson(source),
  );
  const words = translation?.value && wordsOf(translation.value);
  const loading = loadOnce(JSON.stringify(words ? [html, words] : [html]));
  // Once its thread has been sent the worker, that loads while this one parses the markup.
  await Promise.race([loading, new Promise((resolve) => setImmediate(resolve))]);
  const css = (options.css ?? "").replace(/^\uFEFF/, "");
  const elements = [...elementsIn(markup.tree)];
  const stylesheet = readStylesheet(css);
  return {
    html,
    lines: lazily(() => html.split("\n")),
    script: lazily(() => markup.scripts.map(({ source }) => source).join("\n")),
    css,
    stylesheet,
    names: new Names(markup),
    hidden: lazily(() => hiddenIn(markup, elements, stylesheet)),
    legacy: options.legacy ?? (manifest?.value !== undefined && isLegacy({ manifest: manifest.value, html, css })),
    markup,
    elements,
    translation,
    words,
    languages: Object.entries(options.translations ?? {}).map(([path, source]) => [path, readJson(source)]),
    manifest,
    settings: Array.isArray(manifest?.value?.useroptions) ? manifest.value : undefined,
    folder,
    files: fileNames(options),
    worker: await loading,
  };
}
