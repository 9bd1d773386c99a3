import { idsIn } from "../character.ts";
import type { Derivation, Sheet } from "../sheet.ts";

/** Keeps each section's list of its rows in display order, without needing to read them. */
export const rosterDerivations = ({ table }: Sheet): Derivation[] =>
  table.sections.map((section) => ({
    from: [section.order],
    watches: section.inputs,
    gives: [section.roster],
    derive(character) {
      const removed = new Set(character.removed.map(({ id }) => id));
      const known = idsIn(character.get(section.roster)).filter((id) => !removed.has(id));
      const seen = character.rows(section).map(({ id }) => id);
      const present = new Set(character.complete.has(section) ? seen : [...known, ...seen]);
      const ids = new Set([...idsIn(character.get(section.order)), ...known, ...seen]);
      const roster = [...ids].filter((id) => present.has(id));
      // A deleted row keeps its place until its own action has recorded it.
      known.forEach((id, place) => {
        if (!present.has(id) && character.isGone(id)) roster.splice(place, 0, id);
      });
      character.put(section.roster, roster.join());
    },
  }));
