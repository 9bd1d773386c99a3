// Answering an attack: with the Defend button on its card, or with Take a hit on the sheet.
import { type CardAction, macro, refuse, rollThen, type SheetBuilder, type Values, word } from "../../engine/index.ts";
import type { Game } from "../../rules/game.ts";
import { attributeName, buttonName } from "../../rules/names.ts";
import { hasKey, isWithin, KEYS, withKey } from "../chat/cards.ts";
import { labelled } from "../phrases.ts";
import { type Check, fixedCheck, type MadeCheck, skillParts, totalOf } from "./check.ts";
import { begin, type Post, type Roller } from "./roller.ts";

const TOTALS = { min: -99, max: 999 };
const COUNTS = { min: 0, max: 999 };
const MAX_NAME = 60;
const MAX_ANSWERED = 50;

export function defenceOf(v: Values<Roller["defending"]>, game: Game): Check {
  const title = word("ui-defend");
  if (v.role === "foe") return { ...fixedCheck(title, v.foe.defence), guard: v.foe.guard };
  return { title, parts: skillParts(game.defendSkill, v.skill), guard: v.guard };
}

/** A fixed attack cannot be changed, so it names no attacker to ask. */
export function attackPayload(check: MadeCheck, who: string, characterId: string): (string | number)[] {
  const from = [...who].slice(0, MAX_NAME).join("");
  return [check.key, check.revision, totalOf(check), check.attack?.damage ?? 0, check.isFixed ? "" : characterId, from];
}

function attackIn([key, revision, total, damage, attacker, from, ...more]: readonly unknown[]) {
  if (!isWithin(key, KEYS) || !isWithin(revision, COUNTS)) return undefined;
  if (!isWithin(total, TOTALS) || !isWithin(damage, COUNTS)) return undefined;
  // The attacker's id goes into a macro.
  if (typeof attacker !== "string" || !/^(?!selected$|target$)[\w-]{0,40}$/i.test(attacker)) return undefined;
  if (typeof from !== "string" || [...from].length > MAX_NAME || more.length > 0) return undefined;
  return { key, revision, attacker, hit: { total, damage, from } };
}

/** A worker can write only to its own character, so the defender presses the button on the attacker's card. */
export function declareDefend(s: SheetBuilder, game: Game, roller: Roller, post: Post): CardAction {
  // An input, so that Undo lets the card be pressed again.
  const answered = s.text("attacks_answered", labelled("attacks_answered"));
  const changes = { ...roller.changes, health: roller.health.valid, answered };
  return s.cardAction("card-defend", { reads: roller.defending, changes }, (v, press) => {
    const attack = attackIn(press.payload);
    if (!attack) return refuse(word("card-damaged"));
    if (hasKey(v.answered, attack.key)) return refuse(word("defended-already"));
    if (v.health === undefined) return refuse(roller.health.rule);

    const check = begin(v, { ...defenceOf(v, game), hit: { ...attack.hit, health: v.health } });
    const defend = () =>
      post(v, check, press, { changes: { answered: withKey(v.answered, attack.key, MAX_ANSWERED) } });
    if (!attack.attacker) return defend();
    // Only chat can read another character. The text comes back as a roll's label, in a message that nobody sees.
    const call = macro.raw(`@{${attack.attacker}|${roller.changed.name}}`);
    return rollThen(macro`! &{noerror} {{changed=[[0[changed ${call}] ]]}}`, ({ changed }) => {
      const newest = new RegExp(`\\b${attack.key}\\.(\\d+)`).exec(changed?.expression ?? "")?.[1];
      return Number(newest) > attack.revision ? refuse(word("card-outdated")) : defend();
    });
  });
}

export function declareTakeHit(s: SheetBuilder, game: Game, roller: Roller, post: Post) {
  const scratch = (name: "hit_attack" | "hit_damage", range: typeof TOTALS) =>
    s.whole(attributeName(name, game), { ...range, initial: "", state: true, label: word(`field-${name}`) });
  const [attack, damage] = [scratch("hit_attack", TOTALS), scratch("hit_damage", COUNTS)];
  const button = buttonName("take_hit", game);

  const reads = { ...roller.defending, typed: attack.typed, total: attack.valid, damage: damage.valid };
  s.action(button, { reads, changes: { ...roller.changes, health: roller.health.valid } }, (v, press) => {
    if (!v.typed.trim()) return refuse(word("hit-blank"));
    if (v.total === undefined) return refuse(attack.rule);
    if (v.damage === undefined) return refuse(damage.rule);
    if (v.health === undefined) return refuse(roller.health.rule);
    const hit = { total: v.total, damage: v.damage, from: "", health: v.health };
    return post(v, begin(v, { ...defenceOf(v, game), hit }), press);
  });
  return { attack, damage, button };
}
