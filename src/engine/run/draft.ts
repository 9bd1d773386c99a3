// What one transaction has read of a character, and the changes that it has made so far. Nothing here calls Roll20.
import { encode } from "../declare/derived.ts";
import { type Blueprint, type Field, type List, linksTo } from "../declare/model.ts";
import type { Say } from "../declare/text.ts";

/** Thrown on reaching for something that was not read. The transaction then reads more, and starts again. */
export class Unread extends Error {}

export class Cells {
  /** As read. */
  readonly before = new Map<Field, string>();
  /** What the transaction has set. */
  readonly after = new Map<Field, string>();
  /** What someone else has changed, so that whatever follows from it is due. */
  readonly edited = new Set<Field>();
  private readonly forced = new Set<Field>();

  constructor(readonly say: Say) {}

  /** The text as stored or typed. */
  raw(field: Field): string {
    const raw = this.after.get(field) ?? this.before.get(field);
    if (raw === undefined) throw new Unread(`"${field.name}" was not read.`);
    return raw;
  }

  put(field: Field, value: unknown): void {
    const raw = encode(value, this.say);
    if (raw === this.before.get(field)) this.after.delete(field);
    else if (raw !== this.raw(field)) this.after.set(field, raw);
  }

  /** Writes a field even if it is unchanged, since a default in the HTML is not in storage. */
  store(field: Field): void {
    this.forced.add(field);
  }

  isDirty(field: Field): boolean {
    return this.after.has(field) || this.edited.has(field);
  }

  /** What to write, as pairs of a name and its text. */
  writes(prefix = ""): [string, string][] {
    return [...new Set([...this.after.keys(), ...this.forced])].map((field) => [prefix + field.name, this.raw(field)]);
  }
}

export class DraftRow extends Cells {
  /** Roll20 varies the case of an id between calls, so rows are compared by this lower-case form. */
  readonly id: string;
  /** Whether Roll20 holds any of the row's attributes. */
  isStored = true;
  /** Whether the transaction makes the row. */
  isNew = false;
  /** Whether nothing has been derived with this row yet. */
  isFresh = false;

  constructor(
    say: Say,
    readonly section: List,
    /** The id as it is written. */
    readonly spelling: string,
  ) {
    super(say);
    this.id = spelling.toLowerCase();
  }

  get prefix(): string {
    return `repeating_${this.section.name}_${this.spelling}`;
  }

  /** Gives every field its initial value. */
  blank(): this {
    for (const field of this.section.fields) this.before.set(field, encode(field.initial, this.say));
    return this;
  }
}

/** Roll20 marks a row as broken if it was made under an id with no capital letter. */
export const creatable = (id: string): string => (/[A-Z]/.test(id) ? id : id.toUpperCase());

export const idsIn = (list: string): string[] => list.toLowerCase().match(/[^\s,]+/g) ?? [];

export class Draft extends Cells {
  /** The rows that were read or added, in display order. */
  private readonly loaded = new Map<List, DraftRow[]>();
  private readonly index = new Map<string, DraftRow>();
  /** The sections of which every row was read. */
  readonly listed = new Set<List>();
  readonly removed: DraftRow[] = [];
  /** Whether every derivation is due. */
  repairs = false;

  constructor(
    readonly blueprint: Blueprint,
    say: Say,
    private readonly newId: () => string,
    /** Whether a row is gone from Roll20, though its deletion has yet to be recorded. */
    readonly isPending: (id: string) => boolean,
  ) {
    super(say);
  }

  /** The rows at hand, which may be only some. */
  someRows(section: List): DraftRow[] {
    if (!this.loaded.has(section)) this.loaded.set(section, []);
    return this.loaded.get(section) as DraftRow[];
  }

  rows(section: List): DraftRow[] {
    if (!this.listed.has(section)) throw new Unread(`The section "${section.name}" was not read.`);
    return this.someRows(section);
  }

  row(section: List, id: string): DraftRow | undefined {
    const row = this.index.get(`${section.name} ${id}`);
    if (!row) this.rows(section);
    return row;
  }

  allRows(): DraftRow[] {
    return [...this.loaded.values()].flat();
  }

  /** Where a field's value is, as seen from a row. */
  cellsOf(field: Field, row: DraftRow | undefined): Cells {
    return field.section ? (row as DraftRow) : this;
  }

  holdRow(row: DraftRow, place = Infinity): DraftRow {
    this.someRows(row.section).splice(place, 0, row);
    this.index.set(`${row.section.name} ${row.id}`, row);
    return row;
  }

  /** Adds a row that holds the initial values, at the end unless given a place. */
  addRow(section: List, id = this.newId(), place = Infinity): DraftRow {
    const row = new DraftRow(this.say, section, creatable(id)).blank();
    return this.holdRow(Object.assign(row, { isNew: true, isFresh: true, isStored: false }), place);
  }

  /** Removes rows, and clears the links to them. */
  removeRows(gone: readonly DraftRow[]): void {
    const going = new Set(gone);
    for (const row of going) {
      this.index.delete(`${row.section.name} ${row.id}`);
      if (!row.isNew) this.removed.push(row);
    }
    for (const section of new Set([...going].map((row) => row.section))) {
      const rows = this.someRows(section);
      const ids = new Set(rows.filter((row) => going.has(row)).map(({ id }) => id));
      const staying = rows.filter((row) => !going.has(row));
      this.loaded.set(section, staying);
      for (const link of linksTo(section, this.blueprint)) {
        for (const row of this.rows(link.section as List)) {
          if (ids.has(link.decode(row.raw(link)) as string)) row.put(link, "");
        }
      }
    }
  }

  /** Makes Roll20 show a section's rows in their present order. */
  fixOrder(section: List): void {
    const ids = this.rows(section).map(({ spelling }) => spelling);
    this.put(section.order, ids.join());
  }

  /** Every attribute to write. A row exists only as its stored fields, so one that Roll20 lacks stores its inputs. */
  changes(): Record<string, string> {
    const rows = this.allRows();
    for (const row of rows.filter(({ isFresh }) => isFresh)) {
      const matters = (field: Field) => (field.role === "input" && !field.internal) || row.raw(field) !== "";
      const isDue = (field: Field) => field.stored || (!row.isStored && matters(field));
      for (const field of row.section.fields.filter(isDue)) row.store(field);
    }
    return Object.fromEntries([...this.writes(), ...rows.flatMap((row) => row.writes(`${row.prefix}_`))]);
  }
}
