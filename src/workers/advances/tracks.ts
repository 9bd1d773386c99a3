// The advance tracks: starting ranks, XP, and buying.
import {
  accept,
  type NumberInput,
  refuse,
  type SheetBuilder,
  type Text,
  type Values,
  word,
} from "../../engine/index.ts";
import { buyAdvance, grantOf, MAX_COUNT, type Progress } from "../../rules/advances.ts";
import type { Game, Track } from "../../rules/game.ts";
import { boxNames, findRank, rankLabel, rankOf, ranksUpTo } from "../../rules/ladder.ts";
import { attributeName } from "../../rules/names.ts";
import { sum } from "../../rules/numbers.ts";
import { labelOf, type Outcome } from "../../rules/outcome.ts";
import { levelOf, triangular } from "../../rules/triangular.ts";
import { labelled } from "../phrases.ts";
import { ledgerText, withAdvance } from "./ledger.ts";

function progressText(track: Track, advances: number, game: Game, key: string): Text {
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

export type Advances = ReturnType<typeof declareTracks>;

export function declareTracks(s: SheetBuilder, game: Game) {
  const count = (name: string) => s.whole(name, { min: 0, max: MAX_COUNT });
  const [xp, chapter, freeAdvances] = [count("xp"), count("chapter"), count("free_advances")];
  const advancing = s.flag("advancing", labelled("advancing"));
  const ledger = s.text(attributeName("ledger", game), labelled("ledger"));
  s.derived("ledger_text", { ledger }, (v) => ledgerText(v.ledger));
  const tracks = game.tracks.map((track) => declareTrack(s, game, track, chapter));

  const progress = { xp, chapter, freeAdvances, advancing };
  const purse = { progress, xp: xp.valid, free: freeAdvances.valid };

  /** What pressing a track's button would do. It spends no number that is bad. */
  function offer(
    v: Values<typeof purse>,
    index: number,
    owned: number | undefined,
  ): Outcome<Progress> | { rule: Text } {
    const { track, advances } = tracks[index] as (typeof tracks)[number];
    const bad =
      owned === undefined ? advances : v.free === undefined ? freeAdvances : !v.free && v.xp === undefined && xp;
    return bad && v.progress.advancing ? bad : buyAdvance(v.progress, track, owned ?? 0, game);
  }

  tracks.forEach(({ track, advances }, index) => {
    const changes = { paid: { xp, freeAdvances, advancing }, owned: advances.valid, ledger };
    s.action(`advance_${track.id}`, { reads: purse, changes }, (v) => {
      const outcome = offer(v, index, v.owned);
      if (!("ok" in outcome && outcome.ok)) return refuse("ok" in outcome ? outcome.reason : outcome.rule);
      const { chapter: now, ...paid } = outcome.value;
      const owned = (v.owned as number) + 1;
      return accept(
        { paid, owned, ledger: withAdvance(v.ledger, now, track.id) },
        {
          notice: progressText(track, owned, game, levelOf(owned).overflow ? "advanced" : "new-level"),
          step: word("step-advance", { track: labelOf("track", track.id) }),
        },
      );
    });
  });

  s.action("done_advancing", { changes: { advancing } }, (v) =>
    v.advancing
      ? accept({ advancing: false }, { notice: word("advancing-done"), step: word("step-done") })
      : refuse(word("advances-closed")),
  );

  const isOpen = s.flag("show_xp", { state: true });
  s.action("show_xp", { changes: { isOpen } }, (v) => ({ isOpen: !v.isOpen }));

  const owned = tracks.map(({ advances }) => advances.valid);
  s.derivedGroup({ offers: "advance_offers", price: "advance_price" }, { ...purse, owned }, (v) => ({
    // By position, since a GM's id for a track might be a word that Roll20 rejects in a stylesheet.
    offers: v.owned.flatMap((each, index) => (Object(offer(v, index, each)).ok ? [index] : [])).join(" "),
    price: word(v.progress.freeAdvances ? "price-free" : "price", { xp: game.advancePrice }),
  }));

  const creation = { creating: "creating", count: "creation_count", warning: "creation_warning" };
  s.derivedGroup(creation, { chapter, owned: tracks.map(({ advances }) => advances) }, (v) => {
    const vars = { count: sum(v.owned), max: game.startingAdvances };
    return {
      creating: v.chapter === 0,
      count: v.chapter === 0 ? word("starting-count", vars) : "",
      warning: v.chapter === 0 && vars.count > vars.max ? word("starting-advances", vars) : "",
    };
  });

  return { ...progress, ledger, tracks };
}
