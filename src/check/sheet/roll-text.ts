// Reads the text of a roll without rolling it, in the order that Roll20 does: calls, queries, inline rolls, fields.
import type { Control, Field } from "../../roll20/markup/index.ts";
import type { Names } from "./names.ts";

/** A call of the character's own attribute. */
export const reference = /@\{([^|{}]+(?:\|max)?)\}/gi;

/** Covers text with as many underscores, so that every offset stays. */
export const masked = (text: string): string => "_".repeat(text.length);

export const withoutCalls = (text: string): string =>
  [/@\{[^{}]*\}/g, /[%^&]\{[^{}]*\}/g, /\?\{[^{}]*\}/g].reduce((rest, call) => rest.replace(call, masked), text);

const label = /(?<!\[)\[[^[\]]*\]/g;
const innermostRoll = /\[\[([^[\]]*)\]\]/g;
const deepestRoll = 20;

/** The inline rolls of a text that has no calls, innermost first, and the text with them covered. */
export function inlineRollsIn(text: string): { rolls: { expression: string; offset: number }[]; rest: string } {
  const rolls: { expression: string; offset: number }[] = [];
  let rest = text;
  for (let depth = 0, before = ""; before !== rest && depth < deepestRoll; depth++) {
    before = rest;
    rest = rest.replace(label, masked).replace(innermostRoll, (whole, expression: string, offset: number) => {
      rolls.push({ expression, offset: offset + 2 });
      return masked(whole);
    });
  }
  return { rolls, rest };
}

export interface RollField {
  key: string;
  value: string;
  offset: number;
}

/** A roll's `{{key=value}}` fields, as written. */
export function fieldsIn(text: string): RollField[] {
  const { rest } = inlineRollsIn(withoutCalls(text));
  return Array.from(rest.matchAll(/\{\{([^={}]+)=((?:(?!\{\{).)*?)\}\}/gs), (hit) => {
    const [, { length } = "", value = ""] = hit;
    const start = hit.index + 2;
    const valueStart = start + length + 1;
    const key = text.slice(start, start + length).trim();
    return { key, value: text.slice(valueStart, valueStart + value.length), offset: hit.index };
  });
}

export const templateIn = (text: string): string | undefined => /&\{template:([^{}]+)\}/.exec(text)?.[1]?.trim();

/** Every value that the HTML gives a field. */
export const valuesOf = ({ controls }: Field): string[] =>
  controls.flatMap(({ value, options }: Control) => (value ? [value, ...options] : options));

/** Real rolls call far fewer, and following a chain to its end from each of its links would take quadratic time. */
const mostFields = 200;

/** The fields that a text calls, itself or through any value that they may hold; or only through formulas. */
export function fieldsBehind(
  text: string,
  section: string | undefined,
  names: Names,
  onlyFormulas = false,
): Set<Field> {
  const found = new Set<Field>();
  const texts = [text];
  for (const next of texts) {
    for (const [, name = ""] of next.matchAll(reference)) {
      const field = names.referredTo(name, section);
      if (!field || found.has(field) || found.size >= mostFields) continue;
      found.add(field);
      if (onlyFormulas && !field.controls.every(({ autoCalc }) => autoCalc)) continue;
      texts.push(...valuesOf(field).filter((value) => value.includes("@{")));
    }
  }
  return found;
}
