import { accept, message, type Text } from "../../rules/outcome.ts";
import { type Board, cancel, deal, enterScore, hideMiss, isCleared, turn } from "../../rules/reversal.ts";
import { boardFields, facesOf, putBoard, putScores, readBoard, readScores } from "../board.ts";
import type { Character } from "../character.ts";
import type { Action, Button, Sheet } from "../sheet.ts";

/** Leaving the tab turns a miss down, or its animation would show it again on return. */
export const leaveTab = ({ table }: Sheet): Action => ({
  reads: [table.tab],
  changes: boardFields(table),
  move(character) {
    const board = readBoard(character, table);
    if (board.cards.length && character.get(table.tab) !== "reversal") putBoard(character, table, hideMiss(board));
    return accept({});
  },
});

export function reversalButtons({ game, table }: Sheet): Button[] {
  const { memory } = table;
  const faces = facesOf(game);
  const changes = [memory.scores, ...boardFields(table)];
  const newBoard = (character: Character) => deal(Number(character.get(memory.size)), Math.random);

  function noticeOf(before: Board, after: Board, place: number): Text | undefined {
    const card = after.cards[place];
    if (after.peeks > before.peeks) return message("memory-peek");
    if (card?.state === "up") return message("memory-turned", { face: faces[card.face]?.label ?? "" });
    if (after.moves === before.moves) return undefined;
    if (isCleared(after)) return message("memory-cleared");
    return card?.state === "gone" ? message("memory-match") : message("memory-miss");
  }

  const turnCard = (place: number): Action => ({
    changes,
    move(character) {
      const stored = readBoard(character, table);
      const before = stored.cards.length ? stored : newBoard(character);
      const after = turn(before, place);
      const size = after.cards.length;
      putBoard(character, table, after);
      if (isCleared(after) && !isCleared(before)) {
        putScores(character, table, size, enterScore(readScores(character, table, size), after));
      }
      return accept({ notice: noticeOf(before, after, place) });
    },
  });

  const dealCards: Action = {
    changes,
    move(character) {
      putBoard(character, table, newBoard(character));
      return accept({ notice: message("memory-dealt", { size: character.get(memory.size) }) });
    },
  };

  const turnBack: Action = {
    changes,
    move(character) {
      const before = readBoard(character, table);
      const after = cancel(before);
      putBoard(character, table, after);
      return accept({ notice: noticeOf(before, after, -1) });
    },
  };

  return [
    { name: "memory_new", action: dealCards },
    { name: "memory_cancel", action: turnBack },
    ...memory.cards.map((_, place) => ({ name: `memory_card_${place}`, action: turnCard(place) })),
  ];
}
