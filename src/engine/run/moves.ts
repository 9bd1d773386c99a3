// The moves of the events that no button stands for: an edit that acts, a row's deletion, and the sheet's opening.
import { type Blueprint, everyField, type Play } from "../declare/model.ts";
import { allNeeds, needsOf, noNeeds, sweepingNeeds } from "../declare/shapes.ts";
import { word } from "../declare/text.ts";
import { idsIn, type Row, rowKey } from "./draft.ts";
import { alwaysStored, storeFormats } from "./formats.ts";
import { type Edit, type EventRow, type Move, together } from "./move.ts";
import { inTurn, moveOf } from "./plays.ts";
import type { EventInfo } from "./roll20.ts";
import { titleOfRow } from "./values.ts";

/** `edit` is the record that later edits to the same attribute share, so its text may be newer than this event's. */
export function acting(plays: Play[], edit: Edit, { previousValue = "", sourceType }: EventInfo): Move {
  const { field, row, text, name } = edit;
  const details = {
    field: field?.name ?? name.slice(`${row?.key}_`.length),
    previous: `${previousValue}`,
    byPlayer: sourceType !== "sheetworker" && sourceType !== "api",
  };
  const moves = plays.map((play) => moveOf(play, row?.section, text, details));
  const move = inTurn(plays[0]?.title as string, moves);
  const fields = new Set(field ? [field] : []);
  return {
    ...move,
    row,
    needs: allNeeds([move.needs, noNeeds({ near: fields, changes: fields })]),
    run(draft, here) {
      if (field && !edit.stands) return {};
      // Its derivation, or a move that came first, may have written over it.
      if (field) draft.cellsOf(field, here).put(field, edit.text);
      return together([{ notice: edit.isByHand ? "" : undefined }, move.run(draft, here)]);
    },
  };
}

/** Roll20 deletes without asking, so a deletion is a step. `wasEdited` says that the roster may lack the row as yet. */
export function deletion(event: EventRow, wasEdited: boolean): Move {
  const { section, key } = event;
  const plays = section.onRemove.map((play) => moveOf(play, section));
  const move = inTurn(`deletion of a row of "${section.name}"`, plays);
  return {
    ...move,
    row: event,
    needs: allNeeds([move.needs, needsOf(section.title?.uses ?? {}, { source: "removed", section }, section)]),
    run(draft, given) {
      const row = given as Row;
      if (draft.find(key)) return {};
      const name = titleOfRow(draft, row);
      const step = Boolean(event.deleted?.values.size) && word("step-delete", { name });
      // A row that the roster lacks never counted, or another browser has answered its deletion already.
      const isNews = wasEdited || idsIn(draft.raw(section.roster)).includes(row.id);
      const answers = isNews ? [{ notice: word("deleted", { name }) }, move.run(draft, row)] : [];
      draft.removeRows([row]);
      return together([{ step }, ...answers]);
    },
  };
}

/** Opening derives everything again, so a settled character gets no write. */
export function opening(blueprint: Blueprint, characterId: string): Move {
  const { sections, openers } = blueprint;
  const plays = openers.map((play) => moveOf(play, undefined, { characterId }));
  const move = inTurn("opening", plays);
  const totals = everyField(blueprint).filter(({ role }) => role === "derived");
  const repairing = sweepingNeeds(
    [...alwaysStored(blueprint), ...sections.map(({ order }) => order)],
    sections,
    totals,
  );
  return {
    ...move,
    needs: allNeeds([{ ...repairing, reshapes: new Set(sections) }, move.needs]),
    run(draft) {
      storeFormats(draft);
      for (const section of sections) {
        const isThere = (id: string) => draft.row(section, id) || draft.around.isDeleted(rowKey(section, id));
        const known = idsIn(draft.raw(section.roster)).filter(isThere);
        draft.put(section.roster, [...new Set([...known, ...draft.rows(section).map(({ id }) => id)])].join());
      }
      draft.repairs = true;
      return move.run(draft, undefined);
    },
  };
}
