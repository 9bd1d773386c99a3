// A long list's later rows are filled in after the sheet is on the screen, and laid out only as they near it.
import { rowsAtOnce } from "../../harness/dom/sections.ts";
import { byId } from "../ui/elements.ts";

/** A row that has been near the screen is as any other, so that nothing in it is clipped. */
export const lateRowsCss = `@media screen { .repitem:nth-child(n + ${rowsAtOnce + 1}):not([data-seen]) {
  content-visibility: auto; contain-intrinsic-height: 80px; } }`;

const pause = 150;
const rowsPerSlice = 8;

export class LateRows {
  readonly #waiting = new Map<Element, () => void>();
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(sheet: Document) {
    const onChange = (event: Event) => {
      const row = event.target as Element;
      if ((event as ContentVisibilityAutoStateChangeEvent).skipped || !row.matches(".repitem")) return;
      row.setAttribute("data-seen", "");
      this.#fill(row);
    };
    sheet.addEventListener("contentvisibilityautostatechange", onChange, true);
  }

  add(row: Element, fill: () => void): void {
    this.#waiting.set(row, fill);
    this.#timer ??= setTimeout(() => this.#fillSlice(), pause);
  }

  fillAll(): void {
    for (const row of this.#waiting.keys()) this.#fill(row);
  }

  #fillSlice(): void {
    // The worker's answers come first.
    const isBusy = byId("stage").getAttribute("aria-busy") === "true";
    for (const row of isBusy ? [] : [...this.#waiting.keys()].slice(0, rowsPerSlice)) this.#fill(row);
    this.#timer = this.#waiting.size > 0 ? setTimeout(() => this.#fillSlice(), isBusy ? pause : 0) : undefined;
  }

  #fill(row: Element): void {
    if (row.isConnected) this.#waiting.get(row)?.();
    this.#waiting.delete(row);
  }
}
