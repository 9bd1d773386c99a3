// What a page from the compendium does when it is dropped on the sheet. compendium.json has two to try.
import { accept, refuse, type SheetBuilder, word } from "orbwright/sheet";
import type { Magic } from "./magic.ts";
import type { Pack } from "./pack.ts";
import { poundsIn } from "./pounds.ts";
import { CIRCLES, HEAVIEST } from "./rules.ts";

export function declareDrops(s: SheetBuilder, { items }: Pack, { newSpells }: Magic) {
  s.onDrop({ changes: { items, newSpells } }, (v, { name, content, data }) => {
    const report = { notice: word("added", { name }), step: word("adding", { name }) };
    if (data.Category === "Spells") {
      const circle = Math.min(CIRCLES.length, Math.max(0, Number.parseInt(data.Level ?? "", 10) || 0));
      return accept({ newSpells: [{ name, circle, effect: content }] }, report);
    }
    if (data.Category !== "Items") return refuse(word("not-droppable", { name }));

    const held = v.items.find((item) => item.name === name);
    if (held) {
      return accept(
        { items: v.items.map((item) => (item === held ? { ...item, count: item.count + 1 } : item)) },
        report,
      );
    }
    const { Weight: written = "0" } = data;
    const weight = poundsIn(written) ?? Number.POSITIVE_INFINITY;
    // A row without an id is a new one.
    if (weight <= HEAVIEST) return accept({ items: [...v.items, { name, weight }] }, report);
    return accept({ items: [...v.items, { name }] }, { ...report, notice: word("added-unweighed", { name, written }) });
  });
}
