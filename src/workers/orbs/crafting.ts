// Making orbs: Add, Forge, Copy and Merge, and what the selected orbs would make.
import { accept, refuse, type SheetBuilder, type Text, word } from "../../engine/index.ts";
import { forge, merge } from "../../rules/crafting.ts";
import { ELEMENTS, type Game, type Points, type Recipe } from "../../rules/game.ts";
import { buttonName } from "../../rules/names.ts";
import { addPoints, lackFor, MAX_POINTS, readOrb, writeRatio } from "../../rules/orbs.ts";
import { labelOf } from "../../rules/outcome.ts";
import { labelled } from "../phrases.ts";
import { colourOf } from "./colour.ts";
import type { Orbs } from "./orbs.ts";
import { givesText, orbName, pointsOf, pointsText, summaryOf, type TypedOrb } from "./wording.ts";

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

const ingredients = <T extends TypedOrb & { holder: string }>(orbs: T[]) =>
  orbs.map((orb) => ({ ...orb, points: pointsOf(orb), holder: orb.holder || undefined }));

function previewOf(selected: (TypedOrb & { holder: string })[], game: Game) {
  const merger = merge(ingredients(selected));
  if (!merger.ok)
    return { state: selected.length < 2 ? "" : "refused", preview: selected.length < 2 ? "" : merger.reason };
  const { points, highest } = merger.value;
  const orb = readOrb(points, game.recipes);
  const preview = word("merge-preview", { orb: summaryOf(orb), gives: givesText(orb, game) });
  if (orb.level >= highest) return { state: "ready", preview, points };
  return { state: "falls", preview: word("merge-falls", { preview, highest, level: orb.level }), points };
}

function lackText(points: Points | undefined, recipe: Recipe): Text {
  const lack = points && lackFor(points, recipe);
  if (!lack) return points ? word("lack-never") : "";
  return lack.some(Boolean) ? word("lack", { points: pointsText(lack) }) : word("lack-nothing");
}

/** Gives, for each recipe, the field that says what the selected orbs lack for it. */
export function declareCrafting(s: SheetBuilder, game: Game, orbs: Orbs) {
  const { section, typed, holder, selected } = orbs;
  declareForge(s, game, orbs);

  // Roll20's own +Add stores nothing until the row is edited. The points are blank, so typing replaces nothing.
  const blank = section.added({ points: orbs.points.map((field) => field.typed) });
  s.action(buttonName("add_orb", game), { changes: { blank } }, () =>
    accept({ blank: [{ points: ELEMENTS.map(() => "") }] }, { notice: word("orb-added"), step: word("step-add") }),
  );

  const twin = section.added({ selected, holder });
  section.action("copy", { reads: { ...typed, id: section.id }, changes: { twin } }, (v) => {
    const orb = orbName(v, game);
    const report = { notice: word("copied", { orb }), step: word("step-copy", { orb }) };
    return accept({ twin: [{ copyOf: v.id, selected: false, holder: "" }] }, report);
  });

  const chosen = section.where(selected).all({ ...typed, holder, selected });
  s.action("merge_orbs", { changes: { chosen } }, (v) => {
    const outcome = merge(ingredients(v.chosen));
    if (!outcome.ok) return refuse(outcome.reason);
    const { keeper, points } = outcome.value;
    const { name } = [keeper, ...v.chosen].find((orb) => orb.name.trim()) ?? keeper;
    const vars = { count: v.chosen.length, orb: summaryOf(readOrb(points, game.recipes)) };
    const report = { notice: word("merged", vars), step: word("step-merge", { count: vars.count }) };
    return accept({ chosen: [{ id: keeper.id, name, points, selected: false }] }, report);
  });

  const names = { selection: "orb_selection", state: "merge_state", preview: "merge_preview", colour: "merge_colour" };
  const lacks = game.recipes.map(({ id }) => `recipe_${id}_lack`);
  return s.derivedGroup({ ...names, lacks }, { chosen }, (v) => {
    const { state, preview, points = [] } = previewOf(v.chosen, game);
    const isSound = v.chosen.length > 0 && v.chosen.every((orb) => !orb.points.includes(undefined));
    const total = isSound ? addPoints(v.chosen.map(pointsOf)) : undefined;
    return {
      selection: v.chosen.map((orb) => orbName(orb, game)),
      state,
      preview,
      colour: colourOf(points),
      lacks: game.recipes.map((recipe) => lackText(total, recipe)),
    };
  }).lacks;
}
