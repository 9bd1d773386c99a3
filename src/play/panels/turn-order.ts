import type { TurnOrderEntry } from "../../harness/api.ts";
import { byId, create } from "../ui/elements.ts";

/** Shows the host's turn order. Games break ties in their own ways, so a tie is marked and left to the table. */
export class TurnOrder {
  readonly entries: TurnOrderEntry[] = [];
  readonly #list = byId("turn-list");
  readonly #onChange: () => void;
  #shown = "";

  /** `onChange` hears that the list may have taken room from the chat. */
  constructor(onChange: () => void) {
    this.#onChange = onChange;
    byId("clear-turns").onclick = () => {
      this.entries.length = 0;
      this.render();
    };
  }

  render(): void {
    const state = JSON.stringify(this.entries);
    // Drawn anew only when it differs, or a button that is being pressed would lose its click.
    if (state === this.#shown) return;
    this.#shown = state;
    this.#list.replaceChildren(...this.entries.map((entry, place) => this.#itemFor(entry, place)));
    byId("turns").hidden = this.entries.length === 0;
    this.#onChange();
  }

  #itemFor(entry: TurnOrderEntry, place: number): HTMLElement {
    const { name, total } = entry;
    const item = create("li", {}, create("span", { title: name }, name), create("b", {}, `${total}`));
    const ahead = this.entries[place - 1];
    if (ahead?.total !== total) return item;
    const title = `Tied: put ${name} before ${ahead.name}`;
    const onclick = () => {
      this.entries.splice(place - 1, 2, entry, ahead);
      this.render();
      const [movedUp, movedDown] = [place - 1, place].map((at) => this.#list.children[at]?.querySelector("button"));
      (movedUp ?? movedDown)?.focus();
    };
    item.lastChild?.before(
      create("button", { type: "button", className: "play-tie", title, ariaLabel: title, onclick }),
    );
    return item;
  }
}
