// Reads where the two sheets' texts part, so that play dwells there. It only steers: nothing is judged by its text.
import type { Subject } from "../../sheet/subject.ts";

interface Line {
  text: string;
  /** In the HTML. */
  number: number;
  indent: number;
}

/** Past this many changed lines, everything is new, and so nothing stands out. */
const mostChanges = 400;
const nearby = 3;
const mostCallers = 12;
const longestLine = 2000;

const linesOf = ({ markup }: Subject): Line[] =>
  markup.scripts
    .flatMap(({ source, line }) =>
      source.split("\n").map((text, index) => ({ text: text.trim(), number: line + index, indent: text.search(/\S/) })),
    )
    .filter(({ text }) => text !== "");

/** The indexes of the lines that the other script lacks, or of the place where it has more. */
function changedIn(lines: Line[], others: Line[]): number[] {
  let [head, tail] = [0, 0];
  const shorter = Math.min(lines.length, others.length);
  while (head < shorter && lines[head]?.text === others[head]?.text) head++;
  while (head + tail < shorter && lines.at(-1 - tail)?.text === others.at(-1 - tail)?.text) tail++;
  const kept = new Set(others.slice(head, others.length - tail).map(({ text }) => text));
  const middle = lines.slice(head, lines.length - tail);
  return middle.flatMap(({ text }, index) => (kept.has(text) || text.length > longestLine ? [] : head + index));
}

/** A line, and those that open the blocks around it, as far as indentation tells. */
function outwardFrom(lines: Line[], index: number): Line[] {
  const found: Line[] = [];
  for (let place = index, indent = Number.POSITIVE_INFINITY; place >= 0 && indent > 0; place--) {
    const line = lines[place] as Line;
    if (line.indent >= indent) continue;
    found.push(line);
    indent = line.indent;
  }
  return found;
}

const declared = /^(?:(?:async )?function|const|let|var)\s+([\w$]+)/;

/** The lines around the changes, and around the calls of the functions that those are in. */
function surroundings(lines: Line[], changed: number[]): { near: Line[]; callers: Line[] } {
  const near = changed.flatMap((index) => [
    ...outwardFrom(lines, index),
    ...lines.slice(Math.max(index - nearby, 0), index + nearby + 1),
  ]);
  const callers = changed.flatMap((index) => outwardFrom(lines, index));
  const followed = new Set<string>();
  for (const { text } of callers) {
    const name = declared.exec(text)?.[1];
    if (!name || name.length < 4 || followed.has(name) || followed.size >= mostCallers) continue;
    followed.add(name);
    const uses = lines.flatMap((line, index) => (line.text.includes(name) ? index : []));
    if (uses.length <= mostCallers) callers.push(...uses.flatMap((index) => outwardFrom(lines, index)));
  }
  return { near, callers };
}

export interface Focus {
  /** The code around the changes. */
  code: string;
  /** In lower case: the words of that code, and the names whose events reach it. */
  names: Set<string>;
  /** The roll templates that differ. */
  templates: Set<string>;
}

export function focusOf(old: Subject, next: Subject): Focus {
  const [before, after] = [linesOf(old), linesOf(next)];
  const [code, names]: [string[], string[]] = [[], []];
  for (const [subject, lines, others] of [
    [old, before, after],
    [next, after, before],
  ] as const) {
    const changed = changedIn(lines, others);
    const { near, callers } = surroundings(lines, changed.length > mostChanges ? [] : changed);
    const numbers = new Set(callers.map(({ number }) => number));
    code.push(...new Set(near.map(({ text }) => text.slice(0, longestLine))));
    for (const { event, line = 0 } of subject.worker.listeners) if (numbers.has(line)) names.push(event);
  }
  const sources = new Set(next.markup.templates.map(({ name, source }) => `${name} ${source}`));
  const templates = old.markup.templates.filter(({ name, source }) => !sources.has(`${name} ${source}`));
  return {
    code: code.join("\n"),
    names: new Set(
      [...code, ...names]
        .join(" ")
        .toLowerCase()
        .match(/[\p{L}\d_-]+/gu),
    ),
    templates: new Set(templates.map(({ name }) => name)),
  };
}
