// What every card shares: who posts it, who sees it, and the modifier of a roll.
import {
  type Derived,
  type Input,
  type Macro,
  macro,
  type Section,
  type SheetBuilder,
  type Text,
  word,
} from "../../engine/index.ts";
import { labelOf } from "../../rules/outcome.ts";
import { labelled, signed } from "../phrases.ts";

// A list, since a typed answer such as "+2" or a blank would break the formula.
const ASK_MODIFIER = macro`?{${word("ask-modifier")}|0|1|2|3|4|5|6|-1|-2|-3|-4|-5|-6}`;

export const TO_GM = macro`/w gm`;

/** A worker never sees a `/w gm` that stands before a call, so each roll has a twin that whispers, for macros. */
export const forGm = (roll: string): string => `${roll}-gm`;

const WHISPERS = {
  never: macro``,
  always: TO_GM,
  ask: macro`?{${word("ask-whisper")}|${word("ask-public")},|${word("ask-gm")},/w gm}`,
};

interface Shown<S extends string> {
  title: Derived<Macro, S> | Text;
  text: Derived<Macro, S>;
}

export type Chat = ReturnType<typeof declareChat>;

export function declareChat(s: SheetBuilder, who: Input<string>) {
  const labels = (id: string) => (Number.isNaN(+id) ? labelOf("ui-option", id) : signed(+id));
  const steps = ["3", "2", "1", "0", "-1", "-2", "-3", "ask"];
  const modifier = s.choice("modifier", steps, { ...labelled("modifier"), labels, initial: "0" });
  const whisper = s.choice("whisper", ["never", "always", "ask"], { ...labelled("whisper"), labels });

  const names = { modifier: "modifier_macro", whisper: "whisper_macro" };
  const macros = s.derivedGroup(names, { modifier, whisper }, (v) => ({
    modifier: v.modifier === "ask" ? ASK_MODIFIER : macro.raw(v.modifier),
    whisper: WHISPERS[v.whisper],
  }));
  // Macros from outside the sheet see only what is stored.
  const name = s.derived("character_chat", { who }, (v) => macro`${v.who}`, { stored: true });

  /** Declares a button that shows a title and a text, and needs no worker. */
  function show<S extends string>(scope: Pick<Section<S>, "roll">, roll: string, { title, text }: Shown<S>): void {
    const card = macro`&{template:orbwright} {{title=${title}}} {{text=${text}}} {{who=${name}}}`;
    scope.roll(roll, macro`${macros.whisper} ${card}`);
    scope.roll(forGm(roll), macro`${TO_GM} ${card}`);
  }

  return { who, modifier, macros, show };
}
