import { range } from "./numbers.ts";

export const CARD_STATES = ["down", "up", "miss", "gone"] as const;
export type CardState = (typeof CARD_STATES)[number];

export interface Card {
  face: number;
  state: CardState;
}

export interface Score {
  moves: number;
  peeks: number;
}

export interface Board extends Score {
  cards: Card[];
}

export const BEST_SCORES = 5;
const MAX_COLUMNS = 7;

/** Deals pairs of the faces 0, 1, 2 and so on, every order being equally likely. */
export function deal(size: number, random: () => number): Board {
  const pile = range(size).map((index) => index >> 1);
  const draw = (): number => pile.splice(Math.floor(random() * pile.length), 1)[0] as number;
  return { cards: range(size).map(() => ({ face: draw(), state: "down" })), moves: 0, peeks: 0 };
}

const change = (board: Board, from: CardState, state: CardState): Board => ({
  ...board,
  cards: board.cards.map((card) => (card.state === from ? { ...card, state } : card)),
});

export const hideMiss = (board: Board): Board => change(board, "miss", "down");

/** Turns a single card back, which is a peek and no move. */
export function cancel(board: Board): Board {
  const isPeek = board.cards.some(({ state }) => state === "up");
  return isPeek ? { ...change(board, "up", "down"), peeks: board.peeks + 1 } : hideMiss(board);
}

/** Clicks a place on the board. The card that is up, or an empty place, cancels. */
export function turn(shown: Board, place: number): Board {
  const board = hideMiss(shown);
  const card = board.cards[place];
  if (card?.state !== "down") return cancel(board);

  const first = board.cards.find(({ state }) => state === "up");
  const cards = board.cards.map((each): Card => (each === card ? { ...each, state: "up" } : each));
  if (!first) return { ...board, cards };
  return change({ ...board, cards, moves: board.moves + 1 }, "up", first.face === card.face ? "gone" : "miss");
}

export const isCleared = ({ cards }: Board): boolean =>
  cards.length > 0 && cards.every(({ state }) => state === "gone");

/** The best few scores, by fewest moves plus peeks. An older score stays ahead of its equal. */
export const enterScore = (best: Score[], { moves, peeks }: Score): Score[] =>
  [...best, { moves, peeks }].sort((a, b) => a.moves + a.peeks - b.moves - b.peeks).slice(0, BEST_SCORES);

/** The width of the squarest grid with no gaps that still fits a narrow sheet. */
export function columnsFor(size: number): number {
  const widths = range(MAX_COLUMNS + 1).filter((width) => size % width === 0);
  return widths.find((width) => width * width >= size) ?? Math.max(...widths);
}
