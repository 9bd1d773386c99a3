// Brings in characters that were saved somewhere else in this browser.
import type { SavedCharacters } from "./saved-characters.ts";
import { firstShelfOf } from "./shelf.ts";
import { isSame, type Vault } from "./vault.ts";

/** Copies each format 1 character of this name, once. The original stays, since another project may share it. */
export function carryOverFirstFormat(name: string, vault: Vault, saved: SavedCharacters): void {
  const old = vault.beside(firstShelfOf(name));
  const { carried = [], ...preferred } = vault.preferences();
  const waiting = old.ids().filter((id) => !carried.includes(id) && !saved.ids.includes(id));
  for (const id of waiting) {
    const attrs = old.read(id);
    if (typeof attrs !== "object") continue;
    saved.add(attrs, id);
    // With no room for two copies, it moves instead.
    if (!vault.read(id)) {
      old.remove(id);
      saved.sync(id);
    }
    if (vault.read(id)) carried.push(id);
    else old.write(id, attrs);
  }
  if (waiting.length === 0) return;
  const { dark = old.preferences().dark, character = old.preferences().character } = preferred;
  vault.prefer({ dark, character, carried });
}

/** The other shelves that have characters and were last used under this name. One may be this sheet's, before a move. */
export const namesakesOf = (name: string, vault: Vault): Vault[] =>
  vault.others().filter((other) => other.preferences().name === name && other.ids().length > 0);

/** Copies a shelf's characters, and replaces none. Returns their ids. */
export function copyCharacters(from: Vault, saved: SavedCharacters): string[] {
  return from.ids().flatMap((id) => {
    const attrs = from.read(id);
    if (typeof attrs !== "object" || isSame(attrs, saved.attrsOf(id))) return [];
    return saved.add(attrs, saved.ids.includes(id) ? undefined : id);
  });
}
