import type { PlayedSheet } from "../data.ts";
import type { Vault } from "../storage/vault.ts";
import { copyOnClick } from "../ui/copy.ts";
import { byId } from "../ui/elements.ts";

/** The tools above the sheet. Returns what shows a new sheet's name and tools. */
export function createToolbar(sheet: () => PlayedSheet): () => void {
  copyOnClick("copy-html", () => sheet().html);
  copyOnClick("copy-css", () => sheet().css);
  copyOnClick("copy-translation", () => JSON.stringify(sheet().translation, null, 2));
  byId("print").onclick = () => print();
  const toggle = byId("tools-toggle");
  toggle.onclick = () => toggle.setAttribute("aria-expanded", String(toggle.getAttribute("aria-expanded") === "false"));
  return () => {
    document.title = sheet().name;
    byId("title").textContent = sheet().name;
    byId("copy-translation").hidden = !sheet().translation;
  };
}

/** Starts as the player left it. Failing that it follows their system, if the sheet has styles for dark mode. */
export function createDarkSwitch(vault: Vault, { css }: PlayedSheet, onChange: (isDark: boolean) => void): void {
  const box = byId<HTMLInputElement>("dark");
  function apply(): void {
    box.setAttribute("aria-checked", String(box.checked));
    document.body.classList.toggle("play-dark", box.checked);
    onChange(box.checked);
  }
  box.onchange = () => {
    apply();
    vault.prefer({ dark: box.checked });
  };
  box.checked =
    vault.preferences().dark ?? (matchMedia("(prefers-color-scheme: dark)").matches && css.includes("darkmode"));
  apply();
}
