// The bonuses that wielded orbs give to stats and skills.
import { type Derived, type SheetBuilder, word } from "../../engine/index.ts";
import type { Game } from "../../rules/game.ts";
import { bestBonus } from "../../rules/gear.ts";
import { bonusesOf } from "../../rules/orbs.ts";
import type { Orbs } from "../orbs/orbs.ts";
import { orbName, readingOf } from "../orbs/wording.ts";
import { signed } from "../phrases.ts";
import type { Sockets } from "./sockets.ts";

/** The best bonus to a stat or a skill, and which orb gives it. */
interface BonusFields {
  id: string;
  bonus: Derived<number>;
  source: Derived<string>;
}

export type Loadout = ReturnType<typeof declareLoadout>;

export function declareLoadout(s: SheetBuilder, game: Game, { section, typed, holder }: Orbs, sockets: Sockets) {
  const targets = [...game.stats, ...game.skills];
  const best = targets.map((id) => ({ bonus: game.stats.includes(id) ? id : `${id}_bonus`, source: `${id}_source` }));
  const socketed = section.where(holder).all({ ...typed, counts: holder.to(sockets.isWielded) });
  const totals = s.derivedGroup({ best, count: "orbs_wielded", warning: "wield_warning" }, { socketed }, (v) => {
    const wielded = v.socketed
      .filter(({ counts }) => counts)
      .map((orb) => ({ orb, bonuses: bonusesOf(readingOf(orb, game), game) }));
    const count = wielded.length;
    return {
      best: targets.map((id) => {
        const { amount, uncapped, source } = bestBonus(id, wielded, game);
        const vars = source && { orb: orbName(source.orb, game), amount: signed(amount), uncapped: signed(uncapped) };
        return { bonus: amount, source: vars ? word(uncapped > amount ? "source-capped" : "source", vars) : "" };
      }),
      count,
      warning: count > game.wieldLimit ? word("wield-over", { count, max: game.wieldLimit }) : "",
    };
  });

  const all = totals.best.map((fields, index): BonusFields => ({ id: targets[index] ?? "", ...fields }));
  return {
    stats: all.slice(0, game.stats.length),
    skills: all.slice(game.stats.length),
    /** The build refuses a game that lacks one of these. */
    stat: (id: "power" | "guard" | "speed" | "vigour") => all[targets.indexOf(id)] as BonusFields,
  };
}
