import type { Game, Track } from "./game.ts";
import { accept, labelOf, type Outcome, refuse } from "./outcome.ts";
import { triangular } from "./triangular.ts";

/** The most XP, chapters or free advances that a character can hold. */
export const MAX_COUNT = 9999;

export interface Progress {
  xp: number;
  chapter: number;
  freeAdvances: number;
  advancing: boolean;
}

export const grantOf = (track: Track, level: number): number => track.base + track.perLevel * level;

/** Pays for one more advance on a track that holds `advances`. */
export function buyAdvance(progress: Progress, track: Track, advances: number, game: Game): Outcome<Progress> {
  const price = game.advancePrice;
  const isFree = progress.freeAdvances > 0;
  const isShort = !isFree && progress.xp < price;
  const tooDear = refuse("too-little-xp", { price, xp: progress.xp });
  // Advancing closes by itself when the XP runs out, and then the price is the reason that a player can see.
  if (!progress.advancing) return isShort && progress.chapter > 0 ? tooDear : refuse("advances-closed");
  if (advances >= triangular(track.top)) return refuse("track-full", { track: labelOf("track", track.id) });
  if (isShort) return tooDear;

  const xp = isFree ? progress.xp : progress.xp - price;
  const freeAdvances = isFree ? progress.freeAdvances - 1 : 0;
  return accept({ ...progress, xp, freeAdvances, advancing: freeAdvances > 0 || xp >= price });
}

/** Ends a chapter in which `earned` XP were won. */
export function endChapter({ xp, chapter, freeAdvances }: Progress, earned: number): Outcome<Progress> {
  const next = { xp: xp + earned, chapter: chapter + 1, freeAdvances: freeAdvances + 1, advancing: true };
  const isTooMuch = Math.max(next.xp, next.chapter, next.freeAdvances) > MAX_COUNT;
  return isTooMuch ? refuse("count-too-high", { max: MAX_COUNT }) : accept(next);
}
