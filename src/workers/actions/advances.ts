import { endChapter, grantOf } from "../../rules/advances.ts";
import { findRank, rankLabel, ranksUpTo } from "../../rules/ladder.ts";
import { accept, labelOf, message, refuse } from "../../rules/outcome.ts";
import { levelOf, triangular } from "../../rules/triangular.ts";
import { progressFields, putProgress, readProgress, refuseInvalid, type TrackFields, tryAdvance } from "../progress.ts";
import type { Action, Button, Sheet } from "../sheet.ts";

function endChapterAction({ table }: Sheet): Action {
  const { questions, achievements, extras } = table;
  return {
    reads: [table.healthMax, ...achievements.map(({ done }) => done)],
    changes: [
      ...[table.history, table.health, extras.used, ...progressFields(table)],
      ...[...questions, ...achievements.map(({ paid }) => paid)],
    ],
    everyRow: [extras],
    move(character) {
      const answered = questions.filter((question) => character.get(question));
      const unpaid = achievements.filter(({ done, paid }) => character.get(done) && !character.get(paid));
      const earned = answered.length + unpaid.length;
      const outcome =
        refuseInvalid(character, [table.xp, table.chapter, table.freeAdvances, table.health]) ??
        endChapter(readProgress(character, table), earned);
      if (!outcome.ok) return outcome;

      putProgress(character, table, outcome.value);
      for (const question of answered) character.put(question, false);
      for (const { paid } of unpaid) character.put(paid, true);
      for (const row of character.rows(extras)) row.put(extras.used, false);
      character.put(table.health, table.health.decode(character.raw(table.healthMax)));
      const { chapter } = outcome.value;
      return accept({
        notice: message("chapter-ended", { chapter, earned }),
        step: message("step-chapter", { chapter }),
      });
    },
  };
}

function advanceAction(fields: TrackFields, sheet: Sheet): Action {
  const { game, table } = sheet;
  const { track, advances } = fields;
  return {
    changes: [table.history, table.xp, table.freeAdvances, table.advancing, advances],
    move(character) {
      const outcome = tryAdvance(character, fields, sheet);
      if (!outcome.ok) return outcome;
      putProgress(character, table, outcome.value);
      character.put(advances, character.get(advances) + 1);

      const { level, overflow } = levelOf(character.get(advances));
      const name = labelOf("track", track.id);
      const notice = overflow
        ? message("advanced", { track: name, overflow, needed: level + 1, next: rankLabel(level + 1, game) })
        : message("new-level", {
            track: name,
            rank: rankLabel(level, game),
            grant: labelOf("grant", track.id),
            gain: track.perLevel,
            total: grantOf(track, level),
          });
      return accept({ notice, step: message("step-advance", { track: name }) });
    },
  };
}

/** Choosing a starting rank. It comes from the event, since an earlier action may have written the old one back. */
export function chooseRank({ track, advances }: TrackFields, chosen: string, { game, table }: Sheet): Action {
  return {
    changes: [advances],
    move(character) {
      const rank = findRank(chosen, ranksUpTo(track.top, game));
      const isNew = rank && rank.value !== levelOf(character.get(advances)).level;
      if (!isNew || character.get(table.chapter) > 0) return accept({});
      // Accepted even so, since the select must go back to what the advances say.
      const invalid = refuseInvalid(character, [advances]);
      if (invalid) return accept({ notice: invalid.reason });
      character.put(advances, triangular(rank.value));
      return accept({});
    },
  };
}

export function advanceButtons(sheet: Sheet): Button[] {
  const { table } = sheet;
  const done: Action = {
    changes: [table.history, table.advancing],
    move(character) {
      if (!character.get(table.advancing)) return refuse("advances-closed");
      character.put(table.advancing, false);
      return accept({ notice: message("advancing-done"), step: message("step-done") });
    },
  };
  const toggleTrack: Action = {
    changes: [table.showXp],
    move(character) {
      character.put(table.showXp, !character.get(table.showXp));
      return accept({});
    },
  };
  return [
    { name: "end_chapter", action: endChapterAction(sheet) },
    ...table.tracks.map((fields) => ({ name: `advance_${fields.track.id}`, action: advanceAction(fields, sheet) })),
    { name: "done_advancing", action: done },
    { name: "show_xp", action: toggleTrack },
  ];
}
