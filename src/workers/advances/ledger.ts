// The ledger has a line for each chapter: the XP earned and spent, and what that bought. It is stored as JSON.
import { type Input, joined, type SheetBuilder, type Text, word } from "../../engine/index.ts";
import type { Game } from "../../rules/game.ts";
import { rankLabel } from "../../rules/ladder.ts";
import { attributeName } from "../../rules/names.ts";
import { labelOf } from "../../rules/outcome.ts";
import { labelled, parsed } from "../phrases.ts";

type ByTrack = Record<string, number>;

interface Line {
  chapter: number;
  /** Missing for a chapter that the character joined after. */
  xp?: number | undefined;
  spent?: number | undefined;
  /** The number of advances. */
  bought?: ByTrack | undefined;
  /** The level, where an advance began a new one. */
  reached?: ByTrack | undefined;
}

/** An import can put anything here. */
const countOf = (stored: unknown): number => (typeof stored === "number" ? stored : 0);

const added = (a: unknown, b: unknown) => (typeof b === "number" ? countOf(a) + b : (a as number | undefined));

function merged(a: ByTrack | undefined, b: unknown, merge: (a: unknown, b: unknown) => number): ByTrack | undefined {
  if (!b || typeof b !== "object") return a;
  const counts = new Map(Object.entries(a ?? {}));
  for (const [track, count] of Object.entries(b)) counts.set(track, merge(counts.get(track), count));
  return Object.fromEntries(counts);
}

/** A chapter that was ended twice, after a correction, has one line with the sums. The oldest comes first. */
function linesIn(ledger: string, ...more: Line[]): Line[] {
  const stored = parsed(ledger);
  const lines = new Map<number, Line>();
  for (const entry of [...(Array.isArray(stored) ? stored : []), ...more]) {
    if (!Number.isInteger(entry?.chapter)) continue;
    const line = lines.get(entry.chapter);
    lines.set(entry.chapter, {
      chapter: entry.chapter,
      xp: added(line?.xp, entry.xp),
      spent: added(line?.spent, entry.spent),
      bought: merged(line?.bought, entry.bought, (a, b) => countOf(a) + countOf(b)),
      reached: merged(line?.reached, entry.reached, (_, b) => countOf(b)),
    });
  }
  return [...lines.values()].sort((a, b) => a.chapter - b.chapter);
}

export const withEntry = (ledger: string, entry: Line): string => JSON.stringify(linesIn(ledger, entry));

function lineText({ chapter, xp, spent, bought = {}, reached = {} }: Line, game: Game): Text {
  const advances = Object.entries(bought).map(([id, count]) =>
    word("ledger-advance", { track: labelOf("track", id), count }),
  );
  const ranks = Object.entries(reached).map(([id, level]) =>
    word("ledger-reached", { track: labelOf("track", id), rank: rankLabel(level, game) }),
  );
  const earned = xp === undefined ? word("ledger-joined", { chapter }) : word("ledger-earned", { chapter, xp });
  const purchases = advances.length ? word("ledger-bought", { advances }) : "";
  return joined([earned, purchases, spent ? word("ledger-spent", { xp: spent }) : "", ...ranks], " ");
}

export function declareLedger(s: SheetBuilder, game: Game): Input<string> {
  const ledger = s.text(attributeName("ledger", game), labelled("ledger"));
  s.derived("ledger_text", { ledger }, (v) => {
    const newestFirst = linesIn(v.ledger).reverse();
    return joined(
      newestFirst.map((line) => lineText(line, game)),
      "\n",
    );
  });
  return ledger;
}
