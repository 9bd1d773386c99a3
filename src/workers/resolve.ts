// The pure middle of every action: move, record the step, derive.
import { message, type Text } from "../rules/outcome.ts";
import type { Character, Row } from "./character.ts";
import { recordStep } from "./history.ts";
import { currentFormat, storedFormat } from "./saved/migrations.ts";
import type { Action, Derivation, Sheet } from "./sheet.ts";
import type { Snapshot } from "./snapshot.ts";

export interface Effects {
  writes: Record<string, string>;
  added: Row[];
  removed: Row[];
}

export function derive(character: Character, derivations: Derivation[]): void {
  for (const derivation of derivations) {
    if (!derivation.section) derivation.derive(character);
    else {
      const { section, from, gives, deriveRow } = derivation;
      const fields = [...from, ...gives];
      // Other rows may have been read in part, for a derivation that spans them.
      for (const row of character.rows(section)) if (fields.every((field) => row.before.has(field))) deriveRow(row);
    }
  }
}

export function resolve(
  sheet: Sheet,
  action: Action,
  { character, row }: Snapshot,
  derivations: Derivation[],
): Effects {
  const { table, say } = sheet;
  function onlySay(text: Text): Effects {
    const notice = say(text);
    return {
      writes: notice === character.before.get(table.notice) ? {} : { [table.notice.name]: notice },
      added: [],
      removed: [],
    };
  }

  if (!(storedFormat(character, sheet) <= currentFormat(sheet))) {
    return onlySay(message("format-newer", { format: character.raw(table.format) }));
  }
  const outcome = action.move?.(character, row as Row);
  if (outcome?.ok === false) return onlySay(outcome.reason);

  const { notice, step } = outcome?.value ?? {};
  if (notice !== undefined) character.put(table.notice, say(notice));
  if (step) recordStep(character, table, step);
  derive(character, derivations);
  const added = character.allRows().filter(({ isNew }) => isNew);
  return { writes: character.changes(), added, removed: character.removed };
}
