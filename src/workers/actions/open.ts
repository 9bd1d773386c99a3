import { accept } from "../../rules/outcome.ts";
import type { Character } from "../character.ts";
import { currentFormat, migrateStored, retiredFields, storedFormat } from "../saved/migrations.ts";
import type { Action, Sheet } from "../sheet.ts";

/** Gear that never left the default skill would silently take the next one, if a GM dropped that skill. */
function keepDroppedSkills(character: Character, { game, table: { gear } }: Sheet): void {
  for (const row of character.rows(gear)) {
    const used = /^@\{(\w+)_total\}$/.exec(row.get(gear.skillMacro))?.[1];
    if (used && !game.skills.includes(used) && row.raw(gear.skill) === gear.skill.initial) row.putRaw(gear.skill, used);
  }
}

/** Opening migrates the character and repairs every derived value, so a settled character gets no write. */
export function openAction(sheet: Sheet): Action {
  const { table } = sheet;
  return {
    reads: retiredFields(sheet),
    changes: [table, ...table.sections].flatMap(({ fields }) => fields),
    everyRow: table.sections,
    move(character) {
      if (storedFormat(character, sheet) < currentFormat(sheet)) migrateStored(character, sheet);
      if (!character.raw(table.format)) {
        // Token bars and macros from outside the sheet see only what is stored.
        for (const field of [table.health, table.healthMax, table.nameChat]) character.store(field);
      }
      character.put(table.format, currentFormat(sheet));
      keepDroppedSkills(character, sheet);
      return accept({});
    },
  };
}
