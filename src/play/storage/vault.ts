// A sheet's characters in local storage. Each has a key of its own, so tabs with different characters never meet.
import { type Shelf, shelfAround } from "./shelf.ts";

export type Stored = Record<string, string>;
export type Trouble = "blocked" | "full" | "unreadable";

/** A stored edit whose change event the worker had no time for before the page closed. */
export type UnheardEdit = Record<"character" | "name" | "previous" | "value", string>;

interface Preferences {
  dark?: boolean;
  character?: string;
  /** The sheet's name when it was last played. */
  name?: string;
  /** The ids of the format 1 characters that have been copied in. */
  carried?: string[];
  /** Whether the player has yet to answer the offer of a namesake's characters. */
  isOffering?: boolean;
  unheard?: UnheardEdit;
}

function parse(text: string, format: number): Record<string, unknown> | undefined {
  try {
    const record = JSON.parse(text);
    return record.format === format ? record : undefined;
  } catch {
    return undefined;
  }
}

const isStored = (attrs: unknown): attrs is Stored =>
  attrs instanceof Object && !Array.isArray(attrs) && Object.values(attrs).every((value) => typeof value === "string");

export const isSame = (one: Stored, other: Stored): boolean =>
  Object.keys(one).length === Object.keys(other).length && Object.keys(one).every((name) => one[name] === other[name]);

/** `theirs`, with whatever `mine` has changed or deleted since `base`. */
export function merge(base: Stored, mine: Stored, theirs: Stored): Stored {
  // The order of the keys is that of the rows.
  if (isSame(base, theirs)) return mine;
  const kept = Object.entries(theirs).filter(([name]) => Object.hasOwn(mine, name) || !Object.hasOwn(base, name));
  const changed = Object.entries(mine).filter(([name, value]) => base[name] !== value);
  return Object.fromEntries([...kept, ...changed]);
}

export class Vault {
  readonly #prefix: string;
  readonly #format: number;
  readonly #storage: () => Storage;
  readonly #report: (trouble: Trouble, key: string) => void;

  /** `storage` is a function, because merely naming `localStorage` throws where it is blocked. */
  constructor({ prefix, format }: Shelf, storage: () => Storage, report: (trouble: Trouble, key: string) => void) {
    this.#prefix = prefix;
    this.#format = format;
    this.#storage = storage;
    this.#report = report;
  }

  beside(shelf: Shelf): Vault {
    return new Vault(shelf, this.#storage, this.#report);
  }

  /** Those of the other sheets that this browser has played. */
  others(): Vault[] {
    const shelves = this.#keys().flatMap((key) => (key.endsWith(":preferences") && shelfAround(key)) || []);
    return shelves.filter(({ prefix }) => prefix !== this.#prefix).map((shelf) => this.beside(shelf));
  }

  /** The id of the character that a storage key holds, if it holds one of this sheet's. */
  idIn(key: string | null): string | undefined {
    const start = this.#keyOf("");
    return key?.startsWith(start) ? key.slice(start.length) : undefined;
  }

  /** Oldest first. */
  ids(): string[] {
    return this.#keys()
      .flatMap((key) => this.idIn(key) ?? [])
      .sort();
  }

  /** A record that is damaged, or from a later release, is `"unreadable"` and must be left as it is. */
  read(id: string): Stored | "unreadable" | undefined {
    const text = this.#use((storage) => storage.getItem(this.#keyOf(id)));
    if (text === null || text === undefined) return undefined;
    const attrs = parse(text, this.#format)?.attrs;
    if (isStored(attrs)) return attrs;
    this.#report("unreadable", this.#keyOf(id));
    return "unreadable";
  }

  /** Returns whether it was saved. */
  write(id: string, attrs: Stored): boolean {
    const text = JSON.stringify({ format: this.#format, attrs });
    return this.#use((storage) => storage.setItem(this.#keyOf(id), text) ?? true) ?? false;
  }

  remove(id: string): void {
    this.#use((storage) => storage.removeItem(this.#keyOf(id)));
  }

  preferences(): Preferences {
    const text = this.#use((storage) => storage.getItem(this.#preferencesKey));
    const { dark, character, name, carried, isOffering, unheard } = parse(text ?? "", this.#format) ?? {};
    return {
      dark: typeof dark === "boolean" ? dark : undefined,
      character: character?.toString(),
      name: name?.toString(),
      carried: Array.isArray(carried) ? carried : undefined,
      isOffering: typeof isOffering === "boolean" ? isOffering : undefined,
      unheard: isStored(unheard) ? (unheard as UnheardEdit) : undefined,
    };
  }

  prefer(change: Preferences): void {
    this.#use((storage) => {
      const format = this.#format;
      const record = parse(storage.getItem(this.#preferencesKey) ?? JSON.stringify({ format }), format);
      if (record) storage.setItem(this.#preferencesKey, JSON.stringify({ ...record, ...change }));
    });
  }

  get #preferencesKey(): string {
    return `${this.#prefix}preferences`;
  }

  #keys(): string[] {
    return this.#use((storage) => Array.from({ length: storage.length }, (_, place) => storage.key(place) ?? "")) ?? [];
  }

  #keyOf(id: string): string {
    return `${this.#prefix}character:${id}`;
  }

  #use<Result>(work: (storage: Storage) => Result): Result | undefined {
    try {
      return work(this.#storage());
    } catch (error) {
      this.#report(Object(error).name === "QuotaExceededError" ? "full" : "blocked", this.#prefix);
      return undefined;
    }
  }
}
