// The language tables: lang/<code>.json, the author's over ours, under the labels in the sheet's data.
import { join, parse } from "node:path";
import { didYouMean } from "../../src/harness/nearest.ts";
import { BuildError, type BuildFault, describeFault } from "../project/build-error.ts";
import { UsageError } from "../project/command.ts";
import { filesIn } from "../project/files.ts";
import { JsonFile } from "../project/json-file.ts";
import { type Overlay, pathWithin, SHARED_FOLDER } from "../project/overlay.ts";
import type { SheetData } from "../project/source.ts";

export type Words = Map<string, string>;

export interface Languages {
  /** A full table for each language asked for, by code. */
  tables: Map<string, Words>;
  /** The table that the HTML shows. */
  shown: Words;
  /** The keys that every sheet has, and those of a published sheet's translation.json. */
  sharedKeys: Set<string>;
  /** The keys of the author's own lang/en.json. */
  ownKeys: Set<string>;
  /** Whether translating is left to Roll20. */
  isTranslated: boolean;
  warnings: string[];
}

const variablesIn = (wording: string): string[] => wording.match(/\{\w+\}/g) ?? [];

function languagesIn(overlay: Overlay, folders = overlay.folders): string[] {
  const codesIn = (folder: string) =>
    filesIn([join(folder, "lang")], /[\\/]lang[\\/][^\\/]+\.json$/i).map((file) => parse(file).name);
  const codes = ["en", ...folders.toReversed().flatMap(codesIn)];
  // DE.json is a misnamed de.json, not another language.
  return codes.filter(
    (code, index) =>
      index === codes.findIndex((each) => each.toLowerCase() === code.toLowerCase()) &&
      (overlay.find(`lang/${code}.json`) || code === "en"),
  );
}

/** `english` tells which variables each key may use. */
function readTable(overlay: Overlay, code: string, english?: Words): Words {
  const words: Words = new Map();
  const faults: BuildFault[] = [];
  for (const file of overlay.findAll(`lang/${code}.json`).reverse()) {
    const source = new JsonFile(file);
    faults.push(...source.lostKeys);
    for (const [key, wording] of Object.entries(source.value)) {
      const known = variablesIn((english ?? words).get(key) ?? `${wording}`);
      const stray = variablesIn(`${wording}`).find((variable) => !known.includes(variable));
      if (typeof wording !== "string") faults.push(source.fault([key], "Write text between double quotes."));
      else if (/[^\P{Cc}\t\n\r]/u.test(wording))
        faults.push(source.fault([key], "It holds an invisible control character. Type it again."));
      else if (stray)
        faults.push(source.fault([key], `${stray} is never filled in. It can use: ${known.join(" ") || "none"}.`));
      else if (wording.trim()) words.set(key, wording);
    }
  }
  if (faults.length > 0) throw new BuildError(faults);
  return words;
}

export function loadLanguages(
  overlay: Overlay,
  { labels, source, standsAlone, movedIn }: Pick<SheetData, "labels" | "source" | "standsAlone" | "movedIn">,
  { lang = "en", i18n = false }: { lang?: string | undefined; i18n?: boolean | undefined },
): Languages {
  const known = languagesIn(overlay);
  // The engine's words alone do not make a translation of somebody's sheet.
  const offered = standsAlone ? languagesIn(overlay, [overlay.own]) : known;
  // A published sheet's other languages are its translators' to keep.
  const published = movedIn?.translation;
  const codes = i18n && !published ? offered : [lang];
  const unknown = codes.find((code) => !known.includes(code));
  if (unknown !== undefined) {
    throw new UsageError(
      `There is no language "${unknown}". Choose from ${known.join(", ")}, or add sheet/lang/${unknown}.json.`,
    );
  }

  const warnings: string[] = [];
  const english = readTable(overlay, "en");
  for (const { key, path, given, standIn } of labels) {
    const wording = typeof given === "object" ? (given.en ?? english.get(key) ?? Object.values(given)[0]) : given;
    if (wording) english.set(key, wording);
    else if (source && standIn && !english.has(key)) {
      english.set(key, standIn);
      warnings.push(describeFault(source.fault(path, `There is none, so the sheet shows "${standIn}".`)));
    }
  }

  function translate(code: string): Words {
    const words = readTable(overlay, code, english);
    for (const key of [...words.keys()].filter((each) => !english.has(each))) {
      const cause = standsAlone ? `lang/en.json lacks the key "${key}".` : `Nothing uses the key "${key}".`;
      warnings.push(`lang/${code}.json: ${cause}${didYouMean(key, english.keys())}`);
    }
    for (const { key, given } of labels) {
      const wording = typeof given === "object" ? given[code] : given;
      if (wording) words.set(key, wording);
      // The table's word would translate a label that the GM has replaced.
      else if (typeof given === "object" && given.en) words.delete(key);
    }
    const missing = [...english.keys()].filter((key) => !words.has(key));
    if (missing.length > 0) warnings.push(`lang/${code}.json: English stands in for: ${missing.join(", ")}.`);
    return new Map([...english, ...words]);
  }
  const theirs = Object.entries(published ?? {}).filter(([, wording]) => wording && typeof wording === "string");
  const tables = new Map(
    codes.map((code) => [code, new Map([...(code === "en" ? english : translate(code)), ...theirs])]),
  );
  const keysIn = (folder: string) =>
    overlay
      .findAll("lang/en.json")
      .flatMap((file) => (pathWithin(folder, file) ? Object.keys(new JsonFile(file).value) : []));
  return {
    tables,
    shown: [...tables.values()][0] as Words,
    sharedKeys: new Set([...keysIn(SHARED_FOLDER), ...theirs.map(([key]) => key)]),
    // The orb game's own folder is a project too.
    ownKeys: new Set(standsAlone || overlay.folders.length > 2 ? keysIn(overlay.own) : []),
    isTranslated: i18n || Boolean(published),
    warnings,
  };
}
