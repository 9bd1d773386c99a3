import { rankLabel } from "../../rules/ladder.ts";
import { sum } from "../../rules/numbers.ts";
import { message } from "../../rules/outcome.ts";
import type { Derivation, Sheet } from "../sheet.ts";
import { allOf } from "../words.ts";

export function skillDerivations({ game, table, say }: Sheet): Derivation[] {
  const ranks = table.skills.map(({ rank }) => rank);
  const { spent } = table.budgets.skill;
  return [
    ...table.skills.map(
      ({ rank, bonus, total }): Derivation => ({
        from: [rank, bonus],
        gives: [total],
        derive: (character) => character.put(total, character.get(rank) + Number(character.get(bonus))),
      }),
    ),
    {
      from: ranks,
      gives: [spent],
      derive: (character) => character.put(spent, sum(ranks.map((rank) => character.get(rank)))),
    },
    {
      from: [table.chapter, ...ranks],
      gives: [table.startingSkillWarning],
      derive(character) {
        const high = character.get(table.chapter)
          ? []
          : ranks.filter((rank) => character.get(rank) > game.startingSkill);
        const skills = allOf(high.map(({ label }) => label));
        const warning = message("starting-skill", { skills, rank: rankLabel(game.startingSkill, game) });
        character.put(table.startingSkillWarning, high.length ? say(warning) : "");
      },
    },
  ];
}
