import { message } from "../../rules/outcome.ts";
import { idsIn } from "../character.ts";
import type { Derivation, Sheet } from "../sheet.ts";

export function budgetDerivations({ table, say }: Sheet): Derivation[] {
  const counts = (["traits", "extras"] as const).map((name): Derivation => {
    const { roster } = table[name];
    const { spent } = table.budgets[name];
    return {
      from: [roster],
      gives: [spent],
      derive: (character) => character.put(spent, idsIn(character.get(roster)).length),
    };
  });

  const balances = Object.values(table.budgets).map(({ spent, limit, note, warning }): Derivation => {
    // A GM may have dropped the track that sets this limit.
    const grant = table.tracks.find((fields) => fields.grant.name === limit)?.grant;
    return {
      from: grant ? [spent, grant] : [spent],
      gives: [note, warning],
      derive(character) {
        const left = grant ? Number(character.get(grant)) - Number(character.get(spent)) : 0;
        character.put(note, left > 0 ? say(message("budget-left", { count: left })) : "");
        character.put(warning, left < 0 ? say(message("budget-over", { count: -left })) : "");
      },
    };
  });
  return [...counts, ...balances];
}
