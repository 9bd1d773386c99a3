// A sheet's script, and what its declarations say that the markup must hold.
import type { Blueprint } from "../../../src/engine/declare/model.ts";
import { keysIn } from "../../../src/engine/declare/text.ts";
import { describeFault } from "../../project/build-error.ts";
import type { SheetData } from "../../project/source.ts";
import type { Languages } from "../languages.ts";
import { type Block, scriptOf } from "./blocks.ts";
import { readBlueprint } from "./blueprint.ts";
import { derivesLine, engineBlock, marksOf } from "./engine-block.ts";
import { lackingWords, startsOfStrings } from "./own-code.ts";
import type { Bundle } from "./script.ts";

/** What the script must know of the markup. */
interface PageFacts {
  hasStatusLine: boolean;
}

export interface Declared {
  bundle: Bundle | undefined;
  /** Missing where there is no engine. */
  blueprint: Blueprint | undefined;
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
function keysFor(bundle: Bundle, blueprint: Blueprint, { shown, sharedKeys, ownKeys }: Languages): string[] {
  const labels = [blueprint, ...blueprint.sections].flatMap(({ fields }) =>
    fields.flatMap(({ label }) => keysIn(label)),
  );
  // Only a line's length can have split a string.
  const quoted = new Set([...labels, ...(bundle.code.replaceAll("\\\n", "").match(/(?<=")[\w-]+(?=")/g) ?? [])]);
  const starts = startsOfStrings(bundle);
  const isSaid = (key: string) => quoted.has(key) || ownKeys.has(key) || starts.some((start) => key.startsWith(start));
  return [...shown.keys()].filter((key) => isSaid(key) || !(key.startsWith("ui-") || sharedKeys.has(key)));
}

/** `old` are the blocks that were written without the engine, which come first. */
export function declareSheet(bundle: Bundle | undefined, old: Block[], sheet: SheetData & Languages): Declared {
  const { data, shown, sharedKeys, isTranslated } = sheet;
  if (bundle?.kind !== "engine") {
    // Such a worker asks Roll20 for its words.
    const keys = [...shown.keys()].filter((key) => !sharedKeys.has(key));
    const blocks = bundle ? [...old, bundle] : old;
    return { bundle, blueprint: undefined, keys, warnings: [], script: () => scriptOf(blocks), blocks };
  }
  const blueprint = readBlueprint(bundle, { data, words: Object.fromEntries(shown) });
  const keys = keysFor(bundle, blueprint, sheet);
  const words = Object.fromEntries(keys.map((key) => [key, shown.get(key) as string]));
  const handed = { data, words, translated: isTranslated, marks: marksOf(bundle) };
  const heading = old.length > 0 ? derivesLine(blueprint) : "";
  const blocksFor = (page?: PageFacts) => [...old, engineBlock(bundle, { ...handed, ...page }, heading)];
  const warnings = lackingWords(bundle, shown).map(describeFault);
  return { bundle, blueprint, keys, warnings, script: (page) => scriptOf(blocksFor(page)), blocks: blocksFor() };
}
