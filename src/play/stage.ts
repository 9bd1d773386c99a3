// The sheet's frame. A frame of its own gives the sheet's media queries its width, and keeps its styles from the page.
import { chatCss, sanitizeCss } from "../harness/css/index.ts";
import { showSheet, type ViewOptions } from "../harness/dom/view.ts";
import type { PlayedSheet } from "./data.ts";
import { byId, create } from "./elements.ts";
import { iconFontsCss } from "./icons/index.ts";
import { clearNotice, showNotice } from "./notices.ts";
import { pressShortcut } from "./shortcuts.ts";

const emptyPage = '<!doctype html><html lang="en"><title>Sheet</title><style></style><style></style><body>';

/** A link must never take the frame away from the sheet. */
function followLink(event: MouseEvent): void {
  const link = (event.target as Element).closest("a[href]");
  const address = link?.getAttribute("href");
  if (!link || !address) return;
  event.preventDefault();
  if (address.startsWith("#")) link.ownerDocument.getElementById(address.slice(1))?.scrollIntoView();
  else window.open(address, "_blank", "noopener");
}

export class Stage {
  readonly #baseCss: string;
  #page: Document | undefined;
  #css = "";
  #isDark = false;
  #stopShowing = (): void => {};

  constructor(baseCss: string) {
    this.#baseCss = iconFontsCss + baseCss;
    document.head.append(create("style", {}, iconFontsCss));
    document.addEventListener("keydown", (event) => this.#page && pressShortcut(event, this.#page));
    const width = byId<HTMLSelectElement>("width");
    width.onchange = () => byId("stage").style.setProperty("--sheet-width", width.value);
  }

  show(options: ViewOptions, keepScroll: boolean): void {
    const top = keepScroll ? (this.#page?.defaultView?.scrollY ?? 0) : 0;
    const frame = create("iframe", { className: "play-frame", title: "Character sheet", name: "sheet" });
    this.#stopShowing();
    byId("stage").replaceChildren(frame);
    const page = frame.contentDocument as Document;
    // Only a written doctype takes a new frame out of quirks mode at once.
    page.write(emptyPage);
    page.close();
    this.#page = page;
    this.#stopShowing = showSheet(page, options);
    this.#paint();
    page.addEventListener("keydown", (event) => pressShortcut(event, page));
    page.addEventListener("click", followLink);
    page.defaultView?.scrollTo({ top, behavior: "instant" });
  }

  /** Text that is still being typed is stored only when its field is left. */
  commitTyping(): void {
    (this.#page?.activeElement as HTMLElement | null | undefined)?.blur();
  }

  setStyles({ css, legacy }: PlayedSheet): void {
    const sanitized = sanitizeCss(css);
    this.#css = legacy ? sanitized.css : css;
    byId("card-styles").textContent = chatCss(css);
    this.#paint();
    const [rejection] = sanitized.rejected;
    const loser = legacy ? "the sheet and its chat cards are" : "chat cards are";
    if (!rejection) clearNotice("css");
    else
      showNotice("css", "warning", `Roll20's filter rejects this CSS for "${rejection.text}", so ${loser} unstyled.`);
  }

  setDark(isDark: boolean): void {
    this.#isDark = isDark;
    this.#page?.body.classList.toggle("sheet-darkmode", isDark);
  }

  #paint(): void {
    const [base, own] = this.#page?.head.querySelectorAll("style") ?? [];
    if (base) base.textContent = this.#baseCss;
    if (own) own.textContent = this.#css;
    this.setDark(this.#isDark);
  }
}
