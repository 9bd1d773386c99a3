// What the build needs to know of the workers to draw the sheet. None of this is in the sheet's script.
import { createButtons } from "./actions/index.ts";
import { Character } from "./character.ts";
import { createDerivations } from "./derive/index.ts";
import type { Field } from "./field.ts";
import { derive } from "./resolve.ts";
import { MIGRATIONS } from "./saved/migrations.ts";
import type { Button, Sheet } from "./sheet.ts";
import type { SheetData } from "./start.ts";
import { createTable, type Table } from "./table.ts";
import { createSay } from "./words.ts";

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
