// The advance tracks: starting ranks, and what the advances come to.
import { type NumberInput, type SheetBuilder, type Text, word } from "../../engine/index.ts";
import { grantOf, MAX_COUNT } from "../../rules/advances.ts";
import type { Game, Track } from "../../rules/game.ts";
import { boxNames, findRank, rankLabel, rankOf, ranksUpTo } from "../../rules/ladder.ts";
import { sum } from "../../rules/numbers.ts";
import { labelOf } from "../../rules/outcome.ts";
import { levelOf, triangular } from "../../rules/triangular.ts";
import { labelled } from "../phrases.ts";
import { declareLedger } from "./ledger.ts";

export function progressText(track: Track, advances: number, game: Game, key: string): Text {
  const { level, overflow } = levelOf(advances);
  const [rank, next] = [rankLabel(level, game), rankLabel(level + 1, game)];
  const grant = { grant: labelOf("grant", track.id), gain: track.perLevel, total: grantOf(track, level) };
  return word(key, { track: labelOf("track", track.id), rank, overflow, needed: level + 1, next, ...grant });
}

function declareTrack(s: SheetBuilder, game: Game, track: Track, chapter: NumberInput) {
  const { id, top } = track;
  const label = (key: string) => word(key, { track: labelOf("track", id) });
  const ranks = ranksUpTo(top, game);
  const advances = s.whole(`${id}_advances`, { min: 0, max: triangular(top), label: label("field-advances") });

  const rank = s.derived(`${id}_rank`, { advances }, (v) => rankOf(levelOf(v.advances).level, game).id, {
    label: label("ui-field-rank"),
    options: ranks.map((each) => ({ value: each.id, label: labelOf("rank", each.id) })),
  });
  // The rank comes from the event, since an earlier action may have written the old one back.
  s.onEdit(rank, { reads: { chapter }, changes: { advances } }, (v, typed) => {
    const chosen = findRank(typed, ranks);
    const isNew = chosen && chosen.value !== levelOf(v.advances).level;
    return isNew && v.chapter === 0 ? { advances: triangular(chosen.value) } : {};
  });

  const boxes = boxNames(track, game);
  const names = { level: `${id}_level`, overflow: `${id}_overflow`, grant: track.grant, boxes };
  const texts = { rankLabel: `${id}_rank_label`, progress: `${id}_progress` };
  const derived = s.derivedGroup({ ...names, ...texts }, { advances }, (v) => {
    const { level, overflow } = levelOf(v.advances);
    return {
      level,
      overflow,
      grant: grantOf(track, level),
      boxes: boxes.map((group, k) => group.map((_, box) => triangular(k) + box < v.advances)),
      rankLabel: rankLabel(level, game),
      progress: progressText(track, v.advances, game, level < top ? "progress" : "progress-top"),
    };
  });
  return { track, advances, rank, ...derived };
}

function declareCreation(s: SheetBuilder, game: Game, chapter: NumberInput, owned: NumberInput[]): void {
  const names = { creating: "creating", count: "creation_count", warning: "creation_warning" };
  s.derivedGroup(names, { chapter, owned }, (v) => {
    const vars = { count: sum(v.owned), max: game.startingAdvances };
    return {
      creating: v.chapter === 0,
      count: v.chapter === 0 ? word("starting-count", vars) : "",
      warning: v.chapter === 0 && vars.count > vars.max ? word("starting-advances", vars) : "",
    };
  });
}

export type Advances = ReturnType<typeof declareTracks>;

export function declareTracks(s: SheetBuilder, game: Game) {
  const count = (name: string) => s.whole(name, { min: 0, max: MAX_COUNT });
  const [xp, chapter, freeAdvances] = [count("xp"), count("chapter"), count("free_advances")];
  const advancing = s.flag("advancing", labelled("advancing"));
  const tracks = game.tracks.map((track) => declareTrack(s, game, track, chapter));
  const owned = tracks.map(({ advances }) => advances);
  declareCreation(s, game, chapter, owned);

  const isOpen = s.flag("show_xp", { state: true });
  s.action("show_xp", { changes: { isOpen } }, (v) => ({ isOpen: !v.isOpen }));

  return { xp, chapter, freeAdvances, advancing, ledger: declareLedger(s, game), tracks };
}
