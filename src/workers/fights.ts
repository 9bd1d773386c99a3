// Answering an attack, from its card or from the sheet, and turning a character into a foe.
import { accept, macro, refuse, rollThen, type SheetBuilder, word } from "../engine/index.ts";
import type { Game } from "../rules/game.ts";
import { attributeName, buttonName } from "../rules/names.ts";
import { labelOf } from "../rules/outcome.ts";
import type { Health } from "./character.ts";
import type { FoeFields } from "./foes.ts";
import { type Chat, isAnswered, isKey, withAnswer } from "./rolls/chat.ts";
import { totalOf } from "./rolls/check.ts";
import type { Checks } from "./rolls/checks.ts";
import type { Rolls } from "./rolls/rolls.ts";

const ATTACK = { min: -99, max: 999 };
const DAMAGE = { min: 0, max: 999 };
const MAX_NAME = 60;

const isIn = (value: unknown, { min, max }: typeof ATTACK): value is number =>
  Number.isInteger(value) && (value as number) >= min && (value as number) <= max;

interface Foundations {
  checks: Checks;
  rolls: Rolls;
  health: Health;
  foe: FoeFields;
  chat: Chat;
}

/** A worker can write only to its own character, so the defender presses the button on the attacker's card. */
function declareDefend(s: SheetBuilder, { checks, rolls, chat }: Foundations): void {
  const access = { reads: rolls.defending, changes: { ...checks.harming, answered: chat.answered } };
  const defend = s.cardAction("card-defend", access, (v, press) => {
    const [key, revision, total, damage, attacker, from] = press.payload;
    const isSound = isKey(key) && isIn(revision, DAMAGE) && isIn(total, ATTACK) && isIn(damage, DAMAGE);
    if (!isSound || typeof from !== "string" || !/^[\w-]*$/.test(`${attacker}`)) return refuse(word("card-damaged"));
    if (isAnswered(v.answered, key)) return refuse(word("defended-already"));

    const check = { ...rolls.defenceOf(v), hit: { total, damage, from } };
    const answer = () => checks.make(v, check, press, { more: { answered: withAnswer(v.answered, key) } });
    if (!attacker) return answer();
    // Only chat can read another character. The text comes back as a roll's label, in a message that nobody sees.
    const call = macro.raw(`@{${attacker}|${checks.changed.name}}`);
    return rollThen(macro`! &{noerror} {{changed=[[0[changed ${call}] ]]}}`, ({ changed }) => {
      const newest = new RegExp(`\\b${key}\\.(\\d+)`).exec(changed?.expression ?? "")?.[1];
      return Number(newest) > revision ? refuse(word("card-outdated")) : answer();
    });
  });

  checks.defence.payload = (check, who, { characterId }) => {
    const attacker = check.isFixed ? "" : characterId;
    return defend.payload([
      check.key,
      check.revision,
      totalOf(check),
      check.attack?.damage ?? 0,
      attacker,
      who.slice(0, MAX_NAME),
    ]);
  };
}

export function declareFights(s: SheetBuilder, game: Game, on: Foundations) {
  const { checks, rolls, health, foe } = on;
  declareDefend(s, on);

  const scratch = (name: string, range: typeof ATTACK) =>
    s.whole(attributeName(name, game), { ...range, initial: "", state: true, label: word(`field-${name}`) });
  const hit = { attack: scratch("hit_attack", ATTACK), damage: scratch("hit_damage", DAMAGE) };
  const reads = { ...rolls.defending, typed: hit.attack.typed, total: hit.attack.valid, damage: hit.damage.valid };
  const takeHit = buttonName("take_hit", game);
  s.action(takeHit, { reads, changes: checks.harming }, (v, press) => {
    if (v.total === undefined || !v.typed.trim()) return refuse(hit.attack.rule);
    if (v.damage === undefined) return refuse(hit.damage.rule);
    return checks.make(v, { ...rolls.defenceOf(v), hit: { total: v.total, damage: v.damage, from: "" } }, press);
  });

  const numbers = Object.fromEntries(Object.entries(foe.numbers).map(([key, field]) => [key, field.typed]));
  const foes = game.foes.map(({ id, ...given }) => {
    const [name, label] = [buttonName(`foe_${id}`, game), labelOf("foe", id)];
    const typed = Object.fromEntries(Object.entries(given).map(([key, value]) => [key, `${value}`]));
    s.action(name, { changes: { role: foe.role, numbers, health: health.current.typed } }, () =>
      accept(
        { role: "foe", numbers: typed, health: `${given.health}` },
        { notice: word("became-foe", { foe: label }), step: word("step-foe", { foe: label }) },
      ),
    );
    return { name, label };
  });

  const buttons = { takeHit, strike: buttonName("strike", game), menu: buttonName("menu", game) };
  return {
    hit,
    foes,
    buttons: { ...buttons, foeAttack: buttonName("foe_attack", game), addOrb: buttonName("add_orb", game) },
  };
}
