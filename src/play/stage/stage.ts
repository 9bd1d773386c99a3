// The sheet's frame. A frame of its own gives the sheet's media queries its width, and keeps its styles from the page.

import { showSheet, type ViewOptions } from "../../harness/dom/view.ts";
import { reachesChat, sanitizeCss } from "../../roll20/css/index.ts";
import type { PlayedSheet } from "../data.ts";
import { byId, create } from "../ui/elements.ts";
import { clearNotice, showNotice } from "../ui/notices.ts";
import { explainEnter, explainMissingPictures } from "./explanations.ts";
import { iconFontsCss } from "./icons/index.ts";
import { LateRows, lateRowsCss } from "./late-rows.ts";
import { printSheetAlone } from "./print.ts";
import { pressShortcut } from "./shortcuts.ts";

/** A link must never take the frame away from the sheet. */
function followLink(event: MouseEvent): void {
  const link = (event.target as Element).closest("a[href]");
  const address = link?.getAttribute("href");
  if (!link || !address) return;
  event.preventDefault();
  if (address.startsWith("#")) link.ownerDocument.getElementById(address.slice(1))?.scrollIntoView();
  else window.open(address, "_blank", "noopener");
}

function openFrame(): Document {
  const frame = create("iframe", { className: "play-frame", title: "Character sheet", name: "sheet" });
  byId("stage").append(frame);
  const page = frame.contentDocument as Document;
  // Only a written doctype takes a new frame out of quirks mode at once.
  page.write('<!doctype html><html lang="en"><title>Sheet</title><body>');
  page.close();
  return page;
}

function styleCards({ css, legacy }: PlayedSheet): void {
  const forChat = sanitizeCss(css, reachesChat);
  byId("card-styles").textContent = iconFontsCss + forChat.css;
  const [rejection] = forChat.rejected;
  const loser = legacy ? "the sheet and its chat cards are" : "chat cards are";
  if (!rejection) clearNotice("css");
  else showNotice("css", "warning", `Roll20's filter rejects this CSS for "${rejection.text}", so ${loser} unstyled.`);
}

export class Stage {
  readonly page = openFrame();
  readonly #lateRows = new LateRows(this.page);
  readonly #sheetStyles = create("style");
  /** By character, how far down their sheet was left. */
  readonly #scrolled = new Map<string, number>();
  #shown: { id: string; stop(): void } | undefined;

  constructor(baseCss: string) {
    const { page } = this;
    page.head.append(create("style", {}, iconFontsCss + lateRowsCss + baseCss), this.#sheetStyles);
    for (const heard of [document, page]) heard.addEventListener("keydown", (event) => pressShortcut(event, page));
    page.addEventListener("click", followLink);
    printSheetAlone(page, () => this.#lateRows.fillAll());
    for (const root of [byId("chat"), page]) explainMissingPictures(root);
    explainEnter(page);
    const width = byId<HTMLSelectElement>("width");
    width.onchange = () => byId("stage").style.setProperty("--sheet-width", width.value);
  }

  show(options: ViewOptions): void {
    const frame = this.page.defaultView as Window;
    const { id } = options.character;
    if (this.#shown) this.#scrolled.set(this.#shown.id, frame.scrollY);
    const [from, top = 0] = [this.#shown ? frame.scrollY : 0, this.#scrolled.get(id)];
    this.#shown?.stop();
    this.#shown = {
      id,
      stop: showSheet(this.page, { ...options, fillLater: (row, fill) => this.#lateRows.add(row, fill) }),
    };
    // Scrolling lays the sheet out there and then.
    if (top > 0 || from > 0) frame.scrollTo({ top, behavior: "instant" });
  }

  /** Text that is still being typed is stored only when its field is left. */
  commitTyping(): void {
    (this.page.activeElement as HTMLElement | null)?.blur();
  }

  setStyles(sheet: PlayedSheet): void {
    this.#sheetStyles.textContent = sheet.legacy ? sanitizeCss(sheet.css).css : sheet.css;
    // Chat's copy is slow to make, and can wait until the sheet is on the screen.
    requestAnimationFrame(() => setTimeout(() => styleCards(sheet)));
  }

  setDark(isDark: boolean): void {
    this.page.body.classList.toggle("sheet-darkmode", isDark);
  }
}
