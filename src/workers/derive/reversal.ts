import { message } from "../../rules/outcome.ts";
import { columnsFor, isCleared } from "../../rules/reversal.ts";
import { boardFields, facesOf, readBoard, readScores } from "../board.ts";
import { colourOf } from "../colour.ts";
import type { Derivation, Sheet } from "../sheet.ts";
import { chatText } from "../words.ts";

export function reversalDerivations({ game, table, say }: Sheet): Derivation[] {
  const { memory } = table;
  const faces = facesOf(game);
  return [
    {
      from: [memory.size, ...boardFields(table)],
      gives: [
        memory.columns,
        memory.result,
        memory.resultChat,
        ...memory.cards.flatMap((card) => [card.face, card.colour]),
      ],
      derive(character) {
        const board = readBoard(character, table);
        const { cards, moves, peeks } = board;
        const size = cards.length || Number(character.get(memory.size));
        const result = isCleared(board) ? say(message("memory-result", { size, moves, peeks })) : "";
        character.put(memory.columns, columnsFor(size));
        character.put(memory.result, result);
        character.put(memory.resultChat, chatText(result || say(message("memory-no-result"))));
        memory.cards.forEach((fields, index) => {
          const card = cards[index];
          const face = card && card.state !== "down" ? faces[card.face] : undefined;
          character.put(fields.face, face ? say(face.label) : "");
          character.put(fields.colour, index < size ? colourOf(face?.ratio ?? []) : "absent");
        });
      },
    },
    {
      from: [memory.size, memory.scores],
      gives: memory.best,
      derive(character) {
        const scores = readScores(character, table, Number(character.get(memory.size)));
        memory.best.forEach((field, index) => {
          const score = scores[index];
          const vars = score && { total: score.moves + score.peeks, moves: score.moves, peeks: score.peeks };
          character.put(field, vars ? say(message("memory-score", vars)) : "");
        });
      },
    },
  ];
}
