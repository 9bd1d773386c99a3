// Makes a check, posts its card, and lets a trait or an extra change it afterwards.
import {
  accept,
  type Macro,
  macro,
  type Result,
  refuse,
  rollThen,
  type SheetBuilder,
  type Values,
  word,
} from "../../engine/index.ts";
import { healthAfter } from "../../rules/fights.ts";
import type { Game } from "../../rules/game.ts";
import { rankLabel } from "../../rules/ladder.ts";
import { attributeName } from "../../rules/names.ts";
import { type Abilities, type Health, MAX_HEALTH } from "../character.ts";
import type { FoeFields } from "../foes.ts";
import { labelled, rowName } from "../phrases.ts";
import { type Chat, card, nextKey } from "./chat.ts";
import {
  blowOf,
  bonusOf,
  type Check,
  diceText,
  fieldsOf,
  harmText,
  type MadeCheck,
  readCheck,
  totalOf,
} from "./check.ts";

const MAX_CHANGED = 10;

interface Foundations {
  abilities: Abilities;
  health: Health;
  foe: FoeFields;
  chat: Chat;
}

interface Press {
  characterId: string;
}

export type Checks = ReturnType<typeof declareChecks>;

export function declareChecks(
  s: SheetBuilder,
  game: Game,
  { abilities: { traits, extras }, health, foe, chat }: Foundations,
) {
  const lastRoll = s.text(attributeName("last_roll", game), { state: true });
  const record = s.text("last_roll_record", { state: true });
  // The newest revision of each check that was changed, as "key.revision". A defender looks here.
  const changed = s.text("rolls_changed", { state: true });
  // The key of the last defence and the health that it cost, as "key.harm". Undo takes it back with the health.
  const lastHarm = s.text(attributeName("last_harm", game), labelled("last_harm"));
  s.derivedGroup({ state: "last_roll_state", text: "last_roll_text" }, { record }, (v) => {
    const check = readCheck(v.record);
    if (!check || check.isFixed) return { state: "", text: "" };
    const vars = { title: check.title, total: totalOf(check), rank: rankLabel(totalOf(check), game) };
    return {
      state: check.trait ? "invoked" : "open",
      text: word(check.isInitiative ? "last-initiative" : "last-roll", vars),
    };
  });

  const reads = {
    who: chat.who,
    role: foe.role,
    modifier: chat.modifier,
    macros: chat.macros,
    traits: traits.section.all({ name: traits.name }),
    extras: extras.section.all({ name: extras.name, used: extras.used }),
  };
  const changes = { lastRoll, record };
  const harming = { ...changes, lastHarm, health: health.current.valid };
  type Seen = Values<typeof reads & typeof changes> & Partial<Values<typeof harming>>;
  type Made = Partial<Values<typeof changes> & { lastHarm: string; health: number }>;

  /** Set once the action that a Defend button calls is declared. */
  const defence = { payload: (_check: MadeCheck, _who: string, _press: Press): Macro => macro`` };

  function buttonsFor(v: Seen, check: Omit<MadeCheck, "dice" | "faces" | "modifier">, { characterId }: Press) {
    const button = (action: typeof invoke, section: string) => (row: { id: string; name: string }) =>
      macro`${action.button(rowName(section, row.name), [check.key, check.revision, row.id], characterId)} `;
    return {
      invoke: !check.isFixed && !check.trait && v.traits.map(button(invoke, "traits")),
      rerolls: !check.isFixed && v.extras.filter(({ used }) => !used).map(button(reroll, "extras")),
    };
  }

  /** What a finished check changes and says. `restored` is the health that its last revision cost. */
  function settle<More>(v: Seen, check: MadeCheck, press: Press, more: More, restored = 0) {
    const values: Made & More = { ...more, lastRoll: `${totalOf(check)}`, record: JSON.stringify(check) };
    const computed = { roll: diceText(check), ...(check.attack && { damage: defence.payload(check, v.who, press) }) };
    const blow = blowOf(check);
    if (!blow) return { values, report: { computed } };

    const before = Math.min(MAX_HEALTH, (v.health as number) + restored);
    const left = healthAfter(before, blow.harm);
    const notice = harmText(blow, left);
    Object.assign(values, { health: left, lastHarm: `${check.key}.${before - left}` });
    return { values, report: { notice, step: word("step-hit"), computed: { ...computed, harm: notice } } };
  }

  /** Rolls a new check. `more` is whatever else the action changes, and `ending` goes inside the roll. */
  function make<C>(
    v: Seen,
    given: Check,
    press: Press,
    { more = {}, ending }: { more?: C | object; ending?: Macro } = {},
  ) {
    if (given.hit && v.health === undefined) return refuse(health.current.rule);
    const check = { ...given, key: nextKey(readCheck(v.record)?.key ?? 0), revision: 0, extras: [] };
    const modifier = check.isFixed ? 0 : v.modifier === "ask" ? v.macros.modifier : Number(v.modifier);
    const fields = fieldsOf(check, { dice: macro.raw(game.dice), modifier, ending });
    const posted = card({ ...fields, ...buttonsFor(v, check, press), who: v.who });
    return rollThen<C>(macro`${v.macros.whisper} ${posted}`, ({ roll, key, modifier: asked }) => {
      // The key is read back, since this function has run again and drawn another.
      const made = {
        ...check,
        key: key?.result ?? 0,
        modifier: typeof modifier === "number" ? modifier : (asked?.result ?? 0),
      };
      const dice = (roll?.result ?? 0) - bonusOf(made) - made.modifier;
      const { values, report } = settle(v, { ...made, dice, faces: roll?.dice ?? [] }, press, more);
      return accept(values as C, report);
    });
  }

  const amending = { ...harming, changed, used: extras.section.all({ used: extras.used }) };
  type Amending = Values<typeof reads & typeof amending>;

  /** Posts the last check again, with a trait's +1 or with new dice. `seen` is the revision on the card pressed. */
  function amend(v: Amending, how: "invoke" | "reroll", rowId: unknown, press: Press, seen?: unknown[]): Result<Made> {
    const last = readCheck(v.record);
    if (seen && (seen[0] !== last?.key || seen[1] !== last?.revision)) return refuse(word("card-outdated"));
    if (!last || last.isFixed) return refuse(word("no-roll-yet"));
    const isReroll = how === "reroll";
    const row = (isReroll ? v.extras : v.traits).find(({ id }) => id === rowId);
    if (!row) return refuse(word("card-outdated"));
    const name = rowName(isReroll ? "extras" : "traits", row.name);
    if ("used" in row ? row.used : last.trait) return refuse(word(isReroll ? "extra-used" : "trait-used", { name }));
    const [harmKey, restored] = v.lastHarm.split(".").map(Number);
    if (last.hit && harmKey !== last.key) return refuse(word("hit-undone"));
    if (last.hit && v.health === undefined) return refuse(health.current.rule);

    const check = {
      ...last,
      revision: last.revision + 1,
      ...(isReroll ? { extras: [...last.extras, name] } : { trait: name }),
    };
    const dice = isReroll ? macro.raw(game.dice) : macro`${check.dice}`;
    const left = { ...v, extras: v.extras.filter((each) => each !== row) };
    const posted = card({
      ...fieldsOf(check, { dice, modifier: check.modifier }),
      ...buttonsFor(left, check, press),
      who: v.who,
    });
    const others = v.changed.split(" ").filter((mark) => mark && !mark.startsWith(`${check.key}.`));
    const more = {
      changed: [...others, `${check.key}.${check.revision}`].slice(-MAX_CHANGED).join(" "),
      used: v.used.map(({ id, used }) => ({ id, used: used || (isReroll && id === row.id) })),
    };
    return rollThen(macro`${v.macros.whisper} ${posted}`, ({ roll }) => {
      const rolled = isReroll && {
        dice: (roll?.result ?? 0) - bonusOf(check) - check.modifier,
        faces: roll?.dice ?? [],
      };
      const made = { ...check, ...rolled };
      const { values, report } = settle(v, made, press, more, restored || 0);
      const vars = { name, total: totalOf(made) };
      return accept(values, { notice: word(`${how}-done`, vars), ...report, step: word(`step-${how}`, { name }) });
    });
  }

  const access = { reads, changes: amending };
  const onCard = (how: "invoke" | "reroll") =>
    s.cardAction(`card-${how}`, access, (v, press) => amend(v, how, press.payload[2], press, [...press.payload]));
  const [invoke, reroll] = [onCard("invoke"), onCard("reroll")];
  traits.section.action("invoke", { ...access, reads: { ...reads, id: traits.section.id } }, (v, press) =>
    amend(v, "invoke", v.id, press),
  );
  extras.section.action("reroll", { ...access, reads: { ...reads, id: extras.section.id } }, (v, press) =>
    amend(v, "reroll", v.id, press),
  );

  return { lastRoll, changed, reads, changes, harming, make, defence };
}
