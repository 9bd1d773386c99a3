// A sheet's characters in local storage. Each has a key of its own, so tabs with different characters never meet.

export type Stored = Record<string, string>;
export type Trouble = "blocked" | "full" | "unreadable";

interface Preferences {
  dark?: boolean;
  character?: string;
}

const format = 1;

function parse(text: string): Record<string, unknown> | undefined {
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
  const kept = Object.entries(theirs).filter(([name]) => Object.hasOwn(mine, name) || !Object.hasOwn(base, name));
  const changed = Object.entries(mine).filter(([name, value]) => base[name] !== value);
  return Object.fromEntries([...kept, ...changed]);
}

export class Vault {
  readonly #prefix: string;
  readonly #storage: () => Storage;
  readonly #report: (trouble: Trouble, key: string) => void;

  /** `storage` is a function, because merely naming `localStorage` throws where it is blocked. */
  constructor(sheetName: string, storage: () => Storage, report: (trouble: Trouble, key: string) => void) {
    this.#prefix = `orbwright:${encodeURIComponent(sheetName)}:`;
    this.#storage = storage;
    this.#report = report;
  }

  /** The id of the character that a storage key holds, if it holds one of this sheet's. */
  idIn(key: string | null): string | undefined {
    const start = this.#keyOf("");
    return key?.startsWith(start) ? key.slice(start.length) : undefined;
  }

  /** Oldest first. */
  ids(): string[] {
    const keys = this.#use((storage) => Array.from({ length: storage.length }, (_, place) => storage.key(place)));
    return (keys ?? []).flatMap((key) => this.idIn(key) ?? []).sort();
  }

  /** A record that is damaged, or from a later release, is `"unreadable"` and must be left as it is. */
  read(id: string): Stored | "unreadable" | undefined {
    const text = this.#use((storage) => storage.getItem(this.#keyOf(id)));
    if (text === null || text === undefined) return undefined;
    const attrs = parse(text)?.attrs;
    if (isStored(attrs)) return attrs;
    this.#report("unreadable", this.#keyOf(id));
    return "unreadable";
  }

  /** Returns whether it was saved. */
  write(id: string, attrs: Stored): boolean {
    const text = JSON.stringify({ format, attrs });
    return this.#use((storage) => storage.setItem(this.#keyOf(id), text) ?? true) ?? false;
  }

  remove(id: string): void {
    this.#use((storage) => storage.removeItem(this.#keyOf(id)));
  }

  preferences(): Preferences {
    const { dark, character } = parse(this.#use((storage) => storage.getItem(this.#preferencesKey)) ?? "") ?? {};
    return { dark: typeof dark === "boolean" ? dark : undefined, character: character?.toString() };
  }

  prefer(change: Preferences): void {
    this.#use((storage) => {
      const record = parse(storage.getItem(this.#preferencesKey) ?? JSON.stringify({ format }));
      if (record) storage.setItem(this.#preferencesKey, JSON.stringify({ ...record, ...change }));
    });
  }

  get #preferencesKey(): string {
    return `${this.#prefix}preferences`;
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
