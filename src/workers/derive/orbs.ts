import { merge } from "../../rules/crafting.ts";
import { ELEMENTS, type Game, type Points } from "../../rules/game.ts";
import { sum } from "../../rules/numbers.ts";
import { nearestRecipe, readOrb, writeRatio } from "../../rules/orbs.ts";
import { labelOf, message, type Text } from "../../rules/outcome.ts";
import { colourOf } from "../colour.ts";
import { givesText, orbName, pointsOf, selectedOrbs, summaryOf, titleOf } from "../orb-rows.ts";
import type { Derivation, Sheet } from "../sheet.ts";
import { allOf, chatText } from "../words.ts";
import { rowProblems } from "./problems.ts";

function hintFor(points: Points, game: Game): Text {
  const nearest = nearestRecipe(points, game.recipes);
  if (!nearest) return "";
  const additions = ELEMENTS.flatMap((id, index) => {
    const count = nearest.add[index];
    return count ? [message("points", { count, element: labelOf("element", id) })] : [];
  });
  return message("hint", { recipe: labelOf("recipe", nearest.id), points: allOf(additions) });
}

function orbDerivation(sheet: Sheet): Derivation {
  const { game, table, say } = sheet;
  const { orbs } = table;
  return {
    section: orbs,
    from: [orbs.rowName, ...orbs.points],
    watches: orbs.inputs,
    gives: orbs.fields.filter((field) => field.role === "derived" && field !== orbs.holder),
    deriveRow(row) {
      const points = pointsOf(row, sheet);
      const orb = readOrb(points, game.recipes);
      const gives = givesText(orb, game);
      row.put(orbs.worth, sum(orbs.points.map((field) => row.get(field))));
      row.put(orbs.level, orb.level);
      row.put(orbs.ratio, orb.level ? writeRatio(orb.ratio) : "");
      row.put(orbs.type, orb.type);
      row.put(orbs.recipe, orb.recipe ?? "");
      row.put(orbs.tier, orb.tier);
      row.put(orbs.hint, orb.type === "composite" ? say(hintFor(points, game)) : "");
      row.put(orbs.title, say(titleOf(orb)));
      row.put(orbs.gives, say(gives));
      row.put(orbs.colour, colourOf(orb.ratio));
      row.put(orbs.problem, rowProblems(row, orbs.points).map(say).join(" "));
      row.put(orbs.nameChat, chatText(say(orbName(row, sheet))));
      row.put(orbs.textChat, chatText(`${say(summaryOf(orb))}\n${say(gives)}`));
    },
  };
}

function selectionDerivation(sheet: Sheet): Derivation {
  const { game, table, say } = sheet;
  const { orbs, gear } = table;
  return {
    // The gear is listed to learn which of the orbs' holders exist.
    from: [orbs.order, orbs.rowName, ...orbs.points, orbs.selected, orbs.gear, gear.rowName],
    gives: [table.selection, table.mergePreview, table.mergeState, table.mergeColour],
    derive(character) {
      const selected = selectedOrbs(character, sheet);
      const merger = merge(selected);
      const show = (state: string, preview: Text, colour = "") => {
        character.put(table.mergeState, state);
        character.put(table.mergePreview, say(preview));
        character.put(table.mergeColour, colour);
      };
      character.put(table.selection, say(selected.map(({ row }) => orbName(row, sheet))));
      if (!merger.ok) return selected.length < 2 ? show("", "") : show("refused", merger.reason);

      const { points, highest } = merger.value;
      const orb = readOrb(points, game.recipes);
      const preview = message("merge-preview", { orb: summaryOf(orb), gives: givesText(orb, game) });
      if (orb.level >= highest) show("ready", preview, colourOf(points));
      else show("falls", message("merge-falls", { preview, highest, level: orb.level }), colourOf(points));
    },
  };
}

export const orbDerivations = (sheet: Sheet): Derivation[] => [orbDerivation(sheet), selectionDerivation(sheet)];
