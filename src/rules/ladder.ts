import type { Game, Rank, Track } from "./game.ts";
import { clamp, range } from "./numbers.ts";
import { labelOf, type Message } from "./outcome.ts";

/** The rank of a value. Beyond either end of the ladder, that end. */
export function rankOf(value: number, { ladder }: Game): Rank {
  const lowest = ladder[0] as Rank;
  return ladder[clamp(value - lowest.value, 0, ladder.length - 1)] as Rank;
}

export const rankLabel = (value: number, game: Game): Message => labelOf("rank", rankOf(value, game).id);

/** The ranks from 0 up to `top`. */
export const ranksUpTo = (top: number, { ladder }: Game): Rank[] =>
  ladder.filter(({ value }) => value >= 0 && value <= top);

export const findRank = (id: string, ranks: Rank[]): Rank | undefined =>
  ranks.find((rank) => rank.id.toLowerCase() === id.trim().toLowerCase());

/** A track's boxes by group. Group k has k + 1 boxes, and is named for the rank being left. */
export const boxNames = (track: Track, game: Game): string[][] =>
  range(track.top).map((level) =>
    range(level + 1).map((box) => `${track.prefix}_${rankOf(level, game).id.toLowerCase()}_${box}`),
  );
