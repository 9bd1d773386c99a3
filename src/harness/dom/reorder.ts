const dragEnds = ["pointerup", "pointercancel"];

const handleAt = (event: Event): HTMLElement | null => (event.target as Element).closest(".repcontrol_move");

/** Lets rows be moved by dragging their handle, or with the arrow keys. `move` puts a row in another's place. */
export function enableReordering(root: HTMLElement, move: (row: Element, place: Element) => void): void {
  let dragged: Element | undefined;
  const rowUnder = (event: Event) => {
    const row = (event.target as Element).closest(".repitem");
    return row?.parentElement === dragged?.parentElement ? row : null;
  };

  root.addEventListener("keydown", (event) => {
    const handle = handleAt(event);
    const row = handle?.closest(".repitem");
    const place = { ArrowUp: row?.previousElementSibling, ArrowDown: row?.nextElementSibling }[event.key];
    if (!row || !place) return;
    event.preventDefault();
    move(row, place);
    handle?.focus();
  });

  function drop(event: Event): void {
    for (const type of dragEnds) root.ownerDocument.removeEventListener(type, drop);
    const place = event.type === "pointerup" && rowUnder(event);
    dragged?.classList.remove("ui-sortable-helper");
    if (dragged && place && place !== dragged) move(dragged, place);
    dragged = undefined;
  }

  root.addEventListener("pointerdown", (event) => {
    const handle = handleAt(event);
    if (!handle) return;
    dragged = handle.closest(".repitem") ?? undefined;
    dragged?.classList.add("ui-sortable-helper");
    for (const type of dragEnds) root.ownerDocument.addEventListener(type, drop);
    // A finger captures its pointer, and the row under it would never hear of the drop.
    if (handle.hasPointerCapture?.(event.pointerId)) handle.releasePointerCapture(event.pointerId);
  });
}
