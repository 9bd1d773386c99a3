// What one transaction has read of a character, and the changes that it has made so far. Nothing here calls Roll20.
import { encode } from "../../declare/derived.ts";
import { type Blueprint, type Field, type List, linksTo } from "../../declare/model.ts";
import type { Say } from "../../declare/text.ts";

/** Thrown on reaching for something that was not read. The transaction then starts again, and reads more. */
export class Unread extends Error {
  constructor(
    what: string,
    /** Fields to read besides, in every row. */
    readonly more: Field[] = [],
  ) {
    super(`"${what}" was not read.`);
  }
}

/** The values outside rows, or those of one row, as text. */
export class Cells {
  readonly stored = new Map<Field, string>();
  /** What differs from that by now. */
  changed = new Map<Field, string>();
  /** What has had another value since the totals were stored, whoever changed it. */
  readonly touched = new Set<Field>();
  /** What has been given a value since the totals were last derived, even the one that it had. */
  readonly assigned = new Set<Field>();
  /** What to write even if it is unchanged, since a default in the HTML is not in storage. */
  readonly toStore = new Set<Field>();

  constructor(readonly say: Say) {}

  raw(field: Field): string {
    const raw = this.changed.get(field) ?? this.stored.get(field);
    if (raw === undefined) throw new Unread(field.name);
    return raw;
  }

  put(field: Field, value: unknown): void {
    const raw = encode(value, this.say, field.on);
    if (raw !== this.raw(field)) this.touched.add(field);
    if (raw === this.stored.get(field)) this.changed.delete(field);
    else this.changed.set(field, raw);
    this.assigned.add(field);
  }

  /** Takes values by lower-case attribute name. One that is missing is the field's default. */
  fill(fields: Iterable<Field>, values = new Map<string, string>(), prefix = ""): this {
    for (const field of fields) {
      this.stored.set(field, values.get(prefix + field.name.toLowerCase()) ?? encode(field.initial, this.say));
    }
    return this;
  }
}

/** Roll20 varies the case of names and ids between calls, so a row is known by this lower-case start of its names. */
export const rowKey = (section: List, id: string): string => `repeating_${section.name}_${id}`.toLowerCase();

/** Roll20 marks a row as broken if it was made under an id with no capital letter. */
export const creatable = (id: string): string => (/[A-Z]/.test(id) ? id : id.toUpperCase());

export const idsIn = (list: string): string[] => list.toLowerCase().match(/[^\s,]+/g) ?? [];

/** A list with some of its items in this order, in the places that they hold between them. */
export function rearranged<T>(list: T[], some: T[]): T[] {
  const moving = new Set(some);
  const next = [...moving].reverse();
  return list.map((item) => (moving.has(item) ? (next.pop() as T) : item));
}

export class Row extends Cells {
  readonly id: string;
  readonly key: string;
  /** Whether Roll20 holds any of the row's attributes. */
  isStored = false;
  /** Whether this transaction made it. */
  isAdded = false;
  /** Whether nothing has been derived with it yet. */
  isFresh = true;
  /** Attributes of the row that the sheet does not declare, such as a Mod script's. Only a removal tells of them. */
  others: Record<string, string> = {};

  constructor(
    say: Say,
    readonly section: List,
    /** The id as it is written. */
    readonly spelling: string,
  ) {
    super(say);
    this.id = spelling.toLowerCase();
    this.key = rowKey(section, spelling);
  }
}

/** The row that an event came from. */
export interface EventRow {
  section: List;
  /** As the event spelled it. */
  id: string;
  key: string;
  /** Whether a button was pressed, which can happen in a row that is not stored yet. */
  isPressed?: boolean;
  /** For a row that was deleted: its last values by lower-case name, and whether a write of ours was on its way to it. */
  deleted?: { values: Map<string, string>; isCrossed: boolean };
}

/** A draft as it stood at one moment. */
export interface Snapshot {
  changed: Map<Cells, Map<Field, string>>;
  rows: Map<List, Row[]>;
  removed: Row[];
}

export const rawAt = ({ changed }: Snapshot, cells: Cells, field: Field): string =>
  changed.get(cells)?.get(field) ?? (cells.stored.get(field) as string);

/** What a draft knows besides what was read. */
export interface Surroundings {
  blueprint: Blueprint;
  say: Say;
  characterId: string;
  newRowId(): string;
  /** Whether a row was deleted, and its move is yet to come. */
  isDeleted(key: string): boolean;
  /** The fields that were read because an earlier try asked for them. */
  more: Field[];
}

