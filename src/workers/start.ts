import type { Game } from "../rules/game.ts";
import { listen } from "./listeners.ts";
import type { Roll20 } from "./roll20.ts";
import { MIGRATIONS } from "./saved/migrations.ts";
import { createTable } from "./table.ts";
import { createSay } from "./words.ts";

/** What the build writes into the script. */
export interface SheetData {
  game: Game;
  words: Record<string, string>;
  /** Whether to prefer Roll20's translation to `words`. */
  translated: boolean;
}

export function start(roll20: Roll20, { game, words, translated }: SheetData, migrations = MIGRATIONS): void {
  // An older step in a character's history may name something that the game has dropped.
  const say = createSay(
    (key) => (translated && key in words && roll20.getTranslationByKey(key)) || (words[key] ?? key),
  );
  listen(roll20, { game, table: createTable(game), say, migrations });
}
