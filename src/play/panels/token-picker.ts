import type { SavedCharacters } from "../storage/saved-characters.ts";
import { showChoices } from "../ui/choices.ts";
import { byId } from "../ui/elements.ts";
import { choicesOf } from "./character-bar.ts";

/** Stands in for clicking a token on Roll20's map. */
export class TokenPicker {
  readonly #saved: SavedCharacters;
  readonly #onChoice: (id: string | undefined) => void;
  #chosen = "";

  constructor(saved: SavedCharacters, onChoice: (id: string | undefined) => void) {
    this.#saved = saved;
    this.#onChoice = onChoice;
  }

  select(id: string): void {
    this.#chosen = id;
    this.render();
  }

  /** Also tells of the choice again, since its character may have gone or its host be new. */
  render(): void {
    const selected = this.#saved.ids.find((id) => id === this.#chosen);
    const tokens = choicesOf(this.#saved);
    showChoices(byId("tokens"), [...tokens, { value: "", label: "None" }], selected ?? "", (id) => this.select(id));
    this.#onChoice(selected);
  }
}
