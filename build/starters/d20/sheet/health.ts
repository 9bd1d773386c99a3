// Defence, hit points and rests.
import { accept, macro, refuse, rollThen, type SheetBuilder, word } from "orbwright/sheet";
import type { Hero } from "./hero.ts";
import type { Magic } from "./magic.ts";
import { HIT_DIE, hitPointsAt, TOP_LEVEL } from "./rules.ts";

export function declareHealth(s: SheetBuilder, { name, calling, level, mods }: Hero, { slots, fullSlots }: Magic) {
  const armour = s.whole("armour", { min: 0, max: 10 });
  s.derived("defence", { armour, mod: mods.dexterity }, (v) => 10 + v.armour + v.mod);

  // A token's bar can follow `hp`, since its maximum is named `hp_max`.
  const mod = mods.constitution;
  const hp = s.whole("hp", { min: 0, max: 999, initial: 10 });
  const hpMax = s.derived("hp_max", { level, calling, mod }, (v) => hitPointsAt(v.level, v.calling, v.mod));
  const hitDice = s.whole("hit_dice", { min: 0, max: TOP_LEVEL, initial: 1 });

  // The worker makes this roll, because its result changes the character.
  s.action("short_rest", { reads: { name, calling, mod, hpMax }, changes: { hp, hitDice } }, (v) => {
    if (v.hp >= v.hpMax) return refuse(word("unhurt"));
    if (v.hitDice < 1) return refuse(word("no-hit-dice"));
    const card = macro`&{template:lantern} {{who=${v.name}}} {{title=${word("action-short_rest")}}}`;
    return rollThen(macro`${card} {{roll=[[1d${HIT_DIE[v.calling]} + ${v.mod}]]}}`, ({ roll }) => {
      const healed = Math.min(v.hpMax - v.hp, Math.max(0, roll?.result ?? 0));
      return accept({ hp: v.hp + healed, hitDice: v.hitDice - 1 }, { notice: word("healed", { count: healed }) });
    });
  });

  s.action("long_rest", { reads: { level, hpMax, fullSlots }, changes: { hp, hitDice, slots } }, (v) =>
    accept({ hp: v.hpMax, hitDice: v.level, slots: v.fullSlots }, { notice: word("rested") }),
  );
}
