// Slips of punctuation in a roll. Roll20 mostly says nothing about them, and drops or prints the text around them.

import { fieldsIn, inlineRollsIn, withoutCalls } from "../../roll20/macro/outline.ts";
import { quoted } from "../common/text.ts";
import type { Names } from "./names.ts";

export interface RollSlip {
  /** What is wrong and what comes of it, the same for every slip of a kind. */
  problem: string;
  offset: number;
  /** The part of the roll in which an attribute that holds a piece of it could make it right. Missing if none could. */
  scope?: string;
}

const patterns: [RegExp, string][] = [
  [/@\{[^{}|]*(?:\]\]|\[\[|@\{|\{\{|$)/, "leaves an attribute's name open, so the roll fails. Close it with }"],
  [/@\{[^{}|]+\|-?\d+\}/, 'calls an attribute where a query is meant, so the roll fails. Start it with "?"'],
  [
    /(?<!&)\{template:|&\{template\s*[=;]|&template:/,
    "is no call of a template, so no card shows. Write &{template:NAME}",
  ],
  [
    /\?\{(?:[^{}]|@\{[^{}]*\})*\?\{[^{}&]*\|/,
    "has a query inside a query, so the menu breaks. In the inner one, write | as &amp;#124; and } as &amp;#125;",
  ],
  [
    /\?\{([^{}|]+)\|(-?\d+)\}.*\?\{\1\|(?!\2\})-?\d+\}/s,
    "asks two questions in the same words, so one answer serves both. Reword one",
  ],
  [/&\{template:[^{}]*\}\s*\/w(?= )/, "whispers after its template, so everyone sees the roll. Put /w first"],
  [
    /(?<=^[^/@%?]*&\{template:.*(?:\]\]|\}\})\s*)&\{tracker\}\s*(?:\{\{|\}\}|$)|(?<![&{;])\{tracker\}/s,
    "has no &{tracker} in its dice, so nothing reaches the turn order. Write it so, inside the [[ ]]",
  ],
];

function patternSlip(text: string, names: Names): RollSlip | undefined {
  for (const [pattern, problem] of patterns) {
    const offset = text.search(pattern);
    if (offset >= 0) return { offset, problem };
  }
  const almostCalls = /(?<=[-+*/=( ])\{@?([\w-]+)\}|@[([]([\w-]+)[)\]}]|(?<=[-+*/=([ ])@([\w-]+)\}/g;
  for (const { 1: bare, 2: bracketed, 3: unopened, index: offset } of text.matchAll(almostCalls)) {
    const problem = "is no call of the attribute, so its value is left out. Write @{name}";
    const name = bare ?? bracketed ?? unopened ?? "";
    if (!/^\d+$/.test(name) && names.declares(name.toLowerCase())) return { offset, problem };
  }
  return undefined;
}

/** The first round or curly bracket that has no partner. A spare one at the very end does no harm. */
function unmatchedBracket(expression: string): number | undefined {
  const open: number[] = [];
  for (const { 0: sign, index } of expression.matchAll(/[(){}]/g)) {
    if ("({".includes(sign)) open.push(index);
    else if (expression[open.pop() ?? -1] !== (sign === ")" ? "(" : "{")) {
      return open.length === 0 && /^[\s)}]*$/.test(expression.slice(index)) ? undefined : index;
    }
  }
  return open[0];
}

function fieldSlip(text: string, rest: string): RollSlip | undefined {
  const outside = rest.replace(/\{\{(?:(?!\{\{).)*?\}\}/gs, (field) => `${" ".repeat(field.length - 1)}\0`);
  const stray = outside.indexOf("\0}");
  if (stray >= 0)
    return { offset: stray, problem: "closes a field with a third brace, so the card shows it. Remove one" };
  const unclosed = outside.search(/\{\{[^={}]+=/);
  if (unclosed >= 0) {
    return { offset: unclosed, problem: "leaves a field open, so the card loses or garbles it. Close it with }}" };
  }
  const unopened = outside.search(/(?<![\w-])[\w-]+ *=[^{}\0=]*\}\}/);
  if (unopened >= 0) return { offset: unopened, problem: "is no field, so the card goes without it. Open it with {{" };
  const values = new Map<string, string>();
  for (const { key, value, offset } of fieldsIn(text)) {
    const problem = "gives a key a second value, so the card shows only one of them. Rename or remove one";
    if ((values.get(key) || value).trim() !== value.trim()) return { offset, problem };
    values.set(key, value);
  }
  return undefined;
}

function nestingSlip(text: string): RollSlip | undefined {
  const bare = withoutCalls(text);
  // A query that holds braces builds the roll from its answers.
  if (bare.includes("?{") || /\?\{[^}]*&(?:#|amp)/.test(text)) return undefined;
  const { rolls, rest } = inlineRollsIn(bare);
  const loose = rest.search(/\[\[|\]\]/);
  if (loose >= 0 && !/\[\[\[[^[\]]*\](?!\])/.test(bare)) {
    return { offset: loose, problem: "has [[ and ]] that do not pair up, so dice show as text. Mend the brackets" };
  }
  for (const { expression, offset } of rolls) {
    const at = unmatchedBracket(expression);
    const problem = "has a bracket with no partner, so the roll fails or leaves out the rest. Mend the brackets";
    if (at !== undefined)
      return { offset: offset + at, problem, scope: text.slice(offset, offset + expression.length) };
  }
  return loose < 0 && text.includes("{{") ? fieldSlip(text, rest) : undefined;
}

export function slipInRoll(text: string, names: Names): RollSlip | undefined {
  const certain = patternSlip(text, names);
  const nesting = certain ? undefined : nestingSlip(text);
  return certain ?? (nesting && { scope: text, ...nesting });
}

export const describeSlip = (text: string, { offset, problem }: RollSlip): string =>
  `The roll at ${quoted(text.slice(Math.max(0, offset - 20), offset + 30).trim())} ${problem}.`;