export class Draft extends Cells {
  readonly blueprint: Blueprint;
  /** The ids that Roll20 gave for each section of which every row was read. */
  readonly listing = new Map<List, Set<string>>();
  removed: Row[] = [];
  /** Whether every total is to be derived again, changed or not. */
  repairs = false;
  /** The rows that were read or added, in display order, and the same by key. */
  private held = new Map<List, Row[]>();
  private index = new Map<string, Row>();

  constructor(readonly around: Surroundings) {
    super(around.say);
    this.blueprint = around.blueprint;
  }

  /** Starts the transaction again, unless it may already read and change these fields in every row. */
  need(fields: Field[]): void {
    const lacking = fields.filter((field) => !this.around.more.includes(field));
    if (lacking[0]) throw new Unread(lacking[0].name, lacking);
  }

  /** The rows at hand, which may be only some. */
  someRows(section: List): Row[] {
    if (!this.held.has(section)) this.held.set(section, []);
    return this.held.get(section) as Row[];
  }

  rows(section: List): Row[] {
    if (!this.listing.has(section)) throw new Unread(section.name);
    return this.someRows(section);
  }

  allRows(): Row[] {
    return [...this.held.values()].flat();
  }

  /** A row that is at hand. */
  find(key: string): Row | undefined {
    return this.index.get(key);
  }

  row(section: List, id: string): Row | undefined {
    const row = this.find(rowKey(section, id));
    if (!row) this.rows(section);
    return row;
  }

  /** Where a field's value is, as seen from a row. */
  cellsOf(field: Field, row: Row | undefined): Cells {
    return field.section ? (row as Row) : this;
  }

  hold(row: Row, place = Infinity): Row {
    this.someRows(row.section).splice(place, 0, row);
    this.index.set(row.key, row);
    return row;
  }

  /** Adds a row that holds the defaults, at the end unless given a place. */
  addRow(section: List, id = this.around.newRowId(), place = Infinity): Row {
    const row = new Row(this.say, section, creatable(id)).fill(section.fields);
    row.isAdded = true;
    return this.hold(row, place);
  }

  /** Removes rows, and clears the links to them. */
  removeRows(gone: readonly Row[]): void {
    const keys = new Set(gone.map(({ key }) => key));
    for (const key of keys) this.index.delete(key);
    this.removed = [...this.removed, ...gone.filter(({ isAdded }) => !isAdded)];
    for (const section of new Set(gone.map((row) => row.section))) {
      const staying = this.someRows(section).filter(({ key }) => !keys.has(key));
      this.held.set(section, staying);
      for (const link of linksTo(section, this.blueprint)) {
        for (const row of this.rows(link.section as List)) {
          if (keys.has(rowKey(section, link.decode(row.raw(link)) as string))) row.put(link, "");
        }
      }
    }
  }

  /** Lets go of a row that is not stored, unless it has been changed or something now names it. */
  forgetIfBlank(row: Row): void {
    const names = ({ changed }: Cells) => [...changed.values()].some((raw) => idsIn(raw).includes(row.id));
    if (row.isStored || row.changed.size > 0 || [this, ...this.allRows()].some(names)) return;
    const others = this.someRows(row.section).filter((each) => each !== row);
    this.held.set(row.section, others);
    this.index.delete(row.key);
  }

  arrange(section: List, ids: string[]): void {
    const moving = ids.flatMap((id) => this.row(section, id) ?? []);
    this.held.set(section, rearranged(this.rows(section), moving));
  }

  /** Makes Roll20 show a section's rows in their present order. */
  fixOrder(section: List): void {
    const ids = this.rows(section).map(({ spelling }) => spelling);
    this.put(section.order, ids.join());
  }

  snapshot(): Snapshot {
    return {
      changed: new Map([this, ...this.allRows()].map((cells) => [cells, new Map(cells.changed)])),
      rows: new Map([...this.held].map(([section, rows]) => [section, [...rows]])),
      removed: this.removed,
    };
  }

  restore({ changed, rows, removed }: Snapshot): void {
    for (const [cells, values] of changed) cells.changed = values;
    this.held = rows;
    this.index = new Map(this.allRows().map((row) => [row.key, row]));
    this.removed = removed;
  }
}
