// The character as it rolls: what every check reads, and where the last one is kept.
import { type NumberInput, type Result, type SheetBuilder, type Text, type Values, word } from "../../engine/index.ts";
import type { Game } from "../../rules/game.ts";
import { rankLabel } from "../../rules/ladder.ts";
import { attributeName } from "../../rules/names.ts";
import type { Abilities } from "../abilities.ts";
import type { Health } from "../character.ts";
import { nextKey, withKey } from "../chat/cards.ts";
import type { Chat } from "../chat/chat.ts";
import { type FoeFields, forEachNumber } from "../foes.ts";
import type { Loadout } from "../gear/loadout.ts";
import { labelled } from "../phrases.ts";
import { STANDING } from "./attacks.ts";
import { type Hit, type NewCheck, type PendingCheck, readCheck, totalOf } from "./check.ts";

const MAX_ANSWERED = 50;

/** The buttons on a check's card share a guard, since the next card slides any of them under a double click. */
export const CARD_GUARD = "check";

interface Foundations {
  abilities: Abilities;
  loadout: Loadout;
  health: Health;
  foe: FoeFields;
  chat: Chat;
}

function declareLastRoll(s: SheetBuilder, game: Game) {
  const lastRoll = s.text(attributeName("last_roll", game), { state: true });
  const record = s.text("last_roll_record", { state: true });
  s.derivedGroup({ state: "last_roll_state", text: "last_roll_text" }, { record }, (v) => {
    const check = readCheck(v.record);
    if (!check || check.isFixed) return { state: "", text: "" };
    const vars = { title: check.title, total: totalOf(check), rank: rankLabel(totalOf(check), game) };
    return {
      state: check.trait ? "invoked" : "open",
      text: word(check.initiative ? "last-initiative" : "last-roll", vars),
    };
  });
  return { lastRoll, record };
}

/** Reads a number as a `Figure`. */
export const figureOf = <S extends string>(s: SheetBuilder, field: NumberInput<S>) => ({
  amount: field,
  valid: field.valid,
  rule: s.said(field.rule),
});

export type Roller = ReturnType<typeof declareRoller>;

export function declareRoller(s: SheetBuilder, game: Game, { abilities, loadout, health, foe, chat }: Foundations) {
  const { traits, extras } = abilities;
  const skills = abilities.skills.map(({ rank, bonus, source }) => ({ rank: figureOf(s, rank), bonus, source }));
  const numbers = forEachNumber((key) => figureOf(s, foe.numbers[key]));
  /** The build refuses a game that names a skill which it lacks. */
  const skill = (id: string) => skills[game.skills.indexOf(id)] as (typeof skills)[number];
  const reads = {
    who: chat.who,
    role: foe.role,
    modifier: chat.modifier,
    macros: chat.macros,
    traits: traits.section.all({ name: traits.name }),
    extras: extras.section.all({ name: extras.name, used: extras.used }),
  };
  return {
    traits,
    extras,
    skills,
    skill,
    foe: numbers,
    health: health.current,
    reads,
    changes: { ...declareLastRoll(s, game), standing: s.text(STANDING, { state: true }) },
    defending: { ...reads, skill: skill(game.defendSkill), guard: loadout.stat("guard").bonus, foe: numbers },
    /** An input, so that Undo lets a card be pressed again. */
    answered: s.text("attacks_answered", labelled("attacks_answered")),
    /** When the last chapter ended, by the clock of whoever ended it. */
    chapterEnded: s.text("ow-chapter-ended", { state: true }),
  };
}

export type RollerValues = Values<Roller["reads"]> & Values<Roller["changes"]>;

/** What an action changes and says beside its check. `notice` is given the total. */
interface Also<More> {
  changes: More;
  step?: Text;
  notice?(total: number): Text;
}

export interface Refused {
  reason: Text;
}

/** Rolls what a check lacks, posts its card, keeps it as the last roll, and takes any harm off health. */
export type Post = <More extends object>(
  v: RollerValues,
  check: PendingCheck | Refused,
  press: { characterId: string; isWhispered?: boolean },
  also?: Also<More>,
) => Result<Values<Roller["changes"]> & { health?: number | undefined } & Partial<More>>;

/** Readies a new check for `Post`. */
export function begin(v: RollerValues, { restsOn, ...check }: NewCheck): PendingCheck | Refused {
  const bad = restsOn.find(({ valid }) => valid === undefined);
  if (bad) return { reason: bad.rule };
  const modifier = check.isFixed ? 0 : v.modifier === "ask" ? undefined : Number(v.modifier);
  return { ...check, key: nextKey(readCheck(v.record)?.key ?? 0), revision: 0, modifier };
}

/** Every defence that counts marks its attack as answered, a changed one too: Undo may have taken the mark off. */
export const withAnswer = (answered: string, hit: Hit | undefined): string =>
  hit?.key ? withKey(answered, hit.key, MAX_ANSWERED) : answered;
