// A foe is a character with fixed numbers in place of skills, gear and dice.
import { accept, type SheetBuilder, word } from "../engine/index.ts";
import { FOE_RANGES } from "../rules/fights.ts";
import type { Game } from "../rules/game.ts";
import { attributeName, buttonName } from "../rules/names.ts";
import { labelOf } from "../rules/outcome.ts";
import type { Health } from "./character.ts";
import { labelled } from "./phrases.ts";

type FoeNumber = keyof typeof FOE_RANGES;

const forEachNumber = <T>(make: (key: FoeNumber) => T): Record<FoeNumber, T> => ({
  initiative: make("initiative"),
  attack: make("attack"),
  defence: make("defence"),
  damage: make("damage"),
  guard: make("guard"),
  health: make("health"),
});

export type FoeFields = ReturnType<typeof declareFoeFields>;

export function declareFoeFields(s: SheetBuilder, game: Game) {
  const labels = (id: string) => labelOf("ui-role", id);
  const role = s.choice(attributeName("role", game), ["hero", "foe"], { ...labelled("role"), labels });
  const numbers = forEachNumber((key) => {
    const range = FOE_RANGES[key];
    const initial = key === "health" ? Math.max(range.min, game.baseHealth) : 0;
    return s.whole(attributeName(`foe_${key}`, game), { ...range, initial, label: word(`field-foe_${key}`) });
  });
  return { role, numbers };
}

/** A button for each of the game's foes. It writes the numbers as typed, so that it replaces whatever they held. */
export function declareFoeButtons(s: SheetBuilder, game: Game, { role, numbers }: FoeFields, health: Health) {
  const changes = { role, numbers: forEachNumber((key) => numbers[key].typed), health: health.current.typed };
  return game.foes.map((foe) => {
    const [name, label] = [buttonName(`foe_${foe.id}`, game), labelOf("foe", foe.id)];
    const report = { notice: word("became-foe", { foe: label }), step: word("step-foe", { foe: label }) };
    s.action(name, { changes }, () =>
      accept({ role: "foe", numbers: forEachNumber((key) => `${foe[key]}`), health: `${foe.health}` }, report),
    );
    return { name, label };
  });
}
