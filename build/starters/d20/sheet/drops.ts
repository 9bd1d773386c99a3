// What a page from the compendium does when it is dropped on the sheet.
import { accept, refuse, type SheetBuilder, word } from "orbwright/sheet";
import type { Magic } from "./magic.ts";
import type { Pack } from "./pack.ts";
import { CIRCLES } from "./rules.ts";

/** A page's data is text, such as "2 lb." */
const numberIn = (text = "", most: number): number => Math.min(most, Math.max(0, Number.parseFloat(text) || 0));

export function declareDrops(s: SheetBuilder, { items }: Pack, { newSpells }: Magic) {
  s.onDrop({ changes: { items, newSpells } }, (v, { name, content, data }) => {
    const report = { notice: word("added", { name }), step: word("adding", { name }) };
    if (data.Category === "Spells") {
      const circle = Math.floor(numberIn(data.Level, CIRCLES.length));
      return accept({ newSpells: [{ name, circle, effect: content }] }, report);
    }
    if (data.Category !== "Items") return refuse(word("not-droppable", { name }));

    // A row without an id is a new one.
    const held = v.items.find((item) => item.name === name);
    const next = held
      ? v.items.map((item) => (item === held ? { ...item, count: item.count + 1 } : item))
      : [...v.items, { name, weight: numberIn(data.Weight, 9999) }];
    return accept({ items: next }, report);
  });
}
