// Answering an attack: with the Defend button on its card, or with Take a hit on the sheet.
import { type CardAction, refuse, type SheetBuilder, type Values, word } from "../../engine/index.ts";
import type { Game } from "../../rules/game.ts";
import { attributeName, buttonName } from "../../rules/names.ts";
import { hasKey } from "../chat/cards.ts";
import { askAttacker, attackIn, COUNTS, TOTALS } from "./attacks.ts";
import { fixedCheck, type NewCheck, skillCheck } from "./check.ts";
import { begin, CARD_GUARD, type Post, type Roller, withAnswer } from "./roller.ts";

export function defenceOf(v: Values<Roller["defending"]>, game: Game): NewCheck {
  const title = word("ui-defend");
  if (v.role !== "foe") return { ...skillCheck(title, game.defendSkill, v.skill), guard: v.guard };
  return { ...fixedCheck(title, v.foe.defence, v.foe.guard), guard: v.foe.guard.amount };
}

/** A worker can write only to its own character, so the defender presses the button on the attacker's card. */
export function declareDefend(s: SheetBuilder, game: Game, roller: Roller, post: Post): CardAction {
  const reads = { ...roller.defending, chapterEnded: roller.chapterEnded };
  const changes = { ...roller.changes, health: roller.health.valid, answered: roller.answered };
  return s.cardAction("card-defend", { reads, changes, once: CARD_GUARD }, (v, press) => {
    const attack = attackIn(press.payload);
    if (!attack) return refuse(word("card-damaged"));
    const { key, total, damage, from } = attack;
    if (attack.attacker === press.characterId) return refuse(word("own-attack"));
    if (hasKey(v.answered, key)) return refuse(word("defended-already"));
    if (v.health === undefined) return refuse(roller.health.rule);
    // An end that is still to come was timed by a wrong clock.
    const ended = Number(v.chapterEnded);
    if (attack.time <= ended && ended < Date.now()) return refuse(word("card-outdated"));

    const hit = { total, damage, from, health: v.health, key };
    return askAttacker(attack, press.characterId, (stands) =>
      stands
        ? post(v, begin(v, { ...defenceOf(v, game), hit }), press, {
            changes: { answered: withAnswer(v.answered, hit) },
          })
        : refuse(word("card-outdated")),
    );
  });
}

export function declareTakeHit(s: SheetBuilder, game: Game, roller: Roller, post: Post) {
  const scratch = (name: "hit_attack" | "hit_damage", range: typeof TOTALS) =>
    s.whole(attributeName(name, game), { ...range, initial: "", state: true, label: word(`field-${name}`) });
  const [attack, damage] = [scratch("hit_attack", TOTALS), scratch("hit_damage", COUNTS)];
  const button = buttonName("take_hit", game);

  const reads = { ...roller.defending, typed: attack.typed, total: attack.valid, damage: damage.valid };
  const changes = { ...roller.changes, health: roller.health.valid };
  s.action(button, { reads, changes, once: true }, (v, press) => {
    if (!v.typed.trim()) return refuse(word("hit-blank"));
    if (v.total === undefined) return refuse(attack.rule);
    if (v.damage === undefined) return refuse(damage.rule);
    if (v.health === undefined) return refuse(roller.health.rule);
    const hit = { total: v.total, damage: v.damage, from: "", health: v.health };
    return post(v, begin(v, { ...defenceOf(v, game), hit }), press);
  });
  return { attack, damage, button };
}
