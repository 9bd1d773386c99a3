import { byId, create, onSubmit } from "./elements.ts";
import type { Stored } from "./vault.ts";

const mostShown = 300;
const longestValue = 300;

/** Lists what the character has stored, and writes an attribute as a Mod script would. */
export function createAttributesPanel(read: () => Stored, write: (name: string, value: string) => void): () => void {
  const list = byId("attributes");
  const filter = byId<HTMLInputElement>("attribute-filter");

  function render(): void {
    if (!list.checkVisibility()) return;
    const wanted = filter.value.trim().toLowerCase();
    const entries = Object.entries(read())
      .filter((entry) => entry.join("\n").toLowerCase().includes(wanted))
      .sort(([one], [other]) => (one.toLowerCase() < other.toLowerCase() ? -1 : 1));
    const pairs = entries.slice(0, mostShown).map(([name, value]) => {
      const shown = value.length > longestValue ? `${value.slice(0, longestValue)}…` : value;
      return create("div", {}, create("dt", {}, name), create("dd", {}, shown));
    });
    const hidden = entries.length - pairs.length;
    const hint = pairs.length === 0 ? "No stored attribute matches." : hidden > 0 && `Filter to see ${hidden} more.`;
    list.replaceChildren(
      pairs.length > 0 ? create("dl", { className: "play-attributes" }, ...pairs) : "",
      hint ? create("p", { className: "play-hint" }, hint) : "",
    );
  }

  filter.oninput = render;
  onSubmit("attribute-form", () => {
    const name = byId<HTMLInputElement>("attribute-name").value.trim();
    if (name) write(name, byId<HTMLInputElement>("attribute-value").value);
  });
  return render;
}
