// Puts a sheet's HTML together: its markup, what the workers need besides, and its script block.
import type { Blueprint } from "../../src/engine/declare/model.ts";
import { keysIn } from "../../src/engine/declare/text.ts";
import { BuildError, describeFault } from "../project/build-error.ts";
import type { SheetData } from "../project/source.ts";
import { Drawing } from "./drawing/drawing.ts";
import { createLocals } from "./drawing/locals.ts";
import { inRoot, wholeSheet, withExtensions } from "./drawing/panels.ts";
import { escapeAstral, Wording } from "./drawing/wording.ts";
import type { Languages, Words } from "./languages.ts";
import type { Template } from "./markup/markup.ts";
import { readBlueprint, scriptBlock } from "./script/blueprint.ts";
import { atMention, lackingWords } from "./script/own-code.ts";
import type { Bundle } from "./script/script.ts";

export interface Declared {
  bundle: Bundle;
  blueprint: Blueprint | undefined;
  script: string;
  /** The keys that the script may say. */
  keys: string[];
  warnings: string[];
}

/**
 * A sheet's own keys may be put together as it runs, so all go into the script but the `ui-` ones, which are for the
 * HTML. Those, and the engine's, go in if the script spells them out or a field is labelled with them.
 */
function keysFor(bundle: Bundle, blueprint: Blueprint, words: Words, sharedKeys: Set<string>): string[] {
  const labels = [blueprint, ...blueprint.sections].flatMap(({ fields }) =>
    fields.flatMap(({ label }) => keysIn(label)),
  );
  // Only a line's length can have split a string.
  const quoted = new Set([...labels, ...(bundle.code.replaceAll("\\\n", "").match(/(?<=")[\w-]+(?=")/g) ?? [])]);
  return [...words.keys()].filter((key) => quoted.has(key) || !(key.startsWith("ui-") || sharedKeys.has(key)));
}

export function declareSheet(
  bundle: Bundle,
  { data, shown, sharedKeys, isTranslated }: SheetData & Languages,
): Declared {
  if (bundle.kind === "worker") {
    // Such a worker asks Roll20 for its words.
    const keys = [...shown.keys()].filter((key) => !sharedKeys.has(key));
    return { bundle, blueprint: undefined, script: scriptBlock(bundle, { words: {} }), keys, warnings: [] };
  }
  const blueprint = readBlueprint(bundle, { data, words: Object.fromEntries(shown) });
  const keys = keysFor(bundle, blueprint, shown, sharedKeys);
  const words = Object.fromEntries(keys.map((key) => [key, shown.get(key) as string]));
  const script = scriptBlock(bundle, { data, words, translated: isTranslated });
  return { bundle, blueprint, script, keys, warnings: lackingWords(bundle, shown).map(describeFault) };
}

function drawMarkup(drawing: Drawing, data: SheetData & Languages, template: Template | undefined): string {
  const { blueprint } = drawing;
  const lang = data.isTranslated ? undefined : [...data.tables.keys()][0];
  if (!template) return inRoot(wholeSheet(drawing, blueprint as Blueprint), lang);
  const locals = createLocals(drawing, lang);
  const drawn = template({ ...locals, ...data.locals?.(locals.base) });
  const markup = blueprint ? withExtensions(drawing, blueprint, drawn) : drawn;
  return data.standsAlone ? inRoot(markup, lang) : markup;
}

/** A fault in drawing that no template answers for is in the declarations, such as a label's misspelt key. */
function blaming(bundle: Bundle, draw: () => string): string {
  try {
    return draw();
  } catch (error) {
    throw error instanceof BuildError ? error : new BuildError([atMention((error as Error).message, bundle)]);
  }
}

/** A sheet with no template is drawn from its declarations. */
export function drawPage(
  { bundle, blueprint, script, keys }: Declared,
  data: SheetData & Languages,
  template: Template | undefined,
) {
  const wording = new Wording(data.tables, data.isTranslated, keys);
  const drawing = new Drawing(blueprint, wording);
  const markup = blaming(bundle, () => drawing.finish(drawMarkup(drawing, data, template)));
  const [english, ...others] = data.isTranslated ? wording.translations : [];
  return {
    html: `${escapeAstral(markup)}\n${script}\n`.replaceAll("\r\n", "\n"),
    translation: english?.[1],
    otherTranslations: new Map(others),
  };
}
