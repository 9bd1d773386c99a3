// The character as it rolls: what every check reads, and where the last one is kept.
import { type Result, type SheetBuilder, type Text, type Values, word } from "../../engine/index.ts";
import type { Game } from "../../rules/game.ts";
import { rankLabel } from "../../rules/ladder.ts";
import { attributeName } from "../../rules/names.ts";
import type { Abilities } from "../abilities.ts";
import type { Health } from "../character.ts";
import { nextKey } from "../chat/cards.ts";
import type { Chat } from "../chat/chat.ts";
import type { FoeFields } from "../foes.ts";
import type { Loadout } from "../gear/loadout.ts";
import { type Check, type PendingCheck, readCheck, totalOf } from "./check.ts";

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

export type Roller = ReturnType<typeof declareRoller>;

export function declareRoller(s: SheetBuilder, game: Game, { abilities, loadout, health, foe, chat }: Foundations) {
  const { traits, extras } = abilities;
  const skills = abilities.skills.map(({ rank, bonus, source }) => ({ rank, bonus, source }));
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
    health: health.current,
    reads,
    changes: declareLastRoll(s, game),
    defending: { ...reads, skill: skill(game.defendSkill), guard: loadout.stat("guard").bonus, foe: foe.numbers },
    /** The newest revision of the checks that were changed, as "key.revision". A defender looks here. */
    changed: s.text("rolls_changed", { state: true }),
  };
}

export type RollerValues = Values<Roller["reads"]> & Values<Roller["changes"]>;

/** What an action changes and says beside its check. `notice` is given the total. */
interface Also<More> {
  changes: More;
  step?: Text;
  notice?(total: number): Text;
}

/** Rolls what a check lacks, posts its card, keeps it as the last roll, and takes any harm off health. */
export type Post = <More extends object>(
  v: RollerValues,
  check: PendingCheck,
  press: { characterId: string },
  also?: Also<More>,
) => Result<Values<Roller["changes"]> & { health?: number | undefined } & Partial<More>>;

/** Readies a new check for `Post`. */
export function begin(v: RollerValues, check: Check): PendingCheck {
  const modifier = check.isFixed ? 0 : v.modifier === "ask" ? undefined : Number(v.modifier);
  return { ...check, key: nextKey(readCheck(v.record)?.key ?? 0), revision: 0, modifier };
}
