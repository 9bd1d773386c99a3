import type { Game } from "../../src/rules/game.ts";
import { BuildError, describeFault } from "../project/build-error.ts";
import { type Json, JsonFile, mergeJson, type Path } from "../project/json-file.ts";
import type { Overlay } from "../project/overlay.ts";
import type { Label } from "../project/source.ts";
import { findClashes } from "./clashes.ts";
import { labelsIn } from "./labels.ts";
import { readMeaning } from "./meaning.ts";
import { GAME_FORMAT } from "./schema.ts";
import { checkShape } from "./shape.ts";
import { findFoeClashes, findTakenNames } from "./taken-names.ts";

export interface LoadedGame {
  name: string;
  game: Game;
  labels: Label[];
  warnings: string[];
  /** The file to blame. */
  source: JsonFile;
}

/** Reads the GM's game.json over ours, or refuses it with all its mistakes at once. */
export function loadGame(overlay: Overlay): LoadedGame {
  const files = overlay.findAll("game.json").map((file) => new JsonFile(file));
  const [source, ours] = [files[0], files.at(-1)] as [JsonFile, JsonFile];
  const { format } = source.value;
  if (typeof format === "number" && format > GAME_FORMAT) {
    const cause = `This file is format ${format}, and this Orbwright reads up to format ${GAME_FORMAT}. Update Orbwright.`;
    throw new BuildError([source.fault(["format"], cause)]);
  }

  const replaced = source.value.overlay === "replace" ? Object.keys(source.value) : [];
  const inherited = Object.fromEntries(Object.entries(ours.value).filter(([key]) => !replaced.includes(key)));
  const { sound, mistakes } = checkShape(mergeJson(inherited, source.value) as Json, ours.value);
  // A GM who removes our unarmed skill need not name another.
  if (sound && !source.has(["strikeSkill"]) && !sound.skills[`${sound.strikeSkill}`]) sound.strikeSkill = undefined;
  const meaning = sound && readMeaning(sound);
  mistakes.push(...(meaning?.mistakes ?? []));
  const isNew = (path: Path) => !ours.has(path);
  // The field table names its boxes from the ladder.
  const hasLadder = !mistakes.some(({ path }) => path[0] === "ladder" || path.at(-1) === "top");
  if (meaning && hasLadder) mistakes.push(...findClashes(meaning.game, isNew));
  if (meaning) mistakes.push(...findFoeClashes(meaning.game, isNew));

  const faults = [...source.lostKeys, ...mistakes.map(({ path, cause }) => source.fault(path, cause))];
  if (faults.length > 0 || !meaning) throw new BuildError(faults.sort((a, b) => (a.line ?? 0) - (b.line ?? 0)));
  const warnings = findTakenNames(meaning.game).map(({ path, cause }) => describeFault(source.fault(path, cause)));
  return { name: sound.name, game: meaning.game, labels: labelsIn(sound), warnings, source };
}
