// What the rolls of a fight add up to, in words, for the gear's rows and for paper.
import { type SheetBuilder, word } from "../../engine/index.ts";
import type { Game } from "../../rules/game.ts";
import type { Abilities } from "../abilities.ts";
import { type GearFields, skillIn } from "../gear/gear.ts";
import type { Loadout } from "../gear/loadout.ts";
import { signed } from "../phrases.ts";

interface Foundations {
  abilities: Abilities;
  loadout: Loadout;
  gear: GearFields;
}

export function declareTotals(s: SheetBuilder, game: Game, { abilities, loadout, gear }: Foundations): void {
  const totals = abilities.skills.map(({ total }) => total);
  const totalOf = (id: string, all: number[]) => all[game.skills.indexOf(id)] ?? 0;
  const [power, speed] = [loadout.stat("power").bonus, loadout.stat("speed").bonus];

  s.derived("ow-fight-totals", { totals, power, speed }, (v) =>
    word("fight-totals", {
      defence: signed(totalOf(game.defendSkill, v.totals)),
      initiative: signed(totalOf(game.initiativeSkill, v.totals) + v.speed),
      strike: signed(totalOf(game.strikeSkill, v.totals)),
      damage: v.power,
    }),
  );
  gear.section.derived("ow-attack", { totals, power, skill: gear.skill.typed, damage: gear.damage }, (v) =>
    word("gear-totals", { attack: signed(totalOf(skillIn(v.skill, game), v.totals)), damage: v.damage + v.power }),
  );
}
