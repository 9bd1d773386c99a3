import type { CompendiumPage } from "../../src/harness/api.ts";
import type { OriginRun, PlayedSheet } from "../../src/play/data.ts";
import { readLeniently } from "../project/json-file.ts";
import type { FileNames } from "../project/manifest.ts";
import type { OriginFinder } from "../project/origin.ts";

export type FileKind = "html" | "css" | "manifest" | "translation";

export type Finders = Partial<Record<FileKind, OriginFinder>>;

export interface BuiltSheet {
  name: string;
  id: string | undefined;
  html: string;
  css: string;
  legacy: boolean;
  /** The text of sheet.json, and the names that it gives the other files. */
  manifest: string;
  names: FileNames;
  /** Where Roll20 translates: the English table, the text of its file, and the other tables by language code. */
  translation?: Record<string, string> | undefined;
  translationText: string | undefined;
  otherTranslations: Map<string, Record<string, string>>;
  /** The author's files that are only copied, such as the preview, by their names in the built sheet. */
  copies: Map<string, string>;
  /** The picture to use if the author has none. */
  standIn: string | undefined;
  /** The file of the findings that it had before it moved in. */
  baseline: string | undefined;
  compendium: CompendiumPage[] | undefined;
  origins: OriginRun[];
  warnings: string[];
  /** Compiles again, to find the source of a place in each file. */
  trace(): Promise<Finders>;
}

export function playedSheetOf(built: BuiltSheet): PlayedSheet {
  const { name, id, html, css, translation, legacy, compendium, origins } = built;
  return { name, id, html, css, translation, legacy, manifest: readLeniently(built.manifest), compendium, origins };
}

/** As the checker takes a sheet. */
export function textsOf({ html, css, legacy, manifest, translationText }: BuiltSheet) {
  return { html, css, legacy, manifest, translation: translationText };
}
