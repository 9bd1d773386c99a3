// Starts a sheet in Roll20's worker.
import type { Blueprint, Titled } from "../declare/model.ts";
import { createSay } from "../declare/text.ts";
import { assemble, type Engine, type FeatureCalls } from "./engine.ts";
import { listen } from "./events.ts";
import { createLocator, type Mark } from "./locate.ts";
import type { Roll20 } from "./roll20.ts";

/** What the build writes into the script. */
export interface ScriptData {
  data?: unknown;
  words: Record<string, string>;
  /** Whether to prefer Roll20's translation to `words`. */
  translated?: boolean;
  /** False for old markup that shows no `notice`. */
  hasStatusLine?: boolean;
  /** Whether the sheet has script blocks besides the engine's. */
  hasOldCode?: boolean;
  settings?: Engine["settings"];
  marks?: Mark[];
  origin?: Error;
}

/** `calls` must have those that the sheet makes. */
export function startWith(
  calls: FeatureCalls,
  roll20: Roll20,
  sheet: unknown,
  { data, words, translated, hasStatusLine = true, hasOldCode, settings, marks = [], origin }: ScriptData,
): Blueprint {
  const wordings = new Map(Object.entries(words));
  const askRoll20 = (key: string) => translated && roll20.getActiveCharacterId() && roll20.getTranslationByKey(key);
  // Roll20 complains of a key that it lacks, so a label's key is asked for only if the build has seen it.
  const lookUp = (key: string) => (wordings.has(key) && askRoll20(key)) || wordings.get(key);
  // An older step in a character's history may name something that the sheet has dropped.
  const say = createSay(lookUp, (key) => askRoll20(key) || key);
  const here = () => (marks.length > 0 ? new Error() : undefined);
  const engine = assemble(sheet, calls, { data, say, settings, here });
  if (hasOldCode) engine.featureCalls(undefined).besideOldCode?.();

  const placeOf = createLocator(marks, origin);
  const describe = ({ title, declaredAt }: Titled) => title + placeOf(declaredAt);
  listen({ ...engine, roll20, hasStatusLine, placeOf, describe });
  return engine.blueprint;
}
