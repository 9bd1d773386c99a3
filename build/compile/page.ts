// Draws a sheet's markup, with what the workers need besides.
import type { Blueprint } from "../../src/engine/declare/model.ts";
import { BuildError, type BuildFault, describeFault } from "../project/build-error.ts";
import type { SheetData } from "../project/source.ts";
import { type Disagreement, declaredMacros, disagreements } from "./drawing/disagreements.ts";
import { Drawing } from "./drawing/drawing.ts";
import { ASTRAL, escapeAstral, tag } from "./drawing/html.ts";
import { ENTER_GUARD, Lacking } from "./drawing/lacking.ts";
import { createLocals } from "./drawing/locals.ts";
import { mixinStyles } from "./drawing/mixin-styles.ts";
import { extensionEdits, wholeSheet } from "./drawing/panels.ts";
import { Wording } from "./drawing/wording.ts";
import type { Languages } from "./languages.ts";
import type { Template } from "./markup/markup.ts";
import { Outline } from "./markup/outline.ts";
import { edited, finderOf, joined, type Traced, untraced } from "./markup/traced.ts";
import { atSource } from "./script/blueprint.ts";
import { atMention } from "./script/own-code.ts";
import type { Bundle } from "./script/script.ts";

type Data = SheetData & Languages;

/** What the templates draw or, for a sheet that has none, the declarations. */
function drawMarkup(drawing: Drawing, data: Data, template: Template | undefined): Traced {
  const { blueprint, wording, panelTag } = drawing;
  const lang = data.isTranslated ? undefined : [...data.tables.keys()][0];
  const drawn =
    template?.draw(() => createLocals(new Drawing(blueprint, wording, panelTag), lang, data.locals)) ??
    untraced(wholeSheet(drawing, blueprint as Blueprint));
  if (data.movedIn) return drawn;
  // An id outranks Roll20's own styles, so ours hang from one.
  const needsRoot = data.standsAlone && !drawn.text.includes(' id="orbwright"');
  const [open, close] = needsRoot ? [tag("div", { id: "orbwright", lang }), "</div>"] : ["", ""];
  return joined([untraced(ENTER_GUARD + open), drawn, untraced(close)]);
}

function faultsOf(found: Disagreement[], outline: Outline, bundle: Bundle): BuildFault[] {
  return found.map(({ at, declared, cause }) => {
    const declaration = atSource(declared.declaredAt, bundle);
    const declaredAt = describeFault({ ...declaration, cause: "" }).replace(/: $/, "");
    return { ...declaration, ...outline.originOf(at), cause: cause(declaredAt) };
  });
}

/** Only the files that are a block each are joined to the engine. */
function unheard(outline: Outline): BuildFault[] {
  const cause =
    "The engine and this script will miss each other's writes. Make it sheet/worker.js, and include it nowhere.";
  return outline.read.scripts.map((script) => ({ file: "built HTML", ...outline.originOf(script), cause }));
}

/** Fits the markup to the declarations. Where the two disagree, a published sheet's characters are at stake. */
function forEngine(drawn: Traced, drawing: Drawing, bundle: Bundle, isMovedIn: boolean) {
  const blueprint = drawing.blueprint as Blueprint;
  const given = new Outline(drawn);
  const isExtended = blueprint.layers.length > 1;
  const outline = isExtended ? new Outline(edited(drawn, extensionEdits(drawing, blueprint, given))) : given;

  const faults = faultsOf(disagreements(drawing, blueprint, outline, isMovedIn), outline, bundle);
  if (isMovedIn && faults.length > 0) throw new BuildError(faults);
  const macros = isMovedIn ? declaredMacros(drawing, blueprint, outline) : { edits: [], replaced: [] };
  const edits = [...macros.edits, ...new Lacking(drawing, blueprint, outline, isMovedIn).edits()];
  const notices = outline.read.top.fields.get(blueprint.notice.name.toLowerCase())?.controls ?? [];
  return {
    markup: edited(
      outline.markup,
      edits.map((edit) => ({ ...edit, text: escapeAstral(edit.text) })),
    ),
    // A sheet that was made here and shows no status line wants none.
    hasStatusLine: !isMovedIn || notices.some(({ type }) => type !== "hidden"),
    warnings: [...faults, ...faultsOf(macros.replaced, outline, bundle), ...unheard(outline)].map(describeFault),
  };
}

/** A fault in drawing that no template answers for is in the declarations, such as a label's misspelt key. */
function blaming<T>(bundle: Bundle | undefined, draw: () => T): T {
  try {
    return draw();
  } catch (error) {
    if (error instanceof BuildError || !bundle) throw error;
    throw new BuildError([atMention((error as Error).message, bundle)]);
  }
}

function withoutAstral(markup: Traced): Traced {
  const edits = Array.from(markup.text.matchAll(ASTRAL), ({ 0: character, index: start }) => ({
    start,
    end: start + character.length,
    text: escapeAstral(character),
  }));
  return edited(markup, edits);
}

/** `bundle` is the one that the blueprint came from. `styles` are rules to follow the sheet's own. */
export function drawPage(
  blueprint: Blueprint | undefined,
  bundle: Bundle | undefined,
  data: Data,
  template: Template | undefined,
) {
  const { movedIn } = data;
  const wording = new Wording(data.tables, data.isTranslated);
  const drawing = new Drawing(blueprint, wording, movedIn?.legacy ? "div" : "section");
  const { markup, ...facts } = blaming(bundle, () => {
    const drawn = drawMarkup(drawing, data, template);
    if (!blueprint || !bundle) return { markup: drawn, hasStatusLine: true, warnings: [] };
    return forEngine(drawn, drawing, bundle, Boolean(movedIn));
  });
  const whole = movedIn ? markup : withoutAstral(markup);
  return {
    ...facts,
    markup: whole.text,
    originOf: finderOf(whole),
    // On its first day a published sheet gains nothing, even if Orbwright once built it.
    styles: template?.isPlain ? "" : mixinStyles(whole.text, movedIn),
    translations: wording.translations,
  };
}

export type Page = ReturnType<typeof drawPage>;
