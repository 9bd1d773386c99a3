// Where in local storage a sheet's records lie.

export interface Shelf {
  /** Starts each of its keys. */
  prefix: string;
  format: number;
}

/** Format 2 goes by an id, which outlasts a rename and differs between two sheets of one name. */
export const shelfOf = (id: string): Shelf => ({ prefix: `orbwright/${encodeURIComponent(id)}:`, format: 2 });

/** Format 1 went by the sheet's name. */
export const firstShelfOf = (name: string): Shelf => ({ prefix: `orbwright:${encodeURIComponent(name)}:`, format: 1 });

/** The format 2 shelf that a key belongs to. */
export function shelfAround(key: string): Shelf | undefined {
  const prefix = /^orbwright\/[^:]*:/.exec(key)?.[0];
  return prefix ? { prefix, format: 2 } : undefined;
}
