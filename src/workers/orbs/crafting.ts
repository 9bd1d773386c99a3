// Making orbs by hand: Add and Copy.
import { accept, type SheetBuilder, word } from "../../engine/index.ts";
import { ELEMENTS, type Game } from "../../rules/game.ts";
import { buttonName } from "../../rules/names.ts";
import type { Orbs } from "./orbs.ts";
import { orbName } from "./wording.ts";

/** Gives the name of the button that adds an orb. */
export function declareCrafting(s: SheetBuilder, game: Game, orbs: Orbs): string {
  const { section, typed, holder, selected } = orbs;

  // Roll20's own +Add stores nothing until the row is edited. The points are blank, since a click cannot be made
  // to select a field's text, and 5 typed after a 1 is 15.
  const add = buttonName("add_orb", game);
  const blank = section.added({ points: orbs.points.map((field) => field.typed) });
  s.action(add, { changes: { blank } }, () =>
    accept({ blank: [{ points: ELEMENTS.map(() => "") }] }, { notice: word("orb-added"), step: word("step-add") }),
  );

  const twin = section.added({ selected, holder });
  section.action("copy", { reads: { ...typed, id: section.id }, changes: { twin } }, (v) => {
    const orb = orbName(v, game);
    const report = { notice: word("copied", { orb }), step: word("step-copy", { orb }) };
    return accept({ twin: [{ copyOf: v.id, selected: false, holder: "" }] }, report);
  });
  return add;
}
