import { clearNotice, showNotice } from "./notices.ts";
import type { Trouble } from "./vault.ts";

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
