function isShortcut(event: KeyboardEvent, shortcut: string): boolean {
  const keys = shortcut.toLowerCase().split("+");
  const held = { alt: event.altKey, control: event.ctrlKey, meta: event.metaKey, shift: event.shiftKey };
  const pressed = event.key === " " ? "space" : event.key.toLowerCase();
  return keys.at(-1) === pressed && Object.entries(held).every(([key, isDown]) => keys.includes(key) === isDown);
}

/** A sheet cannot hear keys, so the page clicks whichever visible button claims this one in `aria-keyshortcuts`. */
export function pressShortcut(event: KeyboardEvent, sheet: Document): void {
  const target = event.target as Element;
  const isTyping = event.key !== "Escape" && target.matches("input, textarea, select");
  if (!event.key || event.isComposing || isTyping || target.closest("dialog")) return;
  const button = [...sheet.querySelectorAll<HTMLButtonElement>("button[aria-keyshortcuts]:enabled")].find(
    (candidate) =>
      (candidate.getAttribute("aria-keyshortcuts") ?? "").split(" ").some((keys) => isShortcut(event, keys)) &&
      candidate.checkVisibility({ visibilityProperty: true }),
  );
  if (!button) return;
  event.preventDefault();
  button.click();
}
