// Puts a sheet's HTML together: its markup, what the workers need besides, and its script block.
import type { Blueprint } from "../../src/engine/declare/model.ts";
import { BuildError } from "../project/build-error.ts";
import type { SheetData } from "../project/source.ts";
import { Drawing } from "./drawing/drawing.ts";
import { createLocals } from "./drawing/locals.ts";
import { inRoot, wholeSheet, withExtensions } from "./drawing/panels.ts";
import { escapeAstral, Wording } from "./drawing/wording.ts";
import type { Languages } from "./languages.ts";
import type { Template } from "./markup/markup.ts";
import type { Declared } from "./script/declared.ts";
import { atMention } from "./script/own-code.ts";
import type { Bundle } from "./script/script.ts";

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
function blaming(bundle: Bundle | undefined, draw: () => string): string {
  try {
    return draw();
  } catch (error) {
    throw error instanceof BuildError || !bundle
      ? error
      : new BuildError([atMention((error as Error).message, bundle)]);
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
    html: `${escapeAstral(markup)}\n${script({ hasStatusLine: true })}\n`.replaceAll("\r\n", "\n"),
    translation: english?.[1],
    otherTranslations: new Map(others),
  };
}
