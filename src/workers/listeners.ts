// Turns Roll20's events into actions. Every listener follows from the field table or the list of buttons.
import { chooseRank } from "./actions/advances.ts";
import { createButtons } from "./actions/index.ts";
import { openAction } from "./actions/open.ts";
import { leaveTab } from "./actions/reversal.ts";
import { deleteRow, editRow } from "./actions/rows.ts";
import { createDerivations } from "./derive/index.ts";
import type { Field } from "./field.ts";
import type { EventInfo, Roll20 } from "./roll20.ts";
import type { Action, Sheet } from "./sheet.ts";
import { normalise } from "./snapshot.ts";
import { Transactions } from "./transaction.ts";

/** `sourceAttribute` may keep the id's case, and `triggerName` is the one that every event has. */
function rowIdIn({ sourceAttribute, triggerName }: EventInfo): string {
  return /repeating_[^_]+_([^_\s]+)/i.exec(`${sourceAttribute} ${triggerName}`)?.[1] ?? "";
}

export function listen(roll20: Roll20, sheet: Sheet): void {
  const { table } = sheet;
  const derivations = createDerivations(sheet);
  const open = openAction(sheet);
  // One worker serves every character.
  const characters = new Map<string | false, Transactions>();

  function on(event: string, actionFor: (info: EventInfo) => Action): void {
    roll20.on(event, (info) => {
      // Our own writes are complete as they stand, so their echoes need no answer.
      if (info.sourceType === "sheetworker" && /^(change|remove):/.test(event)) return;
      const id = roll20.getActiveCharacterId();
      const transactions = characters.get(id) ?? new Transactions(roll20, sheet, derivations, open);
      characters.set(id, transactions);
      transactions.submit(actionFor(info));
    });
  }

  function edit(field: Field, { newValue }: EventInfo): Action {
    const track = table.tracks.find(({ rank }) => rank === field);
    if (track) return chooseRank(track, `${newValue ?? ""}`, sheet);
    return field === table.tab ? leaveTab(sheet) : { changes: [field] };
  }

  on("sheet:opened", () => open);

  const used = new Set<Field>([table.tab, ...derivations.flatMap(({ from, gives }) => [...from, ...gives])]);
  for (const field of table.fields) {
    if (used.has(field) && field.role !== "roll20") on(`change:${field.name}`, (info) => edit(field, info));
  }

  for (const section of table.sections) {
    const { name } = section;
    on(`change:_reporder:${name}`, () => ({ changes: [section.order] }));
    for (const field of section.inputs) {
      const action = editRow(field, section, sheet);
      on(`change:repeating_${name}:${field.name}`, (info) => ({ ...action, row: { section, id: rowIdIn(info) } }));
    }
    on(`remove:repeating_${name}`, (info) => {
      const deleted = normalise(info.removedInfo ?? {});
      return { ...deleteRow(section, deleted.size > 0, sheet), row: { section, id: rowIdIn(info), deleted } };
    });
  }

  for (const { name, section, action } of createButtons(sheet)) {
    if (!section) on(`clicked:${name}`, () => action);
    else {
      const inRow = (info: EventInfo) => ({ ...action, row: { section, id: rowIdIn(info), pressed: true } });
      on(`clicked:repeating_${section.name}:${name}`, inRow);
    }
  }
}
