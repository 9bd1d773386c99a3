// The ledger lists, by chapter, the XP earned and the advances bought. It is stored as JSON.
import { joined, type Text, word } from "../../engine/index.ts";
import { labelOf } from "../../rules/outcome.ts";
import { parsed } from "../phrases.ts";

interface Line {
  chapter: number;
  /** Missing for a chapter that the character joined after. */
  xp?: number;
  /** The number of advances, by track. */
  bought?: Record<string, number>;
}

function linesIn(ledger: string): Line[] {
  const lines = parsed(ledger);
  return Array.isArray(lines) ? lines.filter((line) => Number.isInteger(line?.chapter)) : [];
}

export const withChapter = (ledger: string, chapter: number, xp: number): string =>
  JSON.stringify([...linesIn(ledger), { chapter, xp }]);

export function withAdvance(ledger: string, chapter: number, track: string): string {
  const lines = linesIn(ledger);
  const line = lines[lines.length - 1]?.chapter === chapter ? (lines.pop() as Line) : { chapter };
  const counts = new Map(Object.entries(line.bought ?? {}));
  counts.set(track, (Number(counts.get(track)) || 0) + 1);
  return JSON.stringify([...lines, { ...line, bought: Object.fromEntries(counts) }]);
}

function lineText({ chapter, xp, bought }: Line): Text {
  const advances = Object.entries(bought ?? {}).map(([id, count]) =>
    word("ledger-advance", { track: labelOf("track", id), count: `${count}` }),
  );
  const earned = typeof xp === "number" ? word("ledger-earned", { chapter, xp }) : word("ledger-joined", { chapter });
  return joined([earned, advances.length ? word("ledger-bought", { advances }) : ""], " ");
}

/** The newest chapter comes first. */
export const ledgerText = (ledger: string): Text => joined(linesIn(ledger).reverse().map(lineText), "\n");
