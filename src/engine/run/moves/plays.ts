// Turns an author's functions into moves.
import type { List, Play } from "../../declare/model.ts";
import { Acceptance, Refusal, Rolling, type Rolls } from "../../declare/results.ts";
import { allNeeds, needsOf } from "../../declare/shapes.ts";
import { readValues, writeValues } from "../draft/values.ts";
import { attempt, type Move, type Run, together } from "./move.ts";

/** `more` is what the function gets after its values. After each roll it runs again, on the character as it is by then. */
export function runOf(play: Play, more: unknown[], rolled: Rolls[] = []): Run {
  const { reads, changes, title } = play;
  return (draft, row) => {
    const values = { ...(readValues(draft, row, reads) as object), ...(readValues(draft, row, changes) as object) };
    let result = play.fn(values, ...more);
    for (const rolls of rolled) if (result instanceof Rolling) result = result.after(rolls);
    if (result instanceof Refusal) throw result;
    if (result instanceof Rolling) {
      return { cards: [{ macro: result.rolling, after: (rolls) => runOf(play, more, [...rolled, rolls]) }] };
    }

    const { accepted, report } = result instanceof Acceptance ? result : { accepted: result, report: {} };
    if (!accepted || "then" in Object(accepted)) {
      throw new Error(`The ${title} must return new values, or refuse(...), and cannot be async.`);
    }
    try {
      writeValues(draft, row, changes, accepted);
    } catch (thrown) {
      if (thrown instanceof Error) thrown.message = `In the ${title}: ${thrown.message}`;
      throw thrown;
    }
    return { ...report, step: report.step ?? play.step, cards: report.post ? [{ macro: report.post }] : [] };
  };
}

export function moveOf(play: Play, section: List | undefined, ...more: unknown[]): Move {
  const { title, declaredAt, reads, changes } = play;
  return { title, declaredAt, needs: needsOf(reads, changes, section), run: runOf(play, more) };
}

/** The moves that answer one event, as one. Each is whole or refused on its own. */
export const inTurn = (title: string, moves: Move[]): Move => ({
  title,
  declaredAt: moves[0]?.declaredAt,
  needs: allNeeds(moves.map(({ needs }) => needs)),
  run: (draft, row) => together(moves.map(({ run }) => attempt(draft, () => run(draft, row)))),
});

/** A run with something around it, and around each that goes on from its rolls. */
export const wrapped = (run: Run, wrap: (inner: Run) => Run): Run =>
  wrap((draft, row) => {
    const outcome = run(draft, row);
    const cards = outcome.cards?.map(({ macro, after }) =>
      after ? { macro, after: (rolls: Rolls) => wrapped(after(rolls), wrap) } : { macro },
    );
    return { ...outcome, cards: cards ?? [] };
  });
