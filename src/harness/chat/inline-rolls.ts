import { DoubledSignError } from "../../roll20/dice/parse.ts";
import { quote, RollError } from "../../roll20/dice/roll-error.ts";
import { deepestRoll, type InlineSpan, replaceRolls } from "../../roll20/macro/inline-rolls.ts";
import type { DiceCup, Roll } from "../dice/roll.ts";
import { slot, withoutTagMarks } from "./rich-text.ts";
import type { TrackerEntry } from "./types.ts";

export interface InlineRoll extends Roll {
  /** The rolls nested in this one, in the order that they were made. */
  inner: InlineRoll[];
  tracker: TrackerEntry["mode"] | undefined;
  /** Whether two like signs met, which makes the total 0. */
  likeSigns: boolean;
}

const trackerFlag = /&\{tracker(?::([+-]))?\}/gi;

/** Rolls an expression that may hold `&{tracker}`. `span` is missing after `/roll`. */
export function rollTracked(source: string, cup: DiceCup, span?: InlineSpan): InlineRoll {
  const [flag] = source.matchAll(trackerFlag);
  const tracker = flag && (flag[1] === "+" ? "add" : flag[1] === "-" ? "subtract" : "set");
  const expression = withoutTagMarks(source).replace(trackerFlag, " ").trim();
  try {
    return { ...cup(expression, true, span?.field), inner: [], tracker, likeSigns: false };
  } catch (error) {
    if (!(span && error instanceof DoubledSignError)) throw error;
    return { expression, total: 0, ignored: "", terms: [], inner: [], tracker, likeSigns: true };
  }
}

export const unclosedRoll = (text: string): RollError =>
  new RollError("syntax", `The roll ${quote(text)} has no closing "]]".`);

/** Makes each `[[roll]]`. In the text that comes back, slot N stands for `rolls[N]`. */
export function rollInline(source: string, cup: DiceCup): { text: string; rolls: InlineRoll[] } {
  const rolls: InlineRoll[] = [];
  const nested: { offset: number; roll: InlineRoll }[] = [];
  const { text, unclosed } = replaceRolls(source, (span) => {
    const roll = rollTracked(span.expression, cup, span);
    const own = nested.splice(nested.findLastIndex(({ offset }) => offset < span.offset) + 1);
    roll.inner = own.flatMap((inner) => [...inner.roll.inner, inner.roll]);
    if (!span.isNested) return slot(rolls.push(roll) - 1);
    nested.push({ offset: span.offset, roll });
    return String(roll.total);
  });
  if (unclosed?.isTooDeep) throw new RollError("limit", `${quote(source)} nests over ${deepestRoll} rolls.`);
  if (unclosed) throw unclosedRoll(source.slice(unclosed.offset));
  return { text, rolls };
}
