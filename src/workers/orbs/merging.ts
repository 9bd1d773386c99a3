// Merge, and what the selected orbs would make.
import { accept, refuse, type SheetBuilder, type Text, word } from "../../engine/index.ts";
import { merge } from "../../rules/crafting.ts";
import type { Game, Points, Recipe } from "../../rules/game.ts";
import { addPoints, lackFor, readOrb } from "../../rules/orbs.ts";
import { colourOf } from "./colour.ts";
import type { Orbs } from "./orbs.ts";
import { givesText, orbName, pointsOf, pointsText, summaryOf, type TypedOrb } from "./wording.ts";

const ingredients = <T extends TypedOrb & { holder: string }>(orbs: T[]) =>
  orbs.map((orb) => ({ ...orb, points: pointsOf(orb), holder: orb.holder || undefined }));

function previewOf(selected: (TypedOrb & { holder: string })[], game: Game) {
  if (selected.length < 2) return { state: "", preview: "" };
  const merger = merge(ingredients(selected));
  if (!merger.ok) return { state: "refused", preview: merger.reason };
  const { points, highest } = merger.value;
  const orb = readOrb(points, game.recipes);
  const preview = word("merge-preview", { orb: summaryOf(orb), gives: givesText(orb, game) });
  if (orb.level >= highest) return { state: "ready", preview, points };
  return { state: "falls", preview: word("merge-falls", { preview, highest, level: orb.level }), points };
}

/** Blank for a recipe that more points cannot make. */
function lackText(points: Points | undefined, recipe: Recipe): Text {
  const lack = points && lackFor(points, recipe);
  if (!lack) return "";
  return lack.some(Boolean) ? word("lack", { points: pointsText(lack) }) : word("lack-nothing");
}

/** Gives, for each recipe, the field that says what the selected orbs lack for it. */
export function declareMerging(s: SheetBuilder, game: Game, { section, typed, holder, selected }: Orbs) {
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
