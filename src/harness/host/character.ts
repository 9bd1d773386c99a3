import type { DropTarget } from "../../roll20/markup/index.ts";
import {
  fullName,
  isImageAttribute,
  orderAttribute,
  orderedSection,
  type RowAddress,
  rowPrefix,
  splitRowName,
} from "../../roll20/names.ts";
import type { Attrs, CompendiumPage, Value } from "../api.ts";
import { droppedValues } from "../compendium/drop.ts";
import type { EventDetails } from "../protocol.ts";
import type { Quirks } from "../quirks.ts";
import { type AttributeChange, changeEvents, isNoticed, type Source, valuelessChange } from "./events.ts";
import type { Observer } from "./host.ts";
import type { Layout } from "./layout.ts";
import type { Scheduler } from "./scheduler.ts";
import { Store } from "./store.ts";

/** What differs since a watcher was last told. Names are in lower case. */
export interface Difference {
  names: Set<string>;
  /** Sections whose rows came, went or moved. */
  sections: Set<string>;
}

interface Surroundings {
  layout: Layout;
  quirks: Quirks;
  scheduler: Scheduler;
  observer: Pick<Observer, "changed">;
}

const noDifference = (): Difference => ({ names: new Set(), sections: new Set() });

/** The rows that `order` lists, then the rest. That list may be in any case, and may name deleted rows. */
function inOrder(ids: string[], order: string): string[] {
  const spelling = new Map(ids.map((id) => [id.toLowerCase(), id]));
  const listed = order.split(",").flatMap((id) => spelling.get(id.trim().toLowerCase()) ?? []);
  return [...new Set([...listed, ...spelling.values()])];
}

/** A character's attributes and rows, and the events that changing them raises. */
export class Character {
  readonly id: string;
  readonly watchers = new Set<(difference: Difference) => void>();
  store = new Store();
  readonly #around: Surroundings;
  readonly #journalName: string;
  /** By section, the rows that came since the sheet opened. Until a field is written, one is only on the screen. */
  readonly #added = new Map<string, Map<string, string>>();
  /** By section, the order that the screen keeps although a worker has stored another. */
  readonly #shownOrders = new Map<string, string>();
  #difference = noDifference();

  constructor(around: Surroundings, id: string, journalName: string, attrs: Attrs) {
    this.#around = around;
    this.id = id;
    this.#journalName = journalName;
    this.restore(attrs);
  }

  get name(): string {
    return String(this.read("character_name"));
  }

  /** The stored value, or else the default. */
  read(name: string): Value | undefined {
    const stored = this.store.get(name);
    if (stored !== undefined) return stored;
    const key = name.toLowerCase();
    if (key === "character_id") return this.id;
    if (key === "character_name") return this.#journalName;
    if (isImageAttribute(key)) return "";
    const row = splitRowName(key);
    return row?.field
      ? this.#around.layout.defaultOf(row.section, row.field)
      : this.#around.layout.defaultOf(undefined, key);
  }

  attrs(): Record<string, string> {
    return Object.fromEntries(this.store.entries().map(([name, value]) => [name, String(value)]));
  }

  /** Replaces everything that is stored, with no events: what another viewer's changes look like from here. */
  restore(attrs: Attrs): void {
    const before = this.store;
    for (const [name] of before.entries()) this.#touch(name, true);
    this.store = new Store();
    this.#shownOrders.clear();
    for (const [name, value] of Object.entries(attrs)) {
      this.store.set(name, String(value));
      this.#touch(name, true);
    }
    for (const [section, rows] of this.#added) {
      for (const id of rows.keys())
        if (before.rowId({ section, id }) && !this.store.rowId({ section, id })) rows.delete(id);
    }
  }

  /** In display order. */
  rowIds(section: string): string[] {
    const added = this.#added.get(section) ?? new Map<string, string>();
    const older = this.store.rowIds(section).filter((id) => !added.has(id.toLowerCase()));
    return inOrder([...older, ...added.values()], this.#shownOrder(section));
  }

  #shownOrder(section: string): string {
    return this.#shownOrders.get(section) ?? String(this.store.get(orderAttribute(section)) ?? "");
  }

  /** The row's own spelling of its id, if the row is on the sheet. */
  rowId(row: RowAddress): string | undefined {
    return this.store.rowId(row) ?? this.#added.get(row.section)?.get(row.id.toLowerCase());
  }

