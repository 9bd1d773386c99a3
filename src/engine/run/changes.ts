// Decides what a change event asks for: nothing, following the edit, or a move of the sheet's own.
import type { Blueprint, Field } from "../declare/model.ts";
import type { Job, RowEvent } from "./job.ts";
import { follow, moveOf, opening } from "./moves.ts";
import { Plan } from "./plan.ts";
import type { EventInfo } from "./roll20.ts";
import type { Transactions } from "./transaction.ts";

/** Whether something that fades may be on show. Until a transaction has read it, it may. */
function mayFade({ fadings }: Blueprint, { recent, queue }: Transactions, inputs: boolean): boolean {
  return (
    queue.isBusy ||
    fadings.some(({ field, next }) => {
      const raw = recent.seen.get(field);
      return raw === undefined || next(raw, inputs) !== raw;
    })
  );
}

export function jobForChange(
  blueprint: Blueprint,
  character: Transactions,
  { field, row, info }: { field: Field; row: RowEvent | undefined; info: EventInfo },
): Job | undefined {
  const name = (row ? `repeating_${row.section.name}_${row.id}_${field.name}` : field.name).toLowerCase();
  // Roll20 may raise the events of both `x` and `x_max` for either, with the other's values.
  const isOwn = (info.sourceAttribute ?? name).toLowerCase() === name;
  const heard = isOwn ? character.recent.hearChange(name, info) : "nothing";
  if (heard === "echo") return undefined;
  // Roll20 may raise an empty event for every attribute at once, and one repair answers them all.
  if (heard === "nothing" && isOwn && character.queue.isBusy) {
    return character.queue.isRepairing
      ? undefined
      : { kind: "other", move: opening({ ...blueprint, openers: [] }), opens: true };
  }
  if (heard === "change") character.isOvertaken = true;

  const edit = { row, edited: { field, name } };
  const play = heard === "change" && blueprint.edits.get(field);
  if (play)
    return { ...edit, kind: "other", move: moveOf(play, field.section), text: `${info.newValue ?? ""}`, movesOn: true };

  // Our own `setSectionOrder` raises an event too, and must leave the notice of the action that called it.
  const isOurOrder = field.role === "roll20" && info.sourceType === "sheetworker";
  const movesOn = heard === "change" && field.role !== "derived" && !isOurOrder;
  const move = follow(field);
  const isDue =
    (movesOn && mayFade(blueprint, character, field.role === "input")) ||
    new Plan(blueprint, move.needs, row, true).derives;
  return isDue ? { ...edit, kind: "edit", move, movesOn } : undefined;
}
