import type { RunningSheet } from "../stage/running-sheet.ts";
import type { Stored } from "../storage/vault.ts";
import { copyOnClick } from "../ui/copy.ts";
import { ask } from "../ui/dialog.ts";
import { button, byId, counted, create, onSubmit, reportIn, shortened } from "../ui/elements.ts";
import { meantAttribute, namesLike } from "./attribute-name.ts";
import { readPastedAttributes } from "./pasted-json.ts";

const mostShown = 300;
const longestValue = 300;

/** Lists what the open character has stored, and changes it as a Mod script would. */
export class AttributesPanel {
  readonly #running: () => RunningSheet;
  readonly #list = byId("attributes");
  readonly #filter = byId<HTMLInputElement>("attribute-filter");

  constructor(running: () => RunningSheet) {
    this.#running = running;
    this.#filter.oninput = () => this.render();
    copyOnClick("copy-attributes", () => JSON.stringify(running().character.attrs(), null, 2));
    byId("paste-attributes").onclick = async () => {
      const prompt = `Paste JSON in place of all that ${running().character.name} has stored`;
      const text = await ask({ prompt, accept: "Replace", initial: "", check: readPastedAttributes });
      if (text !== null) void reportIn("attribute-status", () => this.#paste(text));
    };
    onSubmit("attribute-form", () => {
      const [name, value] = [byId<HTMLInputElement>("attribute-name"), byId<HTMLInputElement>("attribute-value")];
      const isJson = name.value.trim().startsWith("{");
      void reportIn("attribute-status", () =>
        isJson ? this.#paste(name.value) : this.#write(name.value, value.value),
      );
    });
  }

  render(): void {
    if (this.#list.closest("[hidden]")) return;
    const wanted = this.#filter.value.trim().toLowerCase();
    const { character } = this.#running();
    const isNamed = namesLike(wanted, character);
    const entries = Object.entries(character.attrs())
      .filter(([name, value]) => isNamed(name) || value.toLowerCase().includes(wanted))
      .sort(([one], [other]) => (one.toLowerCase() < other.toLowerCase() ? -1 : 1));
    const pairs = entries.slice(0, mostShown).map(([name, value]) => this.#pair(name, value));
    const hidden = entries.length - pairs.length;
    const hint = pairs.length === 0 ? this.#whyNone(isNamed) : hidden > 0 && `Filter to see ${hidden} more.`;
    if (this.#list.contains(document.activeElement)) this.#list.focus();
    this.#list.replaceChildren(
      pairs.length > 0 ? create("dl", { className: "play-attributes" }, ...pairs) : "",
      hint ? create("p", { className: "play-hint" }, hint) : "",
    );
  }

  #whyNone(isNamed: (name: string) => boolean): string {
    const { host, character } = this.#running();
    const name = [...(host.layout.scope(undefined)?.fields.keys() ?? [])].find(isNamed);
    const value = name && character.read(name);
    const unstored = value === undefined ? "" : ` ${name} is not stored yet, and reads as ${JSON.stringify(value)}.`;
    return shortened(`No stored attribute matches.${unstored}`, longestValue);
  }

  #pair(name: string, value: string): HTMLElement {
    const remove = create("button", { type: "button", className: "play-remove", ariaLabel: `Delete ${name}` });
    remove.onclick = () => reportIn("attribute-status", () => this.#remove(name));
    const shown = create("span", {}, shortened(value, longestValue));
    return create("div", {}, create("dt", {}, name), create("dd", {}, shown, remove));
  }

  #write(typed: string, value: string): string[] {
    const { character, host } = this.#running();
    const name = meantAttribute(typed, character, host.layout);
    const isKnown = character.read(name) !== undefined;
    this.#running().write(name, value, "api");
    return [`Wrote ${name}${isKnown ? "" : ", which no field of the sheet has"}.`];
  }

  #remove(name: string): (string | Node)[] {
    const { character } = this.#running();
    const deleted = { [name]: String(character.read(name)) };
    this.#running().takeIn(`delete ${name}`, character.id, deleted, {});
    const undo = () => {
      this.#running().takeIn(`undo delete ${name}`, character.id, {}, deleted);
      this.#answer("Undone.");
    };
    return [`Deleted ${name}. `, button("Undo", undo)];
  }

  #paste(text: string): (string | Node)[] {
    const attrs = readPastedAttributes(text);
    const { character } = this.#running();
    const before = this.#replace("paste attributes", character.id, { character_name: character.name, ...attrs });
    this.#running().open(character.id);
    return [
      `Pasted ${counted(Object.keys(attrs).length, "attribute")}. `,
      this.#returnTo(before, character.id, "Undo"),
    ];
  }

  /** Returns what the character held. */
  #replace(description: string, id: string, attrs: Stored): Stored {
    const before = this.#running().host.characters.get(id)?.attrs() ?? {};
    this.#running().takeIn(description, id, before, attrs);
    return before;
  }

  /** The whole character goes back, since the worker has built on what was pasted. So that too can be taken back. */
  #returnTo(attrs: Stored, id: string, label: "Undo" | "Redo"): HTMLElement {
    const goBack = () => {
      const left = this.#replace(`${label.toLowerCase()} paste attributes`, id, attrs);
      if (label === "Undo") this.#answer("Undone. ", this.#returnTo(left, id, "Redo"));
      else this.#answer("Redone. ", this.#returnTo(left, id, "Undo"));
    };
    return button(label, () => this.#running().work.afterEdits(goBack));
  }

  /** Takes the place of the button that was pressed, so focus has to move. */
  #answer(...content: (string | Node)[]): void {
    byId("attribute-status").replaceChildren(...content);
    this.#list.focus();
  }
}
