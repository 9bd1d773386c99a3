import { createIdMaker } from "../../roll20/row-id.ts";
import { isSame, merge, type Stored, type Vault } from "./vault.ts";

interface Entry {
  attrs: Stored;
  /** What storage held when this tab last looked; missing until the first save. */
  base: Stored | undefined;
  /** Where it is saved. It differs from the character's id once its first record has become unreadable. */
  slot: string;
}

// Not row ids: two of those can be the same within a millisecond.
const makeId = createIdMaker(Math.random, Date.now);

/** This tab's characters. They live in memory, so they outlast a storage that fails, and are merged into the vault. */
export class SavedCharacters {
  readonly #vault: Vault;
  readonly #entries = new Map<string, Entry>();

  constructor(vault: Vault) {
    this.#vault = vault;
    this.discover();
  }

  get ids(): string[] {
    return [...this.#entries.keys()];
  }

  get isSaved(): boolean {
    return [...this.#entries.values()].every(({ attrs, base }) => base && isSame(attrs, base));
  }

  attrsOf(id: string): Stored {
    return this.#entries.get(id)?.attrs ?? {};
  }

  nameOf(id: string): string {
    return this.attrsOf(id).character_name?.trim() || "Unnamed";
  }

  /** Takes in the characters that other tabs have made. */
  discover(): void {
    const known = new Set([...this.#entries].flatMap(([id, { slot }]) => [id, slot]));
    for (const id of this.#vault.ids().filter((stored) => !known.has(stored))) {
      const attrs = this.#vault.read(id);
      if (typeof attrs === "object") this.#entries.set(id, { attrs, base: attrs, slot: id });
    }
  }

  add(attrs: Stored, id = makeId()): string {
    this.#entries.set(id, { attrs, base: undefined, slot: id });
    this.sync(id);
    return id;
  }

  remove(id: string): void {
    const slot = this.#entries.get(id)?.slot;
    if (slot && this.#vault.read(slot) !== "unreadable") this.#vault.remove(slot);
    this.#entries.delete(id);
  }

  /** Saves only what this tab has changed, on top of what is stored now. Returns the character as it then stands. */
  sync(id: string, mine = this.attrsOf(id)): Stored {
    const entry = this.#entries.get(id);
    if (!entry) return mine;
    const stored = this.#vault.read(entry.slot);
    if (stored === "unreadable") Object.assign(entry, { slot: makeId(), base: undefined });
    const theirs = typeof stored === "object" ? stored : undefined;
    entry.attrs = theirs ? merge(entry.base ?? {}, mine, theirs) : mine;
    entry.base = theirs ?? entry.base;
    // A character that another tab deleted comes back only if it is played on here.
    const isChanged = !entry.base || !isSame(entry.attrs, entry.base);
    if (isChanged && this.#vault.write(entry.slot, entry.attrs)) entry.base = entry.attrs;
    return entry.attrs;
  }

  /** Whether it was saved, and has since gone from storage. */
  isDeletedElsewhere(id: string): boolean {
    const entry = this.#entries.get(id);
    return entry?.base !== undefined && this.#vault.read(entry.slot) === undefined;
  }
}
