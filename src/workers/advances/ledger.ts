// The ledger lists, by chapter, the XP earned and the advances bought. It is stored as JSON.
import { type Input, joined, type SheetBuilder, type Text, word } from "../../engine/index.ts";
import type { Game } from "../../rules/game.ts";
import { attributeName } from "../../rules/names.ts";
import { labelOf } from "../../rules/outcome.ts";
import { labelled, parsed } from "../phrases.ts";

interface Line {
  chapter: number;
  /** Missing for a chapter that the character joined after. */
  xp?: number;
  /** The number of advances, by track. */
  bought?: Record<string, number>;
}

/** An import can put anything here. */
const countOf = (stored: unknown): number => (typeof stored === "number" ? stored : 0);

function linesIn(ledger: string): Line[] {
  const lines = parsed(ledger);
  return Array.isArray(lines) ? lines.filter((line) => Number.isInteger(line?.chapter)) : [];
}

export const withChapter = (ledger: string, chapter: number, xp: number): string =>
  JSON.stringify([...linesIn(ledger), { chapter, xp }]);

export function withAdvance(ledger: string, chapter: number, track: string): string {
  const lines = linesIn(ledger);
  const last = lines[lines.length - 1];
  const [earlier, line] = last?.chapter === chapter ? [lines.slice(0, -1), last] : [lines, { chapter }];
  const counts = new Map(Object.entries(line.bought ?? {}));
  counts.set(track, countOf(counts.get(track)) + 1);
  return JSON.stringify([...earlier, { ...line, bought: Object.fromEntries(counts) }]);
}

function lineText({ chapter, xp, bought }: Line): Text {
  const advances = Object.entries(bought ?? {}).map(([id, count]) =>
    word("ledger-advance", { track: labelOf("track", id), count: countOf(count) }),
  );
  const earned = typeof xp === "number" ? word("ledger-earned", { chapter, xp }) : word("ledger-joined", { chapter });
  return joined([earned, advances.length ? word("ledger-bought", { advances }) : ""], " ");
}

export function declareLedger(s: SheetBuilder, game: Game): Input<string> {
  const ledger = s.text(attributeName("ledger", game), labelled("ledger"));
  // The newest chapter comes first.
  s.derived("ledger_text", { ledger }, (v) => joined(linesIn(v.ledger).reverse().map(lineText), "\n"));
  return ledger;
}
