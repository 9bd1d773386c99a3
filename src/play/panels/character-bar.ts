import type { SavedCharacters } from "../storage/saved-characters.ts";
import { type Choice, showChoices } from "../ui/choices.ts";
import { ask } from "../ui/dialog.ts";
import { byId } from "../ui/elements.ts";

interface Commands {
  currentId(): string;
  open(id: string): void;
  add(name: string): void;
  rename(name: string): void;
  remove(id: string): void;
}

export const choicesOf = (saved: SavedCharacters): Choice[] =>
  saved.ids.map((id) => ({ value: id, label: saved.nameOf(id) }));

export function unusedName(saved: SavedCharacters): string {
  const taken = new Set(saved.ids.map((id) => saved.nameOf(id)));
  let number = taken.size + 1;
  while (taken.has(`Character ${number}`)) number++;
  return `Character ${number}`;
}

async function askName(prompt: string, accept: string, initial: string): Promise<string | null> {
  const name = await ask({ prompt, accept, initial });
  return name === null ? null : name.trim() || initial;
}

/** A tab for each character, and the buttons beside them. Returns what redraws the tabs. */
export function createCharacterBar(saved: SavedCharacters, commands: Commands): () => void {
  const { currentId, open, add, rename, remove } = commands;
  byId("new-character").onclick = async () => {
    const name = await askName("Name the new character", "Create", unusedName(saved));
    if (name) add(name);
  };
  byId("rename-character").onclick = async () => {
    const id = currentId();
    const name = await askName("Rename this character", "Rename", saved.nameOf(id));
    // Another tab may have deleted it meanwhile.
    if (name && id === currentId()) rename(name);
  };
  byId("delete-character").onclick = async () => {
    const id = currentId();
    if ((await ask({ prompt: `Delete ${saved.nameOf(id)}? This cannot be undone.`, accept: "Delete" })) !== null)
      remove(id);
  };
  return () => showChoices(byId("characters"), choicesOf(saved), currentId(), open);
}
