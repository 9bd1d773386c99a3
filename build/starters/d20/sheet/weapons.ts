// Weapons, each with its attack.
import { macro, type SheetBuilder } from "orbwright/sheet";
import type { Hero } from "./hero.ts";

const DICE = [4, 6, 8, 10, 12].map((sides) => ({ value: sides, label: `d${sides}` }));

export function declareWeapons(s: SheetBuilder, { mods, training, d20, card }: Hero) {
  const weapons = s.section("weapons");
  const name = weapons.text("name");
  const ability = weapons.choice("ability", ["strength", "dexterity"]);
  const die = weapons.whole("die", { options: DICE, initial: 6, warn: false });
  const magic = weapons.whole("magic", { min: -5, max: 5 });
  const trained = weapons.flag("trained", { initial: true });

  const uses = { strength: mods.strength, dexterity: mods.dexterity, ability, magic };
  const bonus = weapons.derived("damage_bonus", uses, (v) => v[v.ability] + v.magic);
  const toHit = weapons.derived("to_hit", { bonus, trained, training }, (v) => v.bonus + (v.trained ? v.training : 0));

  const rolls = macro`{{roll=[[${d20} + ${toHit}]]}} {{damage=[[1d${die} + ${bonus}]]}}`;
  weapons.roll("attack", macro`${card} {{title=${name}}} ${rolls}`);
}
