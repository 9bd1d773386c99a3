import { byId } from "../ui/elements.ts";

/** The tabs beside the sheet. On a narrow screen they are a drawer under it. */
export class Panels {
  readonly #tabs = [...document.querySelectorAll<HTMLElement>("[role=tab]")];
  readonly #onShow: () => void;

  constructor(onShow: () => void) {
    this.#onShow = onShow;
    for (const [place, tab] of this.#tabs.entries()) {
      tab.onclick = () => this.#open(tab);
      tab.onkeydown = ({ key }) => {
        const next = { ArrowLeft: place - 1, ArrowRight: (place + 1) % this.#tabs.length, Home: 0, End: -1 }[key];
        const other = next === undefined ? undefined : this.#tabs.at(next);
        other?.focus();
        other?.click();
      };
    }
    byId("drawer").onclick = () => this.#setDrawer(!byId("side").classList.contains("play-open"));
    this.#select(byId("chat-tab"));
  }

  open(name: "chat" | "compendium"): void {
    this.#open(byId(`${name}-tab`));
  }

  /** A roll must be seen, but not at the cost of an inspector that is being read. */
  revealChat(): void {
    const isInspecting = ["attributes-panel", "activity-panel"].some((id) => byId(id).checkVisibility());
    if (isInspecting) byId("chat-tab").classList.add("play-unread");
    else if (!byId("chat-panel").checkVisibility()) this.open("chat");
  }

  #panelOf(tab: HTMLElement): HTMLElement {
    return byId(tab.getAttribute("aria-controls") ?? "");
  }

  #open(tab: HTMLElement): void {
    this.#select(tab);
    this.#setDrawer(true);
  }

  #select(chosen: HTMLElement): void {
    chosen.classList.remove("play-unread");
    for (const tab of this.#tabs) {
      tab.setAttribute("aria-selected", String(tab === chosen));
      tab.tabIndex = tab === chosen ? 0 : -1;
      this.#panelOf(tab).hidden = tab !== chosen;
    }
  }

  #setDrawer(isOpen: boolean): void {
    byId("side").classList.toggle("play-open", isOpen);
    byId("drawer").setAttribute("aria-expanded", String(isOpen));
    this.#onShow();
  }
}
