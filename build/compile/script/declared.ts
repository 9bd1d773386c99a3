// A sheet's script, and what its declarations say that the markup must hold.
import type { Blueprint } from "../../../src/engine/declare/model.ts";
import { keysIn } from "../../../src/engine/declare/text.ts";
import { readJson } from "../../../src/roll20/json.ts";
import { settingChoices } from "../../../src/roll20/manifest.ts";
import { describeFault } from "../../project/build-error.ts";
import type { SheetData } from "../../project/source.ts";
import type { Languages } from "../languages.ts";
import { type Block, scriptOf } from "./blocks.ts";
import { readBlueprint } from "./blueprint.ts";
import { engineBlock, marksOf } from "./engine-block.ts";
import { besideEngine, derivesLine } from "./old-code.ts";
import { lackingWords, startsOfStrings } from "./own-code.ts";
import type { Bundle } from "./script.ts";

type Sheet = SheetData & Languages & { manifest: string };

/** What the script must know of the markup. */
interface PageFacts {
  hasStatusLine: boolean;
}

export interface Declared {
  /** The keys that the script may say. */
  keys: string[];
  warnings: string[];
  /** The HTML of every block, which may be none. */
  script(page: PageFacts): string;
  /** The same blocks, for finding their lines. */
  blocks: Block[];
}

/**
 * Keys may be put together as the script runs, so all go into it but the `ui-` ones, which are for the HTML, and those
 * that every sheet has. These go in if the author wrote them, the script spells them or their start, or they are labels.
 */
function keysFor(bundle: Bundle, blueprint: Blueprint, { shown, sharedKeys, ownKeys, movedIn }: Sheet): string[] {
  const labels = [blueprint, ...blueprint.sections].flatMap(({ fields }) =>
    fields.flatMap(({ label }) => keysIn(label)),
  );
  // Only a line's length can have split a string.
  const quoted = new Set([...labels, ...(bundle.code.replaceAll("\\\n", "").match(/(?<=")[\w-]+(?=")/g) ?? [])]);
  const starts = startsOfStrings(bundle);
  const isSaid = (key: string) => quoted.has(key) || ownKeys.has(key) || starts.some((start) => key.startsWith(start));
  // Roll20 has a published sheet's own words.
  const isKnown = (key: string) => Object.hasOwn(movedIn?.translation ?? {}, key) && !labels.includes(key);
  const keys = [...shown.keys()].filter((key) => !isKnown(key));
  return keys.filter((key) => isSaid(key) || !(key.startsWith("ui-") || sharedKeys.has(key)));
}

/** What the build hands to the engine, whichever bundle it is in. */
function scriptData(old: Block[], { data, manifest }: Sheet) {
  const choices = settingChoices(readJson(manifest).value);
  const settings = Object.fromEntries(choices.map(({ attribute, values }) => [attribute.toLowerCase(), values]));
  return { data, ...(old.length > 0 && { hasOldCode: true }), ...(choices.length > 0 && { settings }) };
}

/** Missing where there is no engine. `old` are the blocks that were written without it. */
export function blueprintOf(bundle: Bundle | undefined, old: Block[], sheet: Sheet): Blueprint | undefined {
  if (bundle?.kind !== "engine") return undefined;
  // Given any mark, each declaration keeps its stack.
  return readBlueprint(bundle, { ...scriptData(old, sheet), words: Object.fromEntries(sheet.shown), marks: [[1, 0]] });
}

export function declareSheet(
  bundle: Bundle | undefined,
  blueprint: Blueprint | undefined,
  old: Block[],
  sheet: Sheet,
): Declared {
  const { shown, sharedKeys, isTranslated } = sheet;
  if (!bundle || !blueprint) {
    // Such a worker asks Roll20 for its words.
    const keys = [...shown.keys()].filter((key) => !sharedKeys.has(key));
    const blocks = bundle ? [...old, bundle] : old;
    return { keys, warnings: [], script: () => scriptOf(blocks), blocks };
  }
  const keys = keysFor(bundle, blueprint, sheet);
  const words = Object.fromEntries(keys.map((key) => [key, shown.get(key) as string]));
  const handed = { ...scriptData(old, sheet), words, translated: isTranslated, marks: marksOf(bundle) };
  const heading = old.length > 0 ? derivesLine(blueprint) : "";
  const first = old.map((block) => besideEngine(block, blueprint));
  const blocksFor = (page?: PageFacts) => [...first, engineBlock(bundle, { ...handed, ...page }, heading)];
  const warnings = lackingWords(bundle, shown).map(describeFault);
  return { keys, warnings, script: (page) => scriptOf(blocksFor(page)), blocks: blocksFor() };
}
