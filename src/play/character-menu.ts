import { ask } from "./dialog.ts";
import { byId, create } from "./elements.ts";
import type { SavedCharacters } from "./saved-characters.ts";

interface Choices {
  currentId(): string;
  open(id: string): void;
  rename(name: string): void;
  remove(id: string): void;
}

const nameIn = (saved: SavedCharacters, id: string): string => saved.attrsOf(id).character_name?.trim() || "Unnamed";

export function unusedName(saved: SavedCharacters): string {
  const taken = new Set(saved.ids.map((id) => nameIn(saved, id)));
  let number = taken.size + 1;
  while (taken.has(`Character ${number}`)) number++;
  return `Character ${number}`;
}

/** The list of characters and its buttons. Returns what redraws the list. */
export function createCharacterMenu(saved: SavedCharacters, { currentId, open, rename, remove }: Choices): () => void {
  const list = byId<HTMLSelectElement>("character");
  const askName = async (prompt: string, accept: string, initial: string) => {
    const name = await ask({ prompt, accept, initial });
    return name === null ? null : name.trim() || initial;
  };

  list.onchange = () => open(list.value);
  byId("new-character").onclick = async () => {
    const name = await askName("Name the new character", "Create", unusedName(saved));
    if (name) open(saved.add({ character_name: name }));
  };
  byId("rename-character").onclick = async () => {
    const name = await askName("Rename this character", "Rename", nameIn(saved, currentId()));
    if (name) rename(name);
  };
  byId("delete-character").onclick = async () => {
    const id = currentId();
    const prompt = `Delete ${nameIn(saved, id)}? This cannot be undone.`;
    if ((await ask({ prompt, accept: "Delete" })) !== null) remove(id);
  };

  return () => {
    list.replaceChildren(...saved.ids.map((id) => create("option", { value: id }, nameIn(saved, id))));
    list.value = currentId();
  };
}
