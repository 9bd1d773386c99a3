// Works out what a transaction must read, by following what it may change through the derivations.
import {
  type Blueprint,
  type Field,
  inputsOf,
  type List,
  linksTo,
  type Needs,
  type Reach,
  type Span,
} from "../declare/model.ts";

export interface Plan {
  /** The fields outside rows, and those of the event's own row. */
  near: Set<Field>;
  /** The sections to list, each with the fields to read in every row. */
  everyRow: Map<List, Set<Field>>;
  /** Whether any derivation may be due. */
  derives: boolean;
}

/**
 * A hopeful plan bets that the event's row is known, and is in no filtered list and on no link's way. That holds for
 * most edits, and spares them the other rows. When it fails, the transaction reads again by the sure plan.
 */
export function planFor(blueprint: Blueprint, needs: Needs, own: List | undefined, isHopeful: boolean): Plan {
  const plan: Plan = { near: new Set(), everyRow: new Map(), derives: false };
  const changed = new Set([...needs.changes, ...needs.changesEverywhere]);
  const everywhere = new Set([...changed].filter((field) => !field.section || needs.changesEverywhere.has(field)));
  const reshaped = new Set([...needs.reshapes, ...(own && !isHopeful ? [own] : [])]);

  function readInEveryRow(section: List, fields: Iterable<Field>): void {
    plan.near.add(section.order);
    plan.everyRow.set(section, new Set([...(plan.everyRow.get(section) ?? []), ...fields]));
  }
  function readAll({ near, spans }: Reach, more: Field[], inEveryRow: boolean): void {
    for (const field of [...near, ...more]) {
      if (field.section && inEveryRow) readInEveryRow(field.section, [field]);
      else plan.near.add(field);
    }
    for (const { section, fields, lazy } of spans) {
      if (!lazy || !isHopeful || plan.everyRow.size > 0) readInEveryRow(section, fields);
    }
  }
  function mayBeDirty({ section, fields, where, lazy }: Span): boolean {
    if (!lazy && changed.has(section.order)) return true;
    if (where && isHopeful && !plan.everyRow.has(section)) return own === section && changed.has(where);
    return reshaped.has(section) || [...fields].some((field) => changed.has(field));
  }

  readAll(needs, [blueprint.doomed, ...blueprint.fadings.map(({ field }) => field)], false);
  for (const { format } of blueprint.layers) plan.near.add(format);
  for (const section of blueprint.sections) {
    if (section !== own && !reshaped.has(section) && !changed.has(section.order)) continue;
    for (const set of [plan.near, changed, everywhere]) set.add(section.roster);
    plan.near.add(section.order);
    plan.derives = true;
    // A row that goes is recorded whole, and the links to it are cleared.
    if (section === own) for (const field of section.fields) plan.near.add(field);
    if (!needs.reshapes.has(section) || (section !== own && !plan.everyRow.has(section))) continue;
    if (needs.spans.some((span) => span.section === section && span.fields.size)) {
      readInEveryRow(section, inputsOf(section));
    }
    for (const link of linksTo(section, blueprint)) {
      readInEveryRow(link.section as List, [link]);
      for (const set of [changed, everywhere]) set.add(link);
    }
  }

  for (const derivation of blueprint.derivations) {
    const { section, near, gives, spans } = derivation;
    const watched = [...near, ...gives];
    const isDueEverywhere = watched.some((field) => everywhere.has(field)) || spans.some(mayBeDirty);
    const isDue = isDueEverywhere || watched.some((field) => changed.has(field)) || reshaped.has(section as List);
    if (isDue) {
      plan.derives = true;
      readAll(derivation, gives, isDueEverywhere);
      for (const field of gives) for (const set of isDueEverywhere ? [changed, everywhere] : [changed]) set.add(field);
    } else if (own && section === own) readAll({ near, spans: [] }, [], false);
  }

  // A row's field is of use only in the event's own row.
  for (const field of plan.near) if (field.section && field.section !== own) plan.near.delete(field);
  return plan;
}
