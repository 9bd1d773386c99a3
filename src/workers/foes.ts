// A foe is a character with fixed numbers in place of skills, gear and dice.
import { accept, type NumberInput, type SheetBuilder, word } from "../engine/index.ts";
import { FOE_RANGES } from "../rules/fights.ts";
import type { Foe, Game } from "../rules/game.ts";
import { attributeName, buttonName } from "../rules/names.ts";
import { labelOf } from "../rules/outcome.ts";
import { labelled } from "./phrases.ts";

type FoeNumber = keyof typeof FOE_RANGES;

export const forEachNumber = <T>(make: (key: FoeNumber) => T): Record<FoeNumber, T> => ({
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
  const kind = s.text("ow-foe-kind", labelled("foe-kind"));
  s.derived("ow-foe-label", { kind, numbers }, (v) => {
    const isStill = (foe: Foe) => Object.values(forEachNumber((key) => foe[key] === v.numbers[key])).every(Boolean);
    // A foe that an older sheet made is known by its numbers.
    const foe = game.foes.find(({ id }) => id === v.kind) ?? game.foes.find(isStill);
    if (!foe) return "";
    return isStill(foe) ? labelOf("foe", foe.id) : word("foe-changed", { foe: labelOf("foe", foe.id) });
  });
  return { role, numbers, kind };
}

/** A button for each of the game's foes. It writes the numbers as typed, so that it replaces whatever they held. */
export function declareFoeButtons(
  s: SheetBuilder,
  game: Game,
  { role, numbers, kind }: FoeFields,
  health: NumberInput,
) {
  const changes = { role, kind, numbers: forEachNumber((key) => numbers[key].typed), health: health.typed };
  return game.foes.map((foe) => {
    const [name, label] = [buttonName(`foe_${foe.id}`, game), labelOf("foe", foe.id)];
    const report = { notice: word("became-foe", { foe: label }), step: word("step-foe", { foe: label }) };
    s.action(name, { changes }, () =>
      accept(
        { role: "foe", kind: foe.id, numbers: forEachNumber((key) => `${foe[key]}`), health: `${foe.health}` },
        report,
      ),
    );
    return { name, label };
  });
}
