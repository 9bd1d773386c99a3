// Reads a roll as it is written, before its calls are filled in. Whatever is covered keeps its length, so offsets hold.
import { type RollField, readFields, readTemplate } from "./fields.ts";
import { type InlineSpan, replaceRolls } from "./inline-rolls.ts";

/** A call of the character's own attribute. */
export const reference = /@\{([^|{}]+(?:\|max)?)\}/gi;

const masked = (text: string): string => "_".repeat(text.length);

export const withoutCalls = (text: string): string =>
  [/@\{[^{}]*\}/g, /[%^&]\{[^{}]*\}/g, /\?\{[^{}]*\}/g].reduce((rest, call) => rest.replace(call, masked), text);

const withoutLabels = (text: string): string => text.replace(/\$\[\[[^[\]]*\]\]|(?<!\[)\[[^[\]]*\]/g, masked);

/** The inline rolls of a text that has no calls, innermost first, and the text with them covered. So are labels. */
export function inlineRollsIn(text: string): { rolls: InlineSpan[]; rest: string } {
  const rolls: InlineSpan[] = [];
  const covered = replaceRolls(text, (span) => {
    rolls.push({ ...span, expression: withoutLabels(span.expression) });
    return masked(`[[${span.expression}]]`);
  });
  return { rolls, rest: withoutLabels(covered.text) };
}

export const fieldsIn = (text: string): RollField[] => readFields(text, inlineRollsIn(withoutCalls(text)).rest);

export const templateIn = (text: string): string | undefined => {
  const { template } = readTemplate(text);
  // A name that a call supplies is not known yet.
  return template?.includes("{") ? undefined : template || undefined;
};
