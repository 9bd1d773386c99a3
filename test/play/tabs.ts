import { SavedCharacters } from "../../src/play/storage/saved-characters.ts";
import { shelfOf } from "../../src/play/storage/shelf.ts";
import { Vault } from "../../src/play/storage/vault.ts";

/** Local storage that holds `room` characters of text. */
export function createStorage(entries = {}) {
  const items = new Map(Object.entries(entries));
  return {
    items,
    room: Infinity,
    get length() {
      return items.size;
    },
    key: (place) => [...items.keys()][place] ?? null,
    getItem: (key) => items.get(key) ?? null,
    removeItem: (key) => items.delete(key),
    setItem(key, value) {
      const size = [...new Map(items).set(key, value)].flat().join("").length;
      if (size > this.room) throw new DOMException("", "QuotaExceededError");
      items.set(key, value);
    },
  };
}

export function openTab(storage, id = "My sheet") {
  const troubles = [];
  const reach = typeof storage === "function" ? storage : () => storage;
  const vault = new Vault(shelfOf(id), reach, (trouble) => troubles.push(trouble));
  const saved = new SavedCharacters(vault);
  const edit = (character, change) => saved.sync(character, { ...saved.attrsOf(character), ...change });
  return { vault, saved, troubles, edit };
}
