// What one action has read of a character, and the changes that it has made so far. Nothing here calls Roll20.
import type { Field, WholeField } from "./field.ts";
import type { Section } from "./table.ts";

export class Values {
  /** As read. */
  readonly before = new Map<Field, string>();
  /** What the action has set. */
  readonly after = new Map<Field, string>();

  private readonly forced = new Set<Field>();

  /** The text as stored or typed. */
  raw(field: Field): string {
    const raw = this.after.get(field) ?? this.before.get(field);
    if (raw === undefined) throw new Error(`The action did not read ${field.name}.`);
    return raw;
  }

  get<T>(field: Field<T>): T {
    return field.decode(this.raw(field));
  }

  isValid(field: WholeField): boolean {
    return field.isValid(this.raw(field));
  }

  putRaw(field: Field, raw: string): void {
    if (raw === this.before.get(field)) this.after.delete(field);
    else if (raw !== this.raw(field)) this.after.set(field, raw);
  }

  /** Sets a value. An input that already means it stays as the player typed it. */
  put<T>(field: Field<T>, value: T | number): void {
    if (field.role === "input" && this.get(field) === value) return;
    this.putRaw(field, `${typeof value === "boolean" ? Number(value) : value}`);
  }

  /** Writes a field even if it is unchanged, since a default in the HTML is not in storage. */
  store(field: Field): void {
    this.forced.add(field);
  }

  /** What to write, as pairs of a name and its text. */
  writes(prefix = ""): [string, string][] {
    return [...new Set([...this.after.keys(), ...this.forced])].map((field) => [prefix + field.name, this.raw(field)]);
  }
}

export class Row extends Values {
  /** Roll20 varies the case of an id between calls, so rows are compared by this lower-case form. */
  readonly id: string;
  /** Whether Roll20 holds any of the row's attributes. */
  isStored = true;
  /** Whether the action makes the row. */
  isNew = false;
  /** Where it stood in its section. */
  place = 0;

  constructor(
    readonly section: Section,
    /** The id as it is written. */
    readonly spelling: string,
  ) {
    super();
    this.id = spelling.toLowerCase();
  }

  get prefix(): string {
    return `repeating_${this.section.name}_${this.spelling}`;
  }
}

/** Roll20 marks a row as broken if it was made under an id with no capital letter. */
export const creatable = (id: string): string => (/[A-Z]/.test(id) ? id : id.toUpperCase());

export const idsIn = (list: string): string[] => list.toLowerCase().match(/[^\s,]+/g) ?? [];

export class Character extends Values {
  /** The rows that were read or added, in display order. */
  private readonly loaded = new Map<Section, Row[]>();
  /** The sections of which every row was read. */
  readonly complete = new Set<Section>();
  readonly removed: Row[] = [];
  /** Rows that are gone from Roll20, but whose deletion an action has yet to record. */
  isGone: (id: string) => boolean = () => false;

  constructor(private readonly newId: () => string) {
    super();
  }

  rows(section: Section): Row[] {
    if (!this.loaded.has(section)) this.loaded.set(section, []);
    return this.loaded.get(section) as Row[];
  }

  allRows(): Row[] {
    return [...this.loaded.values()].flat();
  }

  /** Adds a row that holds the initial values, at the end unless given a place. */
  addRow(section: Section, id = this.newId(), place = Infinity): Row {
    const row = new Row(section, creatable(id));
    row.isNew = true;
    row.isStored = false;
    for (const field of section.fields) row.before.set(field, field.initial);
    this.rows(section).splice(place, 0, row);
    return row;
  }

  removeRow(row: Row): void {
    const rows = this.rows(row.section);
    rows.splice(rows.indexOf(row), 1);
    this.removed.push(row);
  }

  /** Makes Roll20 show a section's rows in their present order. */
  fixOrder(section: Section): void {
    this.put(
      section.order,
      this.rows(section)
        .map(({ spelling }) => spelling)
        .join(),
    );
  }

  /** Every attribute to write. A row exists only as its stored fields, so one that Roll20 lacks stores them all. */
  changes(): Record<string, string> {
    for (const row of this.allRows().filter(({ isStored }) => !isStored)) {
      for (const field of row.before.keys()) row.store(field);
    }
    const rows = [...this.allRows(), ...this.removed.filter(({ isStored }) => isStored)];
    return Object.fromEntries([...this.writes(), ...rows.flatMap((row) => row.writes(`${row.prefix}_`))]);
  }
}
