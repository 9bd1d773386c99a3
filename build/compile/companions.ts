// What goes beside a sheet's HTML and CSS: its manifest, its translations and its picture.
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { isLegacy } from "../../src/roll20/manifest.ts";
import { asJson, readLeniently } from "../project/json-file.ts";
import { fileNamesIn, STAND_INS } from "../project/manifest.ts";
import { BASELINE, translationFiles } from "../project/moved-in.ts";
import { sameLines } from "../project/origin.ts";
import type { Overlay } from "../project/overlay.ts";
import type { SheetData } from "../project/source.ts";
import type { BuiltSheet } from "./built-sheet.ts";

export function companionsOf(
  overlay: Overlay,
  { manifest, movedIn, standsAlone }: SheetData & { manifest: string },
  { html, css, translation, otherTranslations }: Pick<BuiltSheet, "html" | "css" | "translation" | "otherTranslations">,
) {
  const settings = readLeniently(manifest);
  const names = fileNamesIn(settings);
  const preview = overlay.find(names.preview);
  const copies = new Map(preview ? [[names.preview, preview]] : []);
  const common = {
    manifest,
    names,
    translation,
    otherTranslations,
    legacy: isLegacy({ manifest: settings, html, css }),
  };
  if (!movedIn) {
    const standIn = names.preview.endsWith(".png") ? STAND_INS[standsAlone ? "plain" : "standard"] : undefined;
    const translationText = translation && asJson(translation);
    return { ...common, translationText, copies, standIn, baseline: undefined, finders: {} };
  }

  const isAsWritten = translation === movedIn.translation;
  const baseline = join(dirname(overlay.own), BASELINE);
  overlay.note([baseline]);
  return {
    ...common,
    translationText: isAsWritten ? movedIn.translationText : asJson(translation),
    copies: new Map([...copies, ...translationFiles(overlay)]),
    standIn: undefined,
    baseline: existsSync(baseline) ? baseline : undefined,
    finders: {
      manifest: sameLines(join(overlay.own, "sheet.json")),
      ...(isAsWritten && { translation: sameLines(join(overlay.own, "translation.json")) }),
    },
  };
}
