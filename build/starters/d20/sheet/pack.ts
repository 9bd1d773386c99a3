// What the hero carries, and whether it slows them.
import { accept, refuse, type SheetBuilder, word } from "orbwright/sheet";
import type { Hero } from "./hero.ts";
import { capacityFor, GOLD_PER_POUND, HEAVIEST } from "./rules.ts";

export type Pack = ReturnType<typeof declarePack>;

export function declarePack(s: SheetBuilder, { scores }: Hero) {
  const gold = s.decimal("gold", { min: 0 });
  const pack = s.section("pack");
  const name = pack.text("name");
  const count = pack.whole("count", { min: 0, max: 9999, initial: 1, warn: false });
  const weight = pack.decimal("weight", { min: 0, max: HEAVIEST, warn: false });

  // The cells are too narrow for a message each, so one above the list names the first bad number.
  s.derived("pack_warning", { rows: pack.all({ count: count.valid, weight: weight.valid }) }, (v) => {
    const index = v.rows.findIndex((row) => row.count === undefined || row.weight === undefined);
    const { rule } = v.rows[index]?.count === undefined ? count : weight;
    return index < 0 ? "" : word("in-item", { number: index + 1, rule });
  });

  pack.action("use", { reads: { name }, changes: { count } }, (v) =>
    v.count < 1
      ? refuse(word("none-left", { name: v.name }))
      : accept({ count: v.count - 1 }, { notice: word("used", { name: v.name, count: v.count - 1 }) }),
  );

  const load = s.derived("load", { gold, items: pack.all({ count, weight }) }, (v) => {
    const pounds = v.items.reduce((sum, item) => sum + item.count * item.weight, v.gold / GOLD_PER_POUND);
    return Math.round(pounds * 10) / 10;
  });
  const capacity = s.derived("capacity", { strength: scores.strength }, (v) => capacityFor(v.strength));
  const burdened = s.derived("burdened", { load, capacity }, (v) => v.load > v.capacity);
  s.derived("speed", { burdened }, (v) => (v.burdened ? 20 : 30));

  return { items: pack.all({ name, count, weight }) };
}
