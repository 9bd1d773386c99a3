// Reversal's best scores, stored as JSON: a list for each size of board.
import { type Input, macro, type SheetBuilder, word } from "../../engine/index.ts";
import { range } from "../../rules/numbers.ts";
import { labelOf } from "../../rules/outcome.ts";
import { BEST_SCORES, type Board, enterScore, type Score } from "../../rules/reversal.ts";
import type { Chat } from "../chat/chat.ts";
import { labelled, parsed } from "../phrases.ts";

const tablesIn = (scores: string): Record<string, unknown> => Object(parsed(scores));

function scoresIn(scores: string, size: number | string): Score[] {
  const table = tablesIn(scores)[size];
  return Array.isArray(table) ? table.filter((each) => [each?.moves, each?.peeks].every(Number.isInteger)) : [];
}

export function withScore(scores: string, cleared: Board): string {
  const size = cleared.cards.length;
  return JSON.stringify({ ...tablesIn(scores), [size]: enterScore(scoresIn(scores, size), cleared) });
}

export function declareScores(s: SheetBuilder, size: Input<string>, chat: Chat) {
  const scores = s.text("memory_scores", labelled("memory_scores"));
  const names = { best: range(BEST_SCORES).map((index) => `memory_best_${index}`), chat: "memory_result_chat" };
  const shown = s.derivedGroup(names, { size, scores }, (v) => {
    const table = scoresIn(v.scores, v.size).map(({ moves, peeks }) => ({ moves, peeks, total: moves + peeks }));
    return {
      best: names.best.map((_, index) => (table[index] ? word("memory-score", table[index]) : "")),
      chat: macro`${table[0] ? word("memory-result", { ...table[0], size: v.size }) : word("memory-no-result")}`,
    };
  });
  chat.show(s, "memory_score", { title: labelOf("ui-tab", "reversal"), text: shown.chat });
  return { scores, best: shown.best };
}
