// A difference as it is reported, and as it is kept once it is accepted.
import * as v from "valibot";
import type { RowHandle } from "../playing/steps.ts";
import type { Move } from "./paired/moves.ts";

export interface Difference {
  /** What differs, and when if not in ordinary play: `value/hp`, `card/attack/odd-entry`. */
  id: string;
  message: string;
  /** What each sheet shows. */
  old: string;
  new: string;
  /** The line of the field or button in NEW's HTML. */
  line: number | null;
  /** The harness calls that show it on NEW. */
  steps: string[];
  /** Those steps as a test that passes on OLD, and fails on NEW. */
  test: string;
  /** The same steps as data, by which a later comparison knows that an accepted difference has not changed. */
  replay: object[];
}

export type Accepted = Pick<Difference, "id" | "message" | "old" | "new" | "replay">;

const text = v.string();
const row = v.object({ section: text, number: v.number() });
const at = v.object({ line: v.number(), column: v.number() });
const common = {
  row: v.optional(row),
  at: v.optional(at),
  luck: v.optional(v.number()),
  entry: v.optional(v.picklist(["odd", "words"])),
};
const page = v.looseObject({ name: text });
const savedMove = v.variant("verb", [
  v.object({ ...common, verb: v.picklist(["set", "store"]), name: text, value: text }),
  v.object({ ...common, verb: v.literal("click"), name: text, htmlAttributes: v.optional(v.record(text, text)) }),
  v.object({ ...common, verb: v.literal("send"), text }),
  v.object({ ...common, verb: v.literal("clickCard"), label: text }),
  v.object({ ...common, verb: v.literal("drop"), page, target: v.optional(text) }),
  v.object({
    ...common,
    verb: v.picklist(["addRow", "findRow", "remove", "reorder"]),
    row,
    index: v.optional(v.number()),
  }),
  v.object({ ...common, verb: v.picklist(["reopen", "open"]), settings: v.optional(v.record(text, text)) }),
]);
const acceptedFile = v.object({
  differences: v.array(v.object({ id: text, message: text, old: text, new: text, replay: v.array(savedMove) })),
});

/** Throws a TypeError that says what is wrong with it. */
export function readAccepted(source: string | object): Accepted[] {
  try {
    return v.parse(acceptedFile, typeof source === "string" ? JSON.parse(source.trim()) : source).differences;
  } catch (error) {
    const place = v.isValiError(error) ? v.getDotPath(error.issues[0]) : null;
    throw new TypeError(`${(error as Error).message}${place ? `, at ${place}` : ""}`);
  }
}

/** A row is known by identity, which JSON cannot keep, so it gets a number. */
export function savedMoves(moves: Move[]): object[] {
  const rows = [...new Set(moves.flatMap(({ row }) => row ?? []))];
  return moves.map(({ row, at, ...move }) => ({
    ...move,
    ...(row && { row: { section: row.section, number: rows.indexOf(row) + 1 } }),
    ...(at && (move.verb === "click" || move.verb === "send") && { at: { line: at.line, column: at.column } }),
  }));
}

export function restoredMoves(saved: object[]): Move[] {
  const rows: RowHandle[] = [];
  return (saved as v.InferOutput<typeof savedMove>[]).map((move) => {
    if (move.row) rows[move.row.number] ??= { section: move.row.section };
    return { ...move, row: move.row && rows[move.row.number] } as Move;
  });
}
