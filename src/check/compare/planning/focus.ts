// Reads where the two sheets' texts part, so that play dwells there. It only steers: nothing is judged by its text.
import type { Control } from "../../../roll20/markup/index.ts";
import { spotFinder } from "../../../roll20/position.ts";
import { groupBy } from "../../common/group-by.ts";
import type { Subject } from "../../sheet/subject.ts";

/** A statement, or the opening of a block. A minified script has these too, though it has no lines. */
interface Piece {
  text: string;
  /** How many blocks it is in. A `case` lies between its switch and its statements. */
  depth: number;
  /** Where it begins in the HTML. */
  line: number;
  column: number;
}

/** Past this many changed pieces, everything is new, and so nothing stands out. */
const mostChanges = 600;
const nearby = 4;
const mostCallers = 12;

/** After a statement, a line whose brace is not on the next, or a brace that is not part of a macro. */
const pieceEnd = /(?<=;|\n(?![ \t]*\{)|(?<![@$%&?^{])\{(?!\{))/;
const declared = /\bfunction\s+([\w$]+)|([\w$]+)\s*=\s*(?:async\b|function\b|\(|\[|\{|[\w$]+\s*=>)/;

function piecesOf({ markup }: Subject): Piece[] {
  return markup.scripts.flatMap((script) => {
    const spotAt = spotFinder(script.source, script);
    let [offset, depth] = [0, 0];
    return script.source.split(pieceEnd).flatMap((text) => {
      const spot = spotAt(offset + text.search(/\S|$/));
      offset += text.length;
      depth += text.split("{").length - text.split("}").length;
      const outdent = text.endsWith("{") ? 1 : /^\s*case\b/.test(text) ? 0.5 : 0;
      return text.trim() ? { text: text.trim(), depth: depth - outdent, ...spot } : [];
    });
  });
}

/** The indexes of the pieces that the other script lacks. */
function changedIn(pieces: Piece[], others: Piece[]): number[] {
  let [head, tail] = [0, 0];
  const shorter = Math.min(pieces.length, others.length);
  while (head < shorter && pieces[head]?.text === others[head]?.text) head++;
  while (head + tail < shorter && pieces.at(-1 - tail)?.text === others.at(-1 - tail)?.text) tail++;
  const kept = new Set(others.slice(head, others.length - tail).map(({ text }) => text));
  const changed = pieces
    .slice(head, pieces.length - tail)
    .flatMap(({ text }, index) => (kept.has(text) ? [] : head + index));
  return changed.length > mostChanges ? [] : changed;
}

/** A piece, and those that open the blocks around it. */
function outwardFrom(pieces: Piece[], index: number): Piece[] {
  const found: Piece[] = [];
  for (let place = index, depth = Number.POSITIVE_INFINITY; place >= 0 && depth > 0; place--) {
    const piece = pieces[place] as Piece;
    if (piece.depth >= depth) continue;
    found.push(piece);
    depth = piece.depth;
  }
  return found;
}

/** These pieces, and the blocks that use the functions and tables which they declare, and so on outward. */
function withCallers(start: Piece[], pieces: Piece[]): Set<Piece> {
  const [found, followed] = [new Set(start), new Set<string>()];
  for (const { text } of found) {
    const name = declared.exec(text)?.slice(1).find(Boolean);
    if (!name || followed.has(name) || followed.size >= mostCallers) continue;
    followed.add(name);
    const uses = pieces.flatMap((piece, index) =>
      piece.text.includes(name) && piece.text.split(/[^\w$]+/).includes(name) ? index : [],
    );
    for (const index of uses.length > mostCallers ? [] : uses)
      for (const piece of outwardFrom(pieces, index)) found.add(piece);
  }
  return found;
}

function surroundingsOfChanges({ worker }: Subject, pieces: Piece[], others: Piece[]) {
  const changed = changedIn(pieces, others);
  const around = changed.flatMap((index) => outwardFrom(pieces, index));
  const near = changed.flatMap((index) => pieces.slice(Math.max(index - nearby, 0), index + nearby + 1));
  const callers = groupBy(withCallers(around, pieces), ({ line }) => line);
  const reaching = worker.listeners.filter(({ line = 0, column = 1 }) =>
    callers.get(line)?.some((piece) => column >= piece.column && column <= piece.column + piece.text.length),
  );
  return {
    path: Array.from(new Set(around), ({ text }) => text),
    code: Array.from(new Set([...around, ...near]), ({ text }) => text),
    events: reaching.map(({ event }) => event),
  };
}

/** The fields whose formula, default or choices differ, with what those call. */
function changedFields(old: Subject, next: Subject): string[] {
  const textOf = ({ name, value, options }: Control) => [name, value, ...options].join(" ");
  const kept = new Set(next.markup.controls.map(textOf));
  return old.markup.controls.map(textOf).filter((text) => !kept.has(text));
}

export interface Focus {
  hasSameScript: boolean;
  /** Whether it is known where the scripts differ, if they do. */
  isNarrow: boolean;
  /** The changed statements, and the conditions and keys that lead to them. */
  path: string[];
  /** Those, and the code around them. */
  code: string;
  /** In lower case: the words of that code, and the names whose events reach it. */
  names: Set<string>;
  /** The roll templates that differ. */
  templates: Set<string>;
}

export function focusOf(old: Subject, next: Subject): Focus {
  const [before, after] = [piecesOf(old), piecesOf(next)];
  const sides = [surroundingsOfChanges(old, before, after), surroundingsOfChanges(next, after, before)];
  const code = sides.flatMap((side) => side.code).join("\n");
  const words = [code, ...sides.flatMap(({ events }) => events), ...changedFields(old, next)]
    .join(" ")
    .toLowerCase()
    .match(/[\p{L}\d_-]+/gu);
  const sources = new Set(next.markup.templates.map(({ name, source }) => `${name} ${source}`));
  const templates = old.markup.templates.filter(({ name, source }) => !sources.has(`${name} ${source}`));
  const path = [...new Set(sides.flatMap((side) => side.path))];
  const hasSameScript =
    before.length === after.length && before.every(({ text }, index) => text === after[index]?.text);
  const isNarrow = hasSameScript || path.length > 0;
  return {
    hasSameScript,
    isNarrow,
    path,
    code,
    names: new Set(words),
    templates: new Set(templates.map(({ name }) => name)),
  };
}
