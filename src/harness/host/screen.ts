import { orderAttribute, orderedSection, type RowAddress, splitRowName } from "../../roll20/names.ts";
import type { Store } from "./store.ts";

/** What differs since a watcher was last told. Names are in lower case. */
export interface Difference {
  names: Set<string>;
  /** Sections whose rows came, went or moved. */
  sections: Set<string>;
}

const noDifference = (): Difference => ({ names: new Set(), sections: new Set() });

/** The rows that `order` lists, then the rest. That list may be in any case, and may name deleted rows. */
function inOrder(ids: string[], order: string): string[] {
  const spelling = new Map(ids.map((id) => [id.toLowerCase(), id]));
  const listed = order.split(",").flatMap((id) => spelling.get(id.trim().toLowerCase()) ?? []);
  return [...new Set([...listed, ...spelling.values()])];
}

/** How one browser shows a character's rows, where that differs from what is stored, and what it has yet to redraw. */
export class Screen {
  readonly watchers = new Set<(difference: Difference) => void>();
  readonly #store: Store;
  /** By section, the rows that came since the sheet opened. Until a field is written, one is only on the screen. */
  readonly #added = new Map<string, Map<string, string>>();
  /** By section, the order that the screen keeps although a worker has stored another. */
  readonly #keptOrders = new Map<string, string>();
  #difference = noDifference();

  constructor(store: Store) {
    this.#store = store;
  }

  /** In display order. */
  rowIds(section: string): string[] {
    const added = this.#added.get(section) ?? new Map<string, string>();
    const older = this.#store.rowIds(section).filter((id) => !added.has(id.toLowerCase()));
    return inOrder([...older, ...added.values()], this.#order(section));
  }

  /** The row's own spelling of its id, if the row is on the sheet. */
  rowId(row: RowAddress): string | undefined {
    return this.#store.rowId(row) ?? this.#added.get(row.section)?.get(row.id.toLowerCase());
  }

  rowsAddedAfter({ section, id }: RowAddress): RowAddress[] {
    const ids = [...(this.#added.get(section)?.keys() ?? [])];
    return ids.slice(ids.indexOf(id.toLowerCase()) + 1).map((later) => ({ section, id: later }));
  }

  addRow({ section, id }: RowAddress): void {
    this.#added.set(section, (this.#added.get(section) ?? new Map()).set(id.toLowerCase(), id));
    this.#difference.sections.add(section);
  }

  removeRow({ section, id }: RowAddress): void {
    this.#added.get(section)?.delete(id.toLowerCase());
    this.#difference.sections.add(section);
  }

  keepOrder(section: string): void {
    this.#keptOrders.set(section, this.#order(section));
  }

  followOrder(section: string): void {
    this.#keptOrders.delete(section);
  }

  followOrders(): void {
    for (const section of this.#keptOrders.keys()) this.#difference.sections.add(section);
    this.#keptOrders.clear();
  }

  /** Shows what is stored, and nothing else. */
  reopen(): void {
    for (const section of this.#added.keys()) this.#difference.sections.add(section);
    this.#added.clear();
    this.followOrders();
  }

  touch(name: string, rowsDiffer = false): void {
    if (this.watchers.size === 0) return;
    const key = name.toLowerCase();
    this.#difference.names.add(key);
    const section = orderedSection(key) ?? (rowsDiffer && splitRowName(key)?.section);
    if (section) this.#difference.sections.add(section);
  }

  tellWatchers(): void {
    const difference = this.#difference;
    if (difference.names.size + difference.sections.size === 0) return;
    this.#difference = noDifference();
    for (const watcher of this.watchers) watcher(difference);
  }

  #order(section: string): string {
    return this.#keptOrders.get(section) ?? String(this.#store.get(orderAttribute(section)) ?? "");
  }
}
