// Repeating sections, and the move that answers the deletion of a row.
import type { List } from "../declare/model.ts";
import { addList, sectionCalls } from "../declare/sections.ts";
import { allNeeds, needsOf } from "../declare/shapes.ts";
import { type Text, word } from "../declare/text.ts";
import type { Character } from "../run/character.ts";
import { type EventRow, idsIn, type Row } from "../run/draft/draft.ts";
import { titleOfRow } from "../run/draft/values.ts";
import type { Engine, Hooks } from "../run/engine.ts";
import { type Move, together } from "../run/moves/move.ts";
import { inTurn, moveOf } from "../run/moves/plays.ts";
import { normalise } from "../run/read.ts";
import type { EventInfo } from "../run/roll20.ts";

/** Roll20 deletes without asking, so a deletion is a step. `wasEdited` says that the roster may lack the row as yet. */
function deletion(event: EventRow, wasEdited: boolean): Move {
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

function hearRemoval(hooks: Hooks, character: Character, event: EventRow, info: EventInfo): void {
  const { section, key } = event;
  // A click that still waits in that row must not take it for one that was never edited.
  for (const { move } of character.turns) if (move.row?.key === key) move.row.isPressed = false;
  const values = normalise(info.removedInfo ?? {});
  const crossing = [...character.onItsWay].filter(([name]) => name.startsWith(`${key}_`));
  const row = { ...event, deleted: { values, isCrossed: crossing.length > 0 } };
  if (info.sourceType === "sheetworker" && character.removed.has(key)) {
    const move = hooks.history?.onRemoved(row);
    if (move) character.addFirst(move);
  } else if (!character.isDeleted(key)) {
    // A write that crossed the deletion belongs to the row's last values.
    if (values.size > 0) for (const [name, value] of crossing) values.set(name, value);
    const wasEdited = [...character.edits.values()].some((edit) => edit.row?.key === key);
    // Moves that came first see totals without the row.
    character.noteEdit({ name: key, field: section.order });
    character.isOvertaken = true;
    character.add(deletion(row, wasEdited));
  }
}

export function section(engine: Engine, _: List | undefined, name: string, { label }: { label?: Text } = {}) {
  const { hooks, sections } = engine;
  hooks.removal = (character, row, info) => hearRemoval(hooks, character, row, info);
  sections[`repeating_${name}`] = sectionCalls(engine, addList(engine, name, label));
  return sections[`repeating_${name}`];
}
