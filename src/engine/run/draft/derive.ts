// Brings a draft's totals up to date, by running the derivations that the plan found due.
import type { Derivation, List, Titled } from "../../declare/model.ts";
import { type Draft, idsIn, type Row, rearranged, Unread } from "./draft.ts";
import type { Due } from "./plan.ts";
import { isSet, readValues } from "./values.ts";

/** A derivation that sets its fields itself. */
export interface Reaction extends Derivation {
  react(draft: Draft, row: Row | undefined): void;
}

/** A row joins its section's roster when it is first derived with, and leaves when its removal is recorded. */
function keepRoster(draft: Draft, section: List): void {
  // A count leaves out a deleted row at once, while the roster still has it.
  if (draft.touched.has(section.order)) draft.touched.add(section.roster);
  const ids = new Set(idsIn(draft.raw(section.roster)));
  for (const row of draft.removed) if (row.section === section) ids.delete(row.id);
  for (const row of draft.someRows(section)) if (row.isFresh) ids.add(row.id);
  const dragged = idsIn(draft.raw(section.order)).filter((id) => ids.has(id));
  // Only a listing tells which of two rows that came at once is first. A deleted row keeps its place meanwhile.
  const listed = draft.listing.has(section) ? draft.rows(section).flatMap(({ id }) => (ids.has(id) ? id : [])) : [];
  draft.put(section.roster, rearranged([...new Set([...dragged, ...ids])], listed).join());
}

/** A function gives the same for the same values. */
const isSettled = (draft: Draft, row: Row | undefined, { near, gives, spans }: Derivation): boolean =>
  !draft.repairs && !spans.length && ![...near, ...gives].some((field) => draft.cellsOf(field, row).touched.has(field));

function requireBets(draft: Draft, { bets }: Due, isOwn: (row: Row) => boolean): void {
  for (const { span, isChanged } of bets) {
    const { section, where } = span;
    const counts = (row: Row) => (row.isFresh || (isChanged && isOwn(row))) && (!where || isSet(where, row.raw(where)));
    if (draft.someRows(section).some(counts)) throw new Unread(section.name);
  }
}

export function derive(draft: Draft, due: Due, describe: (titled: Titled) => string): void {
  const keys = new Set(due.rows.map(({ key }) => key));
  const isOwn = ({ key }: Row) => keys.has(key);
  for (const section of due.rosters) keepRoster(draft, section);

  for (const derivation of draft.blueprint.derivations) {
    const { section, uses, gives, compute } = derivation;
    const scope = due.derivations.get(derivation);
    const isDue = (row?: Row) =>
      row?.isFresh || (scope && (scope === "everywhere" || isOwn(row as Row)) && !isSettled(draft, row, derivation));
    for (const row of (section ? draft.someRows(section) : [undefined]).filter(isDue)) {
      if ("react" in derivation) (derivation as Reaction).react(draft, row);
      else {
        const values = compute(readValues(draft, row, uses));
        for (const [place, field] of gives.entries()) {
          const value = values[place];
          const isBroken = typeof value === "number" && !Number.isFinite(value);
          if (isBroken) console.error(`The ${describe(derivation)} gave ${value}, so "${field.name}" shows 0.`);
          (row ?? draft).put(field, value);
        }
      }
    }
  }

  requireBets(draft, due, isOwn);
  draft.assigned.clear();
  for (const row of draft.allRows()) {
    if (row.isFresh) for (const field of row.section.fields) if (field.stored) row.toStore.add(field);
    row.isFresh = false;
    row.assigned.clear();
  }
}
