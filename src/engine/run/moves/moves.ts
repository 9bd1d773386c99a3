// The moves of the events that no button stands for: an edit that acts, and the sheet's opening.
import { type Blueprint, everyField, type Play } from "../../declare/model.ts";
import { allNeeds, noNeeds, sweepingNeeds } from "../../declare/shapes.ts";
import { idsIn, rowKey } from "../draft/draft.ts";
import { alwaysStored, storeFormats } from "../draft/formats.ts";
import type { EventInfo } from "../roll20.ts";
import { type Edit, type Move, together } from "./move.ts";
import { inTurn, moveOf } from "./plays.ts";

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
