// Spells, and the slots that casting them spends.
import { accept, macro, refuse, type SheetBuilder, word } from "orbwright/sheet";
import type { Hero } from "./hero.ts";
import { CASTS_WITH, CIRCLES, slotsAt } from "./rules.ts";

const circleName = (circle: number) => (circle ? word("circle", { circle }) : word("charm"));

export type Magic = ReturnType<typeof declareMagic>;

export function declareMagic(s: SheetBuilder, { name: who, calling, level, training, mods }: Hero) {
  const slots = CIRCLES.map((circle) => s.whole(`slots_${circle}`, { min: 0, max: 9, label: circleName(circle) }));
  const fullSlots = CIRCLES.map((circle) =>
    s.derived(`slots_${circle}_max`, { level, calling }, (v) => slotsAt(v.level, v.calling, circle)),
  );
  const save = s.derived("spell_save", { calling, training, mods }, (v) => {
    const ability = CASTS_WITH[v.calling];
    return 8 + v.training + (ability ? v.mods[ability] : 0);
  });

  const spells = s.section("spells");
  const name = spells.text("name");
  const options = [0, ...CIRCLES].map((value) => ({ value, label: circleName(value) }));
  const circle = spells.whole("circle", { options, warn: false });
  const effect = spells.text("effect", { multiline: true });

  spells.action("cast", { reads: { who, save, name, circle, effect }, changes: { slots } }, (v) => {
    const left = v.slots.map((count, index) => (index + 1 === v.circle ? count - 1 : count));
    if (left.includes(-1)) return refuse(word("no-slot", { circle: v.circle }));
    const post = macro`&{template:lantern} {{who=${v.who}}} {{title=${v.name}}} {{save=${v.save}}} {{text=${v.effect}}}`;
    return accept({ slots: left }, { post, step: word("casting", { name: v.name }) });
  });

  return { slots, fullSlots, newSpells: spells.added({ name, circle, effect }) };
}
