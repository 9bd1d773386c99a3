// Follows what may change through the derivations, to find which of them are due and what they need read.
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
} from "../../declare/model.ts";
import type { EventRow } from "./draft.ts";

/** What follows from some changes. */
export interface Due {
  /** The rows that events came from. Each is read whole. */
  rows: EventRow[];
  /** The derivations to run: in those rows, or everywhere. A fresh row runs all of its own. */
  derivations: Map<Derivation, "own rows" | "everywhere">;
  /** The sections whose rows may have come, gone or moved. */
  rosters: List[];
  /** Spans left unread, on the bet that none of the rows at hand counts in them. `isChanged` says if theirs may be. */
  bets: { span: Span; isChanged: boolean }[];
}

/**
 * A narrow plan bets that an event's row is known, is in no filtered list and points to no other. That holds for most
 * edits, and spares them the other rows. If it fails, the transaction starts again with a plan that makes no bets.
 */
export class Plan {
  /** The fields to read outside rows. */
  readonly outside = new Set<Field>();
  /** The sections to list, each with the fields to read in every row. */
  readonly everyRow = new Map<List, Set<Field>>();
  readonly rows: EventRow[] = [];

  constructor(
    private readonly blueprint: Blueprint,
    private readonly isNarrow: boolean,
  ) {}

  private list(section: List): Set<Field> {
    if (!this.everyRow.has(section)) this.everyRow.set(section, new Set());
    this.outside.add(section.order);
    return this.everyRow.get(section) as Set<Field>;
  }

  read(fields: Iterable<Field>, inEveryRow = false): void {
    for (const field of fields) {
      if (!field.section) this.outside.add(field);
      else if (inEveryRow) this.list(field.section).add(field);
    }
  }

  private reach({ near, spans }: Reach, inEveryRow: boolean): void {
    this.read(near, inEveryRow);
    for (const { section, fields, lazy } of spans) {
      if (lazy && this.isNarrow && this.everyRow.size === 0) continue;
      this.list(section);
      this.read(fields, true);
    }
  }

  /** Plans for something that has these needs, in these rows. */
  add(needs: Needs, rows: EventRow[] = []): Due {
    const { blueprint, isNarrow } = this;
    const due: Due = { rows, derivations: new Map(), rosters: [], bets: [] };
    const own = new Set<List | undefined>(rows.map(({ section }) => section));
    const reshaped = new Set([...needs.reshapes, ...(isNarrow ? [] : own)]);
    // What may change in any row, and what may change outside rows or in all of them.
    const [changed, everywhere] = [new Set<Field>(), new Set<Field>()];
    const mayChange = (fields: Iterable<Field>, inEveryRow: boolean) => {
      for (const field of fields) (inEveryRow || !field.section ? everywhere : changed).add(field);
    };
    const isChanged = (field: Field) => changed.has(field) || everywhere.has(field);

    this.rows.push(...rows);
    this.reach(needs, false);
    mayChange(needs.changes, false);
    mayChange(needs.changesEverywhere, true);

    for (const section of blueprint.sections) {
      if (!own.has(section) && !reshaped.has(section) && !isChanged(section.order)) continue;
      due.rosters.push(section);
      this.read([section.roster, section.order]);
      mayChange([section.roster], true);
      if (needs.shrinks.has(section) || (own.has(section) && !isNarrow)) this.list(section);
      // A new row may be a copy of any other.
      if (!isNarrow && needs.reshapes.has(section)) this.read(inputsOf(section), true);
      const links = needs.shrinks.has(section) ? linksTo(section, blueprint) : [];
      this.read(links, true);
      mayChange(links, true);
    }

    const isSpanDue = (span: Span): boolean => {
      const { section, fields, where, lazy } = span;
      if (!lazy && isChanged(section.order)) return true;
      const mayDiffer = reshaped.has(section) || [...fields].some(isChanged);
      const mayBet = isNarrow && where && !isChanged(where) && !this.everyRow.has(section);
      if (mayDiffer && !mayBet) return true;
      if (mayDiffer || own.has(section)) due.bets.push({ span, isChanged: mayDiffer });
      return false;
    };

    for (const derivation of blueprint.derivations) {
      const { section, near, gives, spans } = derivation;
      // An edit to a derived field runs its derivation too, which puts it back.
      const watched = [...near, ...gives];
      const isEverywhere = watched.some((field) => everywhere.has(field)) || spans.some(isSpanDue);
      if (isEverywhere || watched.some(isChanged)) {
        due.derivations.set(derivation, isEverywhere ? "everywhere" : "own rows");
        this.read(gives, isEverywhere);
        this.reach(derivation, isEverywhere);
        mayChange(gives, isEverywhere);
      } else if (section && reshaped.has(section)) this.reach(derivation, false);
      else if (section && own.has(section)) this.read(near);
    }
    return due;
  }
}
