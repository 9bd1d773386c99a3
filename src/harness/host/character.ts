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
import type { EventDetails, Task } from "../protocol.ts";
import type { Quirks } from "../quirks.ts";
import { type AttributeChange, changeEvents, isNoticed, type Source, valuelessChange } from "./events.ts";
import type { Layout } from "./layout.ts";
import type { Job } from "./scheduler.ts";
import { Screen } from "./screen.ts";
import type { Store } from "./store.ts";

/** What all the browsers share of a character. */
export interface JournalEntry {
  id: string;
  name: string;
  store: Store;
  /** The character, as each browser has it. */
  copies: Set<Character>;
}

export interface ChangeObserver {
  /** An attribute reads differently. `value` is undefined when its row was removed. */
  changed?(character: Character, name: string, previous: Value | undefined, value: Value | undefined): void;
}

interface Browser {
  layout: Layout;
  quirks: Quirks;
  observer: ChangeObserver;
  send(task: Task, stale?: Job["stale"]): void;
}

/** A character in one browser: its attributes and rows, and the events that changing them raises there. */
export class Character {
  readonly id: string;
  readonly store: Store;
  readonly screen: Screen;
  readonly watchers: Screen["watchers"];
  readonly #browser: Browser;
  readonly #entry: JournalEntry;

  constructor(browser: Browser, entry: JournalEntry) {
    this.#browser = browser;
    this.#entry = entry;
    this.id = entry.id;
    this.store = entry.store;
    this.screen = new Screen(entry.store);
    this.watchers = this.screen.watchers;
    entry.copies.add(this);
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
    if (key === "character_name") return this.#entry.name;
    if (isImageAttribute(key)) return "";
    const row = splitRowName(key);
    return row?.field
      ? this.#browser.layout.defaultOf(row.section, row.field)
      : this.#browser.layout.defaultOf(undefined, key);
  }

  attrs(): Record<string, string> {
    return Object.fromEntries(this.store.entries().map(([name, value]) => [name, String(value)]));
  }

  /** Replaces everything that is stored, with no events. */
  restore(attrs: Attrs): void {
    const { store } = this;
    const [before, rows] = [store.entries(), store.rows()];
    store.clear();
    for (const [name, value] of Object.entries(attrs)) store.set(name, String(value));
    for (const { screen } of this.#entry.copies) {
      screen.followOrders();
      for (const [name] of [...before, ...store.entries()]) screen.touch(name, true);
      for (const row of rows) if (!store.rowId(row)) screen.removeRow(row);
    }
  }

  /** In display order. */
  rowIds(section: string): string[] {
    return this.screen.rowIds(section);
  }

  /** The row's own spelling of its id, if the row is on the sheet. */
  rowId(row: RowAddress): string | undefined {
    return this.screen.rowId(row);
  }

