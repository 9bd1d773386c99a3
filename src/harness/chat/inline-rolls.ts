import { quote, RollError } from "../../roll20/dice/roll-error.ts";
import type { DiceCup, Roll } from "../dice/roll.ts";
import { slot, withoutTagMarks } from "./rich-text.ts";
import type { TrackerEntry } from "./types.ts";

export interface InlineRoll extends Roll {
  /** The rolls nested in this one, in the order that they were made. */
  inner: InlineRoll[];
  tracker: TrackerEntry["mode"] | undefined;
}

const maxDepth = 200;
const trackerFlag = /&\{tracker(?::([+-]))?\}/gi;

/** Rolls an expression that may hold `&{tracker}`. */
export function rollTracked(source: string, cup: DiceCup, field?: string): InlineRoll {
  const [flag] = source.matchAll(trackerFlag);
  const tracker = flag && (flag[1] === "+" ? "add" : flag[1] === "-" ? "subtract" : "set");
  return { ...cup(withoutTagMarks(source).replace(trackerFlag, " "), true, field), inner: [], tracker };
}

/** The key of the template field that is open at the end of `text`, given the one that is open at its start. */
function fieldAfter(text: string, before: string | undefined): string | undefined {
  const [opening, closing] = [text.lastIndexOf("{{"), text.lastIndexOf("}}")];
  if (opening === closing) return before;
  return opening > closing
    ? text
        .slice(opening + 2)
        .split("=", 1)[0]
        ?.trim()
    : undefined;
}

export const unclosedRoll = (text: string): RollError =>
  new RollError("syntax", `The roll ${quote(text)} has no closing "]]".`);

/**
 * Makes each `[[roll]]`, innermost first. In the text that comes back, slot N stands for `rolls[N]`. A roll that is
 * still open where a template's next field begins stays text, since a later field of the same name may replace it.
 */
export function rollInline(source: string, cup: DiceCup): { text: string; rolls: InlineRoll[] } {
  const message = { text: "", inner: [] as InlineRoll[], labels: 0, start: 0 };
  const outer: (typeof message)[] = [];
  const rolls: InlineRoll[] = [];
  let open = message;
  let field: string | undefined;
  let after = 0;
  // "$[[0]]" names an earlier roll, and "[[[1d6]]](url)" is a link whose label is a roll.
  const piece = /\$\[\[\d+(?:\.computed)?\]\]|\[(?=\[\[[^[\]]*\]\])|\[\[?|\]\]?|\}\}\s*\{\{|[^[\]$}]+|[$}]/y;

  for (let match = piece.exec(source); match; match = piece.exec(source)) {
    const [found] = match;
    if (found === "[[") {
      if (outer.push(open) > maxDepth) throw new RollError("limit", `${quote(source)} nests over ${maxDepth} rolls.`);
      if (open === message) field = fieldAfter(source.slice(after, match.index), field);
      open = { text: "", inner: [], labels: 0, start: match.index };
    } else if (open !== message && found.startsWith("}}")) {
      message.text += source.slice((outer[1] ?? open).start, piece.lastIndex);
      outer.length = 0;
      open = message;
    } else if (open !== message && open.labels > 0 && found.startsWith("]")) {
      open.text += "]";
      open.labels--;
      piece.lastIndex = match.index + 1;
    } else if (open !== message && found === "]]") {
      const roll = { ...rollTracked(open.text, cup, field), inner: open.inner };
      open = outer.pop() ?? message;
      after = piece.lastIndex;
      if (open === message) open.text += slot(rolls.push(roll) - 1);
      else {
        open.text += roll.total;
        open.inner.push(...roll.inner, roll);
      }
    } else {
      // Labels do not nest: the first "]" ends one.
      if (found === "[") open.labels = 1;
      open.text += found;
    }
  }
  if (open === message) return { text: message.text, rolls };
  throw unclosedRoll(source.slice(open.start));
}
