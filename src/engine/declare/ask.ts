// Questions that Roll20 asks before it rolls.
import {
  asAnswer,
  asOperand,
  type Insert,
  isInRoll,
  Macro,
  type MacroWriter,
  macro,
  Piece,
  type ScopeOf,
  withoutCommas,
  writeMacro,
} from "./macro.ts";
import type { Text } from "./text.ts";

/** A prompt or a label is shown as it stands, and an answer loses one layer of entities. */
function writePart(part: Insert, writer: MacroWriter, answers: 0 | 1, before = ""): string {
  const inside: MacroWriter = {
    text: (text) => withoutCommas(writer.text(text)),
    field: (mention) => writer.field({ ...mention, answers: (mention.answers ?? 0) + answers }),
  };
  const code = writeMacro(macro`${part}`, inside, before);
  return answers ? asAnswer(code) : code;
}

/** A question with a list to pick from. A value may be a number, text, a field or a macro, such as another question. */
export function ask<O extends readonly [label: Text, value: Insert]>(
  prompt: Text,
  options: readonly O[],
): Macro<ScopeOf<O[1]>>;
/** A question with a box to type in. */
export function ask<V extends Insert = never>(prompt: Text, options?: { initial?: V }): Macro<ScopeOf<V>>;
export function ask(prompt: Text, options: { initial?: Insert } | readonly (readonly [Text, Insert])[] = {}): Macro {
  const list = Array.isArray(options) ? (options as [Text, Insert][]) : undefined;
  if (list?.length === 0) throw new Error("A question needs at least one option.");

  function write(writer: MacroWriter, before: string, after: string): string {
    const answer = (value: Insert) => writePart(value, writer, 1, isInRoll(before) ? "[[" : "");
    // Roll20 takes a single option for the default of a box to type in.
    const choices = (list?.length === 1 ? [...list, ...list] : list)?.map(
      ([label, value]) => `${writePart(label, writer, 0)},${answer(value)}`,
    );
    const { initial = isInRoll(before) ? 0 : "" } = options as { initial?: Insert };
    const query = `?{${[writePart(prompt, writer, 0), ...(choices ?? [answer(initial)])].join("|")}}`;
    // An answer may be a sum, too.
    return isInRoll(before) && /^\s*[*/%]/.test(after) ? `(${query})` : asOperand(query, before, after);
  }
  return new Macro([""], [new Piece(write)]);
}
