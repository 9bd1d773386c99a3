// Buying advances.
import { accept, refuse, type SheetBuilder, type Text, type Values, word } from "../../engine/index.ts";
import { buyAdvance, type Progress } from "../../rules/advances.ts";
import type { Game } from "../../rules/game.ts";
import { labelOf } from "../../rules/outcome.ts";
import { levelOf } from "../../rules/triangular.ts";
import { withEntry } from "./ledger.ts";
import { type Advances, progressText } from "./tracks.ts";

type TrackFields = Advances["tracks"][number];
type Offer = { ok: true; value: Progress } | { ok: false; reason: Text };

export function declareBuying(s: SheetBuilder, game: Game, on: Advances): void {
  const { xp, chapter, freeAdvances, advancing, ledger, tracks } = on;
  const purse = { progress: { xp, chapter, freeAdvances, advancing }, xp: xp.valid, free: freeAdvances.valid };

  /** What pressing a track's button would do. It spends no number that is bad. */
  function offer(v: Values<typeof purse>, { track, advances }: TrackFields, owned: number | undefined): Offer {
    const bad = [
      owned === undefined && advances,
      v.free === undefined && freeAdvances,
      v.free === 0 && v.xp === undefined && xp,
    ].find(Boolean);
    if (bad && v.progress.advancing) return { ok: false, reason: bad.rule };
    return buyAdvance(v.progress, track, owned ?? 0, game);
  }

  for (const fields of tracks) {
    const { track, advances } = fields;
    const changes = { paid: { xp, freeAdvances, advancing }, owned: advances.valid, ledger };
    s.action(`advance_${track.id}`, { reads: purse, changes }, (v) => {
      const outcome = offer(v, fields, v.owned);
      if (!outcome.ok) return refuse(outcome.reason);
      const { chapter: now, ...paid } = outcome.value;
      const owned = (v.owned ?? 0) + 1;
      const { level, overflow } = levelOf(owned);
      const notice = progressText(track, owned, game, overflow ? "advanced" : "new-level");
      const reached = overflow ? undefined : { [track.id]: level };
      const entry = { chapter: now, spent: v.progress.xp - paid.xp, bought: { [track.id]: 1 }, reached };
      const step = word("step-advance", { track: labelOf("track", track.id) });
      return accept({ paid, owned, ledger: withEntry(v.ledger, entry) }, { notice, step });
    });
  }

  s.action("done_advancing", { changes: { advancing } }, (v) =>
    v.advancing
      ? accept({ advancing: false }, { notice: word("advancing-done"), step: word("step-done") })
      : refuse(word("advances-closed")),
  );

  const owned = tracks.map(({ advances }) => advances.valid);
  s.derivedGroup({ offers: "advance_offers", price: "advance_price" }, { ...purse, owned }, (v) => ({
    // By position, since a GM's id for a track might be a word that Roll20 rejects in a stylesheet.
    offers: tracks.flatMap((fields, index) => (offer(v, fields, v.owned[index]).ok ? [index] : [])).join(" "),
    price: word(v.progress.freeAdvances ? "price-free" : "price", { xp: game.advancePrice }),
  }));
}