  write(values: [string, Value][], source: Source, silent = false): void {
    const { quirks } = this.#browser;
    const allowed = values.filter(([name]) => source === "api" || !isImageAttribute(name));
    const changes = allowed.map(([name, value]) => this.#put(name, value, source));
    changes.forEach((change, place) => {
      const isQuiet = silent && !(quirks.silentRowsLeak && splitRowName(change.name));
      if (isQuiet || !isNoticed(change, quirks)) return;
      const later = quirks.staleReadsInEvents ? changes.slice(place + 1) : undefined;
      const stale = later && new Map(later.map(({ name, previous }) => [name.toLowerCase(), previous]));
      const events = changeEvents(change, source, quirks, (name) => this.read(name));
      for (const copy of this.#hearers()) {
        for (const event of events) copy.#browser.send({ type: "event", character: this.id, ...event }, stale);
      }
    });
  }

  /** Whose handlers run on a change. With no other viewer, this browser stands in for one. */
  #hearers(): Character[] {
    if (!this.#browser.quirks.otherViewersRunHandlers) return [this];
    const others = [...this.#entry.copies].filter((copy) => copy !== this);
    return others.length > 0 ? [this, ...others] : [this, this];
  }

  /** Fills the target's fields from a compendium page, all before any handler reads them. */
  drop(page: CompendiumPage, target: DropTarget, row?: RowAddress): void {
    const { dropIsPlayer, sheetDropFiresEvent } = this.#browser.quirks;
    const values = droppedValues(page, target).map(([name, value]): [string, Value] => [fullName(name, row), value]);
    this.write(values, dropIsPlayer ? "player" : "api");
    if (sheetDropFiresEvent) this.fire("sheet:compendium-drop", {});
  }

  #put(name: string, value: Value, source: Source): AttributeChange {
    const { quirks, observer } = this.#browser;
    const { copies } = this.#entry;
    const ordered = orderedSection(name);
    for (const { screen } of copies) {
      if (ordered && source === "sheetworker" && !quirks.orderWritesMoveRows) screen.keepOrder(ordered);
      else if (ordered) screen.followOrder(ordered);
    }
    const change = { name, value, stored: this.store.get(name), previous: this.read(name) };
    const row = change.stored === undefined ? splitRowName(name) : undefined;
    if (row?.field && !this.store.rowId(row)) this.#storeRow(row, name, value);
    else this.store.set(name, value);
    for (const { screen } of copies) screen.touch(name);
    if (observer.changed && `${change.previous}` !== `${value}`) observer.changed(this, name, change.previous, value);
    return change;
  }

  /** Stores the first field of a row, which makes the row known to every browser. */
  #storeRow(row: RowAddress & { field: string }, name: string, value: Value): void {
    // Events give ids in lower case, and a worker that echoes one must not rename the player's untouched row.
    const id = this.rowId(row);
    this.store.set(id ? fullName(row.field, { ...row, id }) : name, value);
    // Rows stay in the order of their adding, whichever is written first.
    for (const later of id ? this.screen.rowsAddedAfter(row) : []) this.store.renew(later);
    for (const { screen } of this.#entry.copies) screen.addRow({ ...row, id: id ?? row.id });
  }

  addRow(row: RowAddress): void {
    this.screen.addRow(row);
  }

  removeRow(row: RowAddress, sourceType: Source): void {
    const removed = this.store.removeRow(row);
    for (const { screen } of this.#entry.copies) {
      screen.removeRow(row);
      for (const [name] of removed) screen.touch(name);
    }
    if (removed.length === 0) return;
    for (const [name, value] of removed) this.#browser.observer.changed?.(this, name, value, undefined);
    const sourceAttribute = rowPrefix(row).toLowerCase();
    const removedInfo = Object.fromEntries(removed.map(([name, value]) => [name.toLowerCase(), value]));
    const subject = this.#browser.quirks.removalNamesRow ? sourceAttribute : `repeating_${row.section}`;
    this.fire(`remove:${subject}`, { sourceAttribute, sourceType, removedInfo });
  }

  reorder(section: string, ids: string[], source: Source): void {
    this.write([[orderAttribute(section), ids.join(",")]], source);
    for (const { screen } of this.#entry.copies) screen.followOrder(section);
  }

  clickAction(name: string, row: RowAddress | undefined, details: EventDetails): void {
    const { quirks } = this.#browser;
    if (row && name.includes("_") && !quirks.rowActionUnderscoresWork) return;
    const subject = fullName(name.toLowerCase(), row);
    const spelled = quirks.clickKeepsRowIdCase ? subject : subject.toLowerCase();
    this.fire(`clicked:${spelled}`, { ...details, sourceAttribute: row && spelled });
  }

  open(): void {
    this.screen.reopen();
    this.fire("sheet:opened", {});
    if (!this.#browser.quirks.openFiresBlankChanges) return;
    for (const [name] of this.store.entries()) this.fire(name.toLowerCase(), valuelessChange(name.toLowerCase()));
  }

  fire(name: string, details: EventDetails): void {
    this.#browser.send({ type: "event", character: this.id, name, details });
  }

  /** Its browser has closed. */
  leave(): void {
    this.#entry.copies.delete(this);
  }
}
