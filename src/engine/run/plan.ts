// Works out what a transaction must read, by following what it may change through the derivations.
import {
  type Blueprint,
  type Derivation,
  type Field,
  inputsOf,
  type List,
  linksTo,
  type Needs,
  type Reach,
  type Span,
} from "../declare/model.ts";
import type { RowEvent } from "./job.ts";

/**
 * A hopeful plan bets that the event's row is known, and is in no filtered list and on no link's way. That holds for
 * most edits, and spares them the other rows. When it fails, the transaction reads again by the sure plan.
 */
export class Plan {
  /** The fields to read outside rows. */
  readonly outside = new Set<Field>();
  /** The fields to read in the event's own row. */
  readonly inOwnRow = new Set<Field>();
  /** The sections to list, each with the fields to read in every row. */
  readonly everyRow = new Map<List, Set<Field>>();
  /** Whether any derivation may be due. */
  derives = false;

  /** What may change anywhere, and what may change outside rows or in every row. */
  private readonly changed = new Set<Field>();
  private readonly everywhere = new Set<Field>();
  private readonly own: List | undefined;
  private readonly reshaped: Set<List | undefined>;

  constructor(
    blueprint: Blueprint,
    needs: Needs,
    row: Pick<RowEvent, "section" | "pressed"> | undefined,
    private readonly isHopeful: boolean,
  ) {
    const own = row?.section;
    this.own = own;
    // An edit is often a row's first, which makes all its derivations due.
    if (own) this.read(row.pressed && isHopeful ? inputsOf(own) : own.fields, false);
    this.reshaped = new Set([...needs.reshapes, ...(own && !isHopeful ? [own] : [])]);
    this.mayChange(needs.changes, false);
    this.mayChange(needs.changesEverywhere, true);
    const always = [blueprint.doomed, ...blueprint.fadings.map(({ field }) => field)];
    this.read([...always, ...blueprint.layers.map(({ format }) => format)], false);
    this.reach(needs, false);
    for (const section of blueprint.sections) this.followRows(section, needs, blueprint);
    for (const derivation of blueprint.derivations) this.follow(derivation);
  }

  private mayChange(fields: Iterable<Field>, inEveryRow: boolean): void {
    for (const field of fields) {
      this.changed.add(field);
      if (inEveryRow || !field.section) this.everywhere.add(field);
    }
  }

  private list(section: List): Set<Field> {
    if (!this.everyRow.has(section)) this.everyRow.set(section, new Set());
    this.outside.add(section.order);
    return this.everyRow.get(section) as Set<Field>;
  }

  private read(fields: Iterable<Field>, inEveryRow: boolean): void {
    for (const field of fields) {
      if (!field.section) this.outside.add(field);
      else if (inEveryRow) this.list(field.section).add(field);
      if (field.section && field.section === this.own) this.inOwnRow.add(field);
    }
  }

  private reach({ near, spans }: Reach, inEveryRow: boolean): void {
    this.read(near, inEveryRow);
    for (const { section, fields, lazy } of spans) {
      if (lazy && this.isHopeful && this.everyRow.size === 0) continue;
      this.list(section);
      this.read(fields, true);
    }
  }

  /** What it takes for rows to come, go or move. */
  private followRows(section: List, needs: Needs, blueprint: Blueprint): void {
    if (section !== this.own && !this.reshaped.has(section) && !this.changed.has(section.order)) return;
    this.derives = true;
    this.read([section.roster, section.order], false);
    this.mayChange([section.roster], true);
    // A new row may be a copy of any other.
    if (!this.isHopeful && needs.reshapes.has(section)) this.read(inputsOf(section), true);
    const links = needs.shrinks.has(section) ? linksTo(section, blueprint) : [];
    if (links.length > 0) this.list(section);
    this.read(links, true);
    this.mayChange(links, true);
  }

  private mayBeDirty({ section, fields, where, lazy }: Span): boolean {
    if (!lazy && this.changed.has(section.order)) return true;
    if (where && this.isHopeful && !this.everyRow.has(section)) return this.changed.has(where);
    return this.reshaped.has(section) || [...fields].some((field) => this.changed.has(field));
  }

  private follow(derivation: Derivation): void {
    const { section, near, gives, spans } = derivation;
    const watched = [...near, ...gives];
    const isDueEverywhere =
      watched.some((each) => this.everywhere.has(each)) || spans.some((each) => this.mayBeDirty(each));
    const isDueInOwnRow = watched.some((field) => this.changed.has(field));
    if (isDueEverywhere || isDueInOwnRow || this.reshaped.has(section)) {
      this.derives = true;
      if (isDueEverywhere || isDueInOwnRow) this.read(gives, isDueEverywhere);
      this.reach(derivation, isDueEverywhere);
      this.mayChange(gives, isDueEverywhere);
    } else if (section && section === this.own) this.read(near, false);
  }
}