  write(values: [string, Value][], source: Source, silent = false): void {
    const { quirks, scheduler } = this.#around;
    const allowed = values.filter(([name]) => source === "api" || !isImageAttribute(name));
    const changes = allowed.map(([name, value]) => this.#put(name, value, source));
    changes.forEach((change, place) => {
      const isQuiet = silent && !(quirks.silentRowsLeak && splitRowName(change.name));
      if (isQuiet || !isNoticed(change, quirks)) return;
      const later = quirks.staleReadsInEvents ? changes.slice(place + 1) : [];
      const stale = new Map(later.map(({ name, previous }) => [name.toLowerCase(), previous]));
      for (const event of changeEvents(change, source, quirks, (name) => this.read(name))) {
        scheduler.send({ type: "event", character: this.id, ...event }, stale);
      }
    });
  }

  /** Fills the target's fields from a compendium page, all before any handler reads them. */
  drop(page: CompendiumPage, target: DropTarget, row?: RowAddress): void {
    const { dropIsPlayer, sheetDropFiresEvent } = this.#around.quirks;
    const values = droppedValues(page, target).map(([name, value]): [string, Value] => [fullName(name, row), value]);
    this.write(values, dropIsPlayer ? "player" : "api");
    if (sheetDropFiresEvent) this.fire("sheet:compendium-drop", {});
  }

  #put(name: string, value: Value, source: Source): AttributeChange {
    const { quirks, observer } = this.#around;
    const ordered = orderedSection(name);
    if (ordered && source === "sheetworker" && !quirks.orderWritesMoveRows) {
      this.#shownOrders.set(ordered, this.#shownOrder(ordered));
    } else if (ordered) this.#shownOrders.delete(ordered);
    const change = { name, value, stored: this.store.get(name), previous: this.read(name) };
    const row = change.stored === undefined ? splitRowName(name) : undefined;
    const isNewRow = row !== undefined && this.store.rowId(row) === undefined;
    // Events give ids in lower case, and a worker that echoes one must not rename the player's untouched row.
    const id = isNewRow && row.field ? this.rowId(row) : undefined;
    this.store.set(row && id ? fullName(row.field, { ...row, id }) : name, value);
    if (isNewRow && row.field && !id) this.addRow(row);
    this.#touch(name, isNewRow);
    if (observer.changed && `${change.previous}` !== `${value}`) observer.changed(this, name, change.previous, value);
    return change;
  }

  addRow({ section, id }: RowAddress): void {
    this.#added.set(section, (this.#added.get(section) ?? new Map()).set(id.toLowerCase(), id));
    this.#difference.sections.add(section);
  }

  removeRow(row: RowAddress, sourceType: Source): void {
    const removed = this.store.removeRow(row);
    this.#added.get(row.section)?.delete(row.id.toLowerCase());
    this.#difference.sections.add(row.section);
    if (removed.length === 0) return;
    for (const [name, value] of removed) {
      this.#touch(name, false);
      this.#around.observer.changed?.(this, name, value, undefined);
    }
    const sourceAttribute = rowPrefix(row).toLowerCase();
    const removedInfo = Object.fromEntries(removed.map(([name, value]) => [name.toLowerCase(), value]));
    const subject = this.#around.quirks.removalNamesRow ? sourceAttribute : `repeating_${row.section}`;
    this.fire(`remove:${subject}`, { sourceAttribute, sourceType, removedInfo });
  }

  reorder(section: string, ids: string[], source: Source): void {
    this.write([[orderAttribute(section), ids.join(",")]], source);
    this.#shownOrders.delete(section);
  }

  clickAction(name: string, row: RowAddress | undefined, details: EventDetails): void {
    const { quirks } = this.#around;
    if (row && name.includes("_") && !quirks.rowActionUnderscoresWork) return;
    const subject = fullName(name.toLowerCase(), row);
    const spelled = quirks.clickKeepsRowIdCase ? subject : subject.toLowerCase();
    this.fire(`clicked:${spelled}`, { ...details, sourceAttribute: row && spelled });
  }

  open(): void {
    for (const section of [...this.#added.keys(), ...this.#shownOrders.keys()]) this.#difference.sections.add(section);
    this.#added.clear();
    this.#shownOrders.clear();
    this.fire("sheet:opened", {});
    if (!this.#around.quirks.openFiresBlankChanges) return;
    for (const [name] of this.store.entries()) this.fire(name.toLowerCase(), valuelessChange(name.toLowerCase()));
  }

  fire(name: string, details: EventDetails): void {
    this.#around.scheduler.send({ type: "event", character: this.id, name, details });
  }

  #touch(name: string, rowsDiffer: boolean): void {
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
}
