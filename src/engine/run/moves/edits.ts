// Edits are stored before the worker hears of them. The next transaction takes them in, before its own move.
import type { Field, Needs } from "../../declare/model.ts";
import { noNeeds } from "../../declare/shapes.ts";
import { type Draft, rawAt, type Snapshot } from "../draft/draft.ts";
import type { Edit } from "./move.ts";

export function needsOfEdits(edits: Edit[]): Needs {
  const fields = new Set(edits.flatMap(({ field }) => field ?? []));
  return noNeeds({ near: fields, changes: fields });
}

/** Whether an edit moves the character on, so that what was said before no longer holds. */
export const endsNotice = ({ field, isByHand }: Edit): boolean => Boolean(isByHand) && field?.role !== "derived";

const isInput = ({ role }: Field): boolean => role === "input" || role === "roll20";

/** Says whether the edits changed the character's own data. */
export function takeIn(draft: Draft, edits: Edit[]): boolean {
  for (const edit of edits) {
    const { field, row, text, isCrossed } = edit;
    const cells = row ? draft.find(row.key) : draft;
    if (endsNotice(edit)) draft.put(draft.blueprint.notice, "");
    if (!cells || !field) continue;
    cells.touched.add(field);
    if (isCrossed) cells.put(field, text);
    // An event gives no value for a 0 that a worker wrote as a number.
    edit.stands = cells.raw(field) === text || (text === "" && cells.raw(field) === "0");
  }
  return edits.some(({ field, text }) => field && isInput(field) && text !== undefined);
}

/** Whether a move has changed the character's own data. */
export function changedInputs(draft: Draft, start: Snapshot): boolean {
  return (
    draft.removed.length > start.removed.length ||
    [draft, ...draft.allRows()].some(
      (cells) =>
        !start.changed.has(cells) ||
        [...cells.touched].some((field) => isInput(field) && cells.raw(field) !== rawAt(start, cells, field)),
    )
  );
}
