// A GM's keys become attribute and button names, which characters store and macros call. So where a key takes a name
// that the sheet can do without, the key keeps it and the sheet's own field or button gives way.
import type { Game } from "./game.ts";

function freeName(wanted: string, taken: string[]): string {
  // A typed number has its message under a second name.
  const isTaken = taken.includes(wanted) || taken.includes(`${wanted}_problem`);
  return isTaken ? freeName(`ow_${wanted}`, taken) : wanted;
}

/** The name of one of the sheet's attributes, such as `role`: `ow_role` if a skill, a stat or a grant has it. */
export const attributeName = (wanted: string, { skills, stats, tracks }: Game): string =>
  freeName(wanted, [...skills, ...stats, ...tracks.map(({ grant }) => grant)]);

/** The name of one of the sheet's buttons, such as `strike`: `ow_strike` if a skill's roll has it. */
export const buttonName = (wanted: string, { skills }: Game): string => freeName(wanted, skills);
