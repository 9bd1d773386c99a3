// A worker reaches chat only by starting a roll, whose card Roll20 posts when it is finished.
import { type Macro, macro, sayMacro } from "../declare/macro.ts";
import type { Text } from "../declare/text.ts";
import type { Draft } from "./draft/draft.ts";
import type { Card, Move, Outcome } from "./moves/move.ts";
import type { Worker } from "./worker.ts";

/** Puts an outcome's messages into words, which may throw, and gives the function that sends them. */
export function messagesFor(
  move: Move,
  outcome: Outcome,
  draft: Draft,
  worker: Worker,
): (goOn: (next: Move) => void) => void {
  const { roll20, say, hasStatusLine } = worker;
  const { refusal, cards = [], computed = {} } = outcome;
  const said = (value: Text | Macro<string>) => sayMacro(macro`${value}`, say);
  // A whisper to the GM is also seen by whoever sent it.
  const whispers: Card[] =
    refusal !== undefined && (move.whispers || !hasStatusLine) ? [{ macro: macro`/w gm ${refusal}` }] : [];
  const messages = [...cards, ...whispers].map((card) => ({ ...card, text: said(card.macro) }));
  const results = Object.fromEntries(Object.entries(computed).map(([key, value]) => [key, said(value)]));

  // A row that is stored by now, and is missing after the roll, has been deleted.
  const row = move.row && { ...move.row, isPressed: Boolean(move.row.isPressed) && !draft.find(move.row.key) };

  return (goOn) => {
    if (move.rollId) roll20.finishRoll(move.rollId, results);
    for (const { text, after } of messages) {
      // Nothing waits for this: a query may take minutes, and a roll that fails or is cancelled is never answered.
      roll20.startRoll(text, ({ rollId, results: rolls }) => {
        if (!after) return roll20.finishRoll(rollId, {});
        goOn({ ...move, row, rollId, click: undefined, run: after(rolls) });
      });
    }
  };
}
