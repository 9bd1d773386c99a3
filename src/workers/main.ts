// The bundle's entry. Roll20 runs `start`; the build runs `describe` on the same bundle to draw the sheet.
import type { Game } from "../rules/game.ts";
import { createButtons } from "./actions/index.ts";
import { Character } from "./character.ts";
import { createDerivations } from "./derive/index.ts";
import type { Field } from "./field.ts";
import { listen } from "./listeners.ts";
import { derive } from "./resolve.ts";
import type { Roll20 } from "./roll20.ts";
import { MIGRATIONS } from "./saved/migrations.ts";
import type { Button, Sheet } from "./sheet.ts";
import { createTable, type Table } from "./table.ts";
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

export interface Description {
  table: Table;
  buttons: Button[];
  /** What the rules derive for a blank character, and for a new row of each section. */
  defaults: Map<Field, string>;
}

export function describe({ game, words }: SheetData): Description {
  const table = createTable(game);
  const sheet: Sheet = { game, table, say: createSay((key) => words[key]), migrations: MIGRATIONS };
  const derivations = createDerivations(sheet);
  function blank(sections: Table["sections"]): Character {
    const character = new Character(() => "-Row");
    for (const field of table.fields) character.before.set(field, field.initial);
    for (const section of sections) character.addRow(section);
    derive(character, derivations);
    return character;
  }
  const sources = [blank([]), ...blank(table.sections).allRows()];
  const defaults = new Map(sources.flatMap(({ before, after }) => [...before, ...after]));
  return { table, buttons: createButtons(sheet), defaults };
}
