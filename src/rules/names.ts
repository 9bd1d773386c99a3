// A GM's keys become attribute and button names, which characters store and macros call. So where a key takes a name
// that the sheet can do without, the key keeps it and the sheet's own field or button gives way.
import type { Game } from "./game.ts";

/** The attributes that give way. The sheet's other names are released, or are no GM's word for a skill or a stat. */
export const YIELDING_ATTRIBUTES = [
  "role",
  "ledger",
  "last_roll",
  "hit_attack",
  "hit_damage",
  "foe_initiative",
  "foe_attack",
  "foe_defence",
  "foe_damage",
  "foe_guard",
  "foe_health",
] as const;

/** The buttons that give way, beside each foe's. */
export const YIELDING_BUTTONS = ["strike", "menu", "take_hit", "add_orb", "foe_attack", "redo"] as const;

function freeName(wanted: string, taken: string[]): string {
  // A typed number has its message under a second name.
  const isTaken = taken.includes(wanted) || taken.includes(`${wanted}_problem`);
  return isTaken ? freeName(`ow_${wanted}`, taken) : wanted;
}

/** The name of one of the sheet's attributes, such as `role`: `ow_role` if a skill, a stat or a grant has it. */
export const attributeName = (wanted: (typeof YIELDING_ATTRIBUTES)[number], { skills, stats, tracks }: Game): string =>
  freeName(wanted, [...skills, ...stats, ...tracks.map(({ grant }) => grant)]);

/** The name of one of the sheet's buttons, such as `strike`: `ow_strike` if a skill's roll has it. */
export const buttonName = (wanted: (typeof YIELDING_BUTTONS)[number] | `foe_${string}`, { skills }: Game): string =>
  freeName(wanted, skills);
