import { type RowAddress, splitRowName } from "../../roll20/names.ts";
import type { Value } from "../api.ts";

interface StoredRow {
  id: string;
  /** The lower-case names of its attributes. */
  keys: Set<string>;
}

/** One character's stored attributes. Names match in any case, and keep the spelling of their first write. */
export class Store {
  readonly #values = new Map<string, { name: string; value: Value }>();
  readonly #sections = new Map<string, Map<string, StoredRow>>();

  get(name: string): Value | undefined {
    return this.#values.get(name.toLowerCase())?.value;
  }

  set(name: string, value: Value): void {
    const key = name.toLowerCase();
    const entry = this.#values.get(key);
    if (entry) entry.value = value;
    else this.#values.set(key, { name: this.#joinRow(name), value });
  }

  /** A row exists only as its attributes. Returns the name with the row's own spelling of its id. */
  #joinRow(name: string): string {
    const address = splitRowName(name);
    if (!address?.field) return name;
    const rows = this.#sections.get(address.section) ?? new Map<string, StoredRow>();
    const row = rows.get(address.id.toLowerCase()) ?? { id: address.id, keys: new Set() };
    row.keys.add(name.toLowerCase());
    this.#sections.set(address.section, rows.set(row.id.toLowerCase(), row));
    return name.replace(/^([^_]+_[^_]+_)[^_]+/, (_, head) => head + row.id);
  }

  /** The stored spelling of a row's id, if the row exists. */
  rowId({ section, id }: RowAddress): string | undefined {
    return this.#sections.get(section)?.get(id.toLowerCase())?.id;
  }

  /** In the order of their making. */
  rowIds(section: string): string[] {
    return Array.from(this.#sections.get(section)?.values() ?? [], ({ id }) => id);
  }

  /** Returns what the row held. */
  removeRow({ section, id }: RowAddress): [string, Value][] {
    const rows = this.#sections.get(section);
    const removed = [...(rows?.get(id.toLowerCase())?.keys ?? [])].flatMap((key) => this.#values.get(key) ?? []);
    for (const { name } of removed) this.#values.delete(name.toLowerCase());
    rows?.delete(id.toLowerCase());
    return removed.map(({ name, value }) => [name, value]);
  }

  /** Makes a row the newest, if it is stored. */
  renew(row: RowAddress): void {
    for (const [name, value] of this.removeRow(row)) this.set(name, value);
  }

  rows(): RowAddress[] {
    return [...this.#sections.keys()].flatMap((section) => this.rowIds(section).map((id) => ({ section, id })));
  }

  clear(): void {
    this.#values.clear();
    this.#sections.clear();
  }

  entries(): [string, Value][] {
    return Array.from(this.#values.values(), ({ name, value }) => [name, value]);
  }
}
