// Making orbs: Add, Forge and Copy.
import { accept, refuse, type SheetBuilder, word } from "../../engine/index.ts";
import { forge } from "../../rules/crafting.ts";
import { ELEMENTS, type Game } from "../../rules/game.ts";
import { buttonName } from "../../rules/names.ts";
import { MAX_POINTS, readOrb, writeRatio } from "../../rules/orbs.ts";
import { labelOf } from "../../rules/outcome.ts";
import { labelled } from "../phrases.ts";
import type { Orbs } from "./orbs.ts";
import { orbName, summaryOf } from "./wording.ts";

function declareForge(s: SheetBuilder, game: Game, orbs: Orbs): void {
  const ratio = s.text("forge_ratio", labelled("forge_ratio"));
  const level = s.whole("forge_level", { min: 1, max: MAX_POINTS, initial: "" });
  const named = [
    ...game.recipes.map(({ id, ratio }) => ({ id, ratio, label: labelOf("recipe", id) })),
    ...ELEMENTS.map((id) => ({
      id,
      ratio: ELEMENTS.map((each) => Number(each === id)),
      label: labelOf("element", id),
    })),
  ];
  const reads = { ratio, level: level.valid, labels: named.map(({ label }) => s.said(label)) };
  s.action("forge_orb", { reads, changes: { orbs: orbs.section.added({ points: orbs.points }) } }, (v) => {
    if (v.level === undefined) return refuse(level.rule);
    const isTyped = (name = "") => name.toLowerCase() === v.ratio.trim().toLowerCase();
    const known = named.find(({ id }) => isTyped(id)) ?? named.find((_, index) => isTyped(v.labels[index]));
    const outcome = forge(known ? writeRatio(known.ratio) : v.ratio, v.level);
    if (!outcome.ok) return refuse(outcome.reason);
    const orb = summaryOf(readOrb(outcome.value, game.recipes));
    return accept({ orbs: [{ points: outcome.value }] }, { notice: word("forged", { orb }), step: word("step-forge") });
  });
}

/** Gives the name of the button that adds an orb. */
export function declareCrafting(s: SheetBuilder, game: Game, orbs: Orbs): string {
  const { section, typed, holder, selected } = orbs;
  declareForge(s, game, orbs);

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
