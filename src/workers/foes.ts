// A foe is a character with fixed numbers in place of skills, gear and dice.
import { type NumberInput, type SheetBuilder, word } from "../engine/index.ts";
import { FOE_RANGES } from "../rules/fights.ts";
import type { Game } from "../rules/game.ts";
import { attributeName } from "../rules/names.ts";
import { labelled } from "./phrases.ts";

export type FoeFields = ReturnType<typeof declareFoes>;

export function declareFoes(s: SheetBuilder, game: Game) {
  const labels = (id: string) => word(`ui-role-${id}`);
  const role = s.choice(attributeName("role", game), ["hero", "foe"], { ...labelled("role"), labels });
  const numbers = Object.entries(FOE_RANGES).map(([key, range]) => {
    const initial = key === "health" ? Math.max(range.min, game.baseHealth) : 0;
    return [key, s.whole(attributeName(`foe_${key}`, game), { ...range, initial, label: word(`field-foe_${key}`) })];
  });
  return { role, numbers: Object.fromEntries(numbers) as Record<keyof typeof FOE_RANGES, NumberInput> };
}
