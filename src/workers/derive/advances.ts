import { grantOf } from "../../rules/advances.ts";
import { rankLabel, rankOf } from "../../rules/ladder.ts";
import { sum } from "../../rules/numbers.ts";
import { labelOf, message } from "../../rules/outcome.ts";
import { levelOf } from "../../rules/triangular.ts";
import { progressFields, type TrackFields, tryAdvance } from "../progress.ts";
import type { Derivation, Sheet } from "../sheet.ts";

function trackDerivation(fields: TrackFields, { game, say }: Sheet): Derivation {
  const { track, advances } = fields;
  const boxes = fields.boxes.flat();
  return {
    from: [advances],
    gives: [fields.level, fields.overflow, fields.rank, fields.rankLabel, fields.progress, fields.grant, ...boxes],
    derive(character) {
      const total = character.get(advances);
      const { level, overflow } = levelOf(total);
      const rank = rankLabel(level, game);
      const progress = message(level < track.top ? "progress" : "progress-top", {
        track: labelOf("track", track.id),
        rank,
        overflow,
        needed: level + 1,
        next: rankLabel(level + 1, game),
      });
      character.put(fields.level, level);
      character.put(fields.overflow, overflow);
      character.put(fields.rank, rankOf(level, game).id);
      character.put(fields.rankLabel, say(rank));
      character.put(fields.progress, say(progress));
      character.put(fields.grant, grantOf(track, level));
      boxes.forEach((box, index) => {
        character.put(box, index < total);
      });
    },
  };
}

export function advanceDerivations(sheet: Sheet): Derivation[] {
  const { game, table, say } = sheet;
  const advances = table.tracks.map((each) => each.advances);
  return [
    ...table.tracks.map((fields) => trackDerivation(fields, sheet)),
    {
      from: [...progressFields(table), ...advances],
      gives: [table.offers, table.price, table.creating, table.creationWarning],
      derive(character) {
        // By position, since a GM's id for a track might be a word that Roll20 rejects in a stylesheet.
        const offers = table.tracks.flatMap((fields, index) =>
          tryAdvance(character, fields, sheet).ok ? [index] : [],
        );
        character.put(table.offers, offers.join(" "));
        const price = message(character.get(table.freeAdvances) ? "price-free" : "price", { xp: game.advancePrice });
        character.put(table.price, say(price));

        const isCreating = character.get(table.chapter) === 0;
        const count = sum(advances.map((field) => character.get(field)));
        const max = game.startingAdvances;
        const warning = isCreating && count > max ? message("starting-advances", { count, max }) : "";
        character.put(table.creating, Number(isCreating));
        character.put(table.creationWarning, say(warning));
      },
    },
  ];
}
