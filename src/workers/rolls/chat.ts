// What every card shares: its template, who posts it, who sees it, and which cards a character has answered.
import { type Derived, type Input, type Macro, macro, type SheetBuilder, type Text, word } from "../../engine/index.ts";
import type { Game } from "../../rules/game.ts";
import { attributeName } from "../../rules/names.ts";
import { labelOf } from "../../rules/outcome.ts";
import { labelled, signed } from "../phrases.ts";

// A list, since a typed answer such as "+2" or a blank would break the formula.
const MODIFIERS = macro.raw("0|1|2|3|4|5|6|-1|-2|-3|-4|-5|-6");
const MAX_KEY = 1_000_000_000;
const MAX_ANSWERS = 200;

export type CardFields = Record<string, Text | Macro | Macro[] | undefined | false>;

/** A card of our template. A field that is empty is left out. */
export function card(fields: CardFields): Macro {
  const given = Object.entries(fields).filter(([, value]) => value === 0 || (value && Object(value).length !== 0));
  return macro`&{template:orbwright}${given.map(([key, value]) => macro` {{${macro.raw(key)}=${value as Text}}}`)}`;
}

/** A number that tells one card from every other. */
export const nextKey = (last: number): number => (((last || 0) + Math.floor(Math.random() * MAX_KEY)) % MAX_KEY) + 1;
export const isKey = (key: unknown): key is number => Number.isInteger(key) && (key as number) > 0;

export const isAnswered = (answered: string, key: number): boolean => answered.split(" ").includes(`${key}`);
export const withAnswer = (answered: string, key: number): string =>
  [...answered.split(" "), key].filter(Boolean).slice(-MAX_ANSWERS).join(" ");

export type Chat = ReturnType<typeof declareChat>;

export function declareChat(s: SheetBuilder, game: Game, who: Input<string>) {
  const labels = (id: string) => (Number.isNaN(+id) ? labelOf("ui-option", id) : signed(+id));
  const steps = ["3", "2", "1", "0", "-1", "-2", "-3", "ask"];
  const modifier = s.choice("modifier", steps, { ...labelled("modifier"), labels, initial: "0" });
  const whisper = s.choice("whisper", ["never", "always", "ask"], { ...labelled("whisper"), labels });

  const [ask, all, gm] = ["ask-whisper", "ask-public", "ask-gm"].map((key) => word(key)) as [Text, Text, Text];
  const macros = s.derivedGroup(
    { modifier: "modifier_macro", whisper: "whisper_macro" },
    { modifier, whisper },
    (v) => ({
      modifier: v.modifier === "ask" ? macro`?{${word("ask-modifier")}|${MODIFIERS}}` : macro.raw(v.modifier),
      whisper: { never: macro``, always: macro`/w gm`, ask: macro`?{${ask}|${all},|${gm},/w gm}` }[v.whisper],
    }),
  );
  // Macros from outside the sheet see only what is stored.
  const name = s.derived("character_chat", { who }, (v) => macro`${v.who}`, { stored: true });

  return {
    who,
    modifier,
    macros,
    // An input, so that Undo lets a card be answered again.
    answered: s.text(attributeName("cards_answered", game), labelled("cards_answered")),
    /** The macro of a button that shows a title and a text, and needs no worker. */
    showing: <S extends string>(shown: { title: Derived<Macro, S> | Text; text: Derived<Macro, S> }) =>
      macro`${macros.whisper} &{template:orbwright} {{title=${shown.title}}} {{text=${shown.text}}} {{who=${name}}}` as Macro<S>,
  };
}
