// Who a character is, and their health.
import { type Derived, type NumberInput, type SheetBuilder, type Values, word } from "../engine/index.ts";
import type { Game } from "../rules/game.ts";
import { labelOf } from "../rules/outcome.ts";
import type { FoeFields } from "./foes.ts";
import { labelled } from "./phrases.ts";

const TABS = ["character", "advances", "orbs", "gear", "reversal", "guide", "settings"] as const;
export const MAX_HEALTH = 999;

export function declareIdentity(s: SheetBuilder) {
  const tab = s.choice("tab", TABS, { ...labelled("tab"), state: true, labels: (id) => labelOf("ui-tab", id) });
  const name = s.text("character_name", labelled("character_name"));
  s.text("concept", labelled("concept"));
  s.text("notes", labelled("notes"));
  // Roll20 puts the name into every attribute call.
  s.derived("character_name_warning", { name }, (v) => (/[|}]/.test(v.name) ? word("name-breaks-rolls") : ""));
  return { tab, name };
}

export type Health = ReturnType<typeof declareHealth>;

export function declareHealth(s: SheetBuilder, game: Game, vigour: Derived<number>, foe: FoeFields) {
  const range = { min: 0, max: MAX_HEALTH };
  const current = s.whole("health", { ...range, initial: game.baseHealth, warn: false });
  const max = s.derived("health_max", { vigour, role: foe.role, fixed: foe.numbers.health }, (v) =>
    v.role === "foe" ? v.fixed : game.baseHealth + v.vigour,
  );
  s.derived("health_problem", { health: current.valid, max }, (v) => {
    if (v.health === undefined) return word("bad-number", range);
    return v.health > v.max ? word("health-over", { max: v.max }) : "";
  });
  return { current, max };
}

/** Keeps an unhurt character at full health while it is being made. Later, changing gear heals no hero. */
export function declareFullHealth(s: SheetBuilder, { current, max }: Health, foe: FoeFields, chapter: NumberInput) {
  // Otherwise 6 of 8 would pass for unhurt once the orb is out, and be 8 of 8 once it is back.
  const hurtAt = s.text("ow-hurt-at", { state: true });
  const reads = { max, chapter, role: foe.role, asFoe: foe.numbers.health };
  const changes = { health: current.valid, hurtAt };

  /** `full` is what the maximum was. */
  function follow(v: Values<typeof reads & typeof changes>, full: number) {
    if (v.health === full && v.hurtAt !== `${full}`) return { health: Math.min(v.max, MAX_HEALTH), hurtAt: "" };
    return v.health !== undefined && v.health < full ? { hurtAt: `${v.health}` } : {};
  }
  s.onChange(max, { reads, changes }, (v, full) => (v.role === "foe" || v.chapter === 0 ? follow(v, full) : {}));
  // A hero who was made a foe by a slip gets their own health back.
  s.onEdit(foe.role, { reads, changes }, (v, role, { previous }) =>
    role === "hero" && previous === "foe" && v.chapter > 0 ? follow(v, v.asFoe) : {},
  );
}
