// Runs the derivations that a draft's changes have made due, and no others.
import type { List, Span } from "../declare/model.ts";
import { isSet, read } from "../declare/values.ts";
import { type Draft, type DraftRow, idsIn } from "./draft.ts";

/** A row joins its section's roster when it is first derived with, and leaves when its removal is recorded. */
function keepRoster(draft: Draft, section: List): void {
  const joining = draft.someRows(section).filter(({ isFresh }) => isFresh || draft.repairs);
  const leaving = new Set(draft.removed.filter((row) => row.section === section).map(({ id }) => id));
  if (!draft.repairs && joining.length + leaving.size === 0 && !draft.isDirty(section.order)) return;

  const known = idsIn(draft.raw(section.roster)).filter((id) => !leaving.has(id));
  const seen = joining.map(({ id }) => id);
  const present = new Set([...seen, ...known.filter((id) => !draft.repairs || draft.isPending(id))]);
  const ids = new Set([...idsIn(draft.raw(section.order)), ...known, ...seen]);
  draft.put(section.roster, [...ids].filter((id) => present.has(id)).join());
}

function isSpanDirty(draft: Draft, { section, fields, where, lazy }: Span): boolean {
  if (!lazy && draft.isDirty(section.order)) return true;
  const counts = (row: DraftRow) => !where || row.isDirty(where) || isSet(row, where);
  const isTouched = (row: DraftRow) => row.isFresh || [...fields].some((field) => row.isDirty(field));
  return (
    draft.removed.some((row) => row.section === section && counts(row)) ||
    draft.someRows(section).some((row) => isTouched(row) && counts(row))
  );
}

export function derive(draft: Draft): void {
  for (const section of draft.blueprint.sections) keepRoster(draft, section);
  for (const { section, uses, gives, compute, near, spans } of draft.blueprint.derivations) {
    // An edit to a derived field runs its derivation too, which puts it back.
    const watched = [...near, ...gives];
    const isDueEverywhere =
      draft.repairs || watched.some((field) => draft.isDirty(field)) || spans.some((span) => isSpanDirty(draft, span));
    const isDueIn = (row: DraftRow) => row.isFresh || watched.some((field) => row.isDirty(field));

    let rows: (DraftRow | undefined)[] = isDueEverywhere ? [undefined] : [];
    if (section) rows = isDueEverywhere ? draft.rows(section) : draft.someRows(section).filter(isDueIn);
    for (const row of rows) {
      const values = compute(read(draft, row, uses));
      for (const [place, field] of gives.entries()) (row ?? draft).put(field, values[place]);
    }
  }
}
