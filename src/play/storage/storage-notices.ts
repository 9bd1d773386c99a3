import { counted } from "../ui/elements.ts";
import { clearNotice, showNotice } from "../ui/notices.ts";
import { copyCharacters, namesakesOf } from "./carry-over.ts";
import type { SavedCharacters } from "./saved-characters.ts";
import type { Trouble, Vault } from "./vault.ts";

const rescue = "Changes last only until this page closes; Copy JSON, under Attributes, takes a copy.";

export function warnOfStorage(trouble: Trouble, key: string): void {
  const text = {
    blocked: `This browser blocks local storage, so nothing can be saved. ${rescue}`,
    full: `Local storage is full, so the latest changes are not saved. ${rescue}`,
    unreadable: `A saved character is damaged, or comes from a later version. It is left as it is, under "${key}".`,
  }[trouble];
  showNotice(trouble, "warning", text);
}

export function clearStorageWarnings(): void {
  clearNotice("blocked");
  clearNotice("full");
}

/** A sheet with no id of its own starts empty once it is moved, so a first visit offers what its namesakes have. */
export function offerNamesakes(name: string, vault: Vault, saved: SavedCharacters, open: (id: string) => void): void {
  const namesakes = (vault.preferences().isOffering ?? true) ? namesakesOf(name, vault) : [];
  const count = namesakes.flatMap((other) => other.ids()).length;
  vault.prefer({ isOffering: count > 0 });
  if (count === 0) return;
  const text = `Another sheet called ${name} has ${counted(count, "character")} in this browser. Is it this one, moved?`;
  showNotice("namesakes", "info", text, {
    "Copy them here"() {
      const [first] = namesakes.flatMap((other) => copyCharacters(other, saved));
      vault.prefer({ isOffering: false });
      if (first) open(first);
    },
    Dismiss: () => vault.prefer({ isOffering: false }),
  });
}
