// Joins a sheet's markup to its script, and the words that each asks Roll20 for.
import type { SheetData } from "../project/source.ts";
import type { Languages } from "./languages.ts";
import type { Page } from "./page.ts";
import type { Declared } from "./script/declared.ts";

type Data = SheetData & Languages;

/** A published sheet's table keeps its own words and their order, and gains those that it lacks. */
function translationsOf({ translations }: Page, { keys }: Declared, { isTranslated, tables, movedIn }: Data) {
  const [english, ...others] = Array.from(isTranslated ? tables : [], ([code, words]) => {
    const forScript = Object.fromEntries(keys.map((key) => [key, words.get(key) as string]));
    return [code, { ...forScript, ...translations.get(code) }] as const;
  });
  const own = movedIn?.translation;
  if (!own) return { translation: english?.[1], otherTranslations: new Map(others) };
  const added = Object.entries(english?.[1] ?? {}).filter(([key]) => !Object.hasOwn(own, key));
  return {
    translation: added.length > 0 ? { ...own, ...Object.fromEntries(added) } : own,
    otherTranslations: new Map(),
  };
}

export function assemble(page: Page, declared: Declared, data: Data) {
  const { markup, hasStatusLine } = page;
  const blocks = declared.script({ hasStatusLine });
  const html = blocks ? `${markup}${markup.endsWith("\n") ? "" : "\n"}${blocks}\n` : markup;
  return { html, ...translationsOf(page, declared, data) };
}
