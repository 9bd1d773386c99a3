// What every event becomes. Past this point, nothing asks whether it was a click, an edit, a deletion or an opening.
import type { Macro } from "../../declare/macro.ts";
import type { Field, Needs, Titled } from "../../declare/model.ts";
import { Refusal, type Report, type Rolls } from "../../declare/results.ts";
import type { Text } from "../../declare/text.ts";
import type { Draft, EventRow, Row } from "../draft/draft.ts";

/** A change that someone else has stored, and whose totals are yet to follow. */
export interface Edit {
  /** The attribute's name, in lower case. */
  name: string;
  /** Missing for a row's attribute that the sheet does not declare. */
  field: Field | undefined;
  row?: EventRow | undefined;
  /** What was typed last, if the event said. */
  text?: string | undefined;
  /** Whether a person or a Mod script made it, and no sheet worker. */
  isByHand?: boolean;
  /** Whether a write of ours was on its way to that attribute, and so may have overwritten it. */
  isCrossed?: boolean;
  /** Whether the attribute held `text` when it was read. If not, another browser has answered the edit. */
  stands?: boolean;
}

/** A message for chat. With `after`, the move goes on once Roll20 has rolled it. */
export interface Card {
  macro: Macro<string>;
  after?(rolls: Rolls): Run;
}

export interface Outcome extends Omit<Report, "post"> {
  refusal?: Text | undefined;
  cards?: Card[];
  /** Makes the step restore every input outside rows, changed or not. */
  isWhole?: boolean;
}

/** Changes a draft. To refuse, it throws a `Refusal`. */
export type Run = (draft: Draft, row: Row | undefined) => Outcome;

export interface Move extends Titled {
  needs: Needs;
  run: Run;
  row?: EventRow | undefined;
  /** Names its button. A click is dropped if Roll20 stalls, since it would come as a surprise later. */
  click?: string | undefined;
  /** Whether a refusal goes to chat too. */
  whispers?: boolean | undefined;
  /** The roll that it goes on from, whose card is posted when it ends. */
  rollId?: string;
}

/** Runs something whole or not at all. */
export function attempt(draft: Draft, run: () => Outcome): Outcome {
  const start = draft.snapshot();
  try {
    return run();
  } catch (thrown) {
    if (!(thrown instanceof Refusal)) throw thrown;
    draft.restore(start);
    return { refusal: thrown.refusal, notice: thrown.refusal };
  }
}

/** What several outcomes come to. Where two say something, the later one counts. */
export const together = (outcomes: Outcome[]): Outcome =>
  outcomes.reduce<Outcome>(
    (sum, { notice = sum.notice, refusal = sum.refusal, step, cards = [] }) => ({
      notice,
      refusal,
      step: step || sum.step,
      cards: [...(sum.cards ?? []), ...cards],
    }),
    {},
  );
