// Reversal, the memory game: its board and its buttons.
import { accept, type Input, refuse, type SheetBuilder, type Text, type Values, word } from "../../engine/index.ts";
import type { Game } from "../../rules/game.ts";
import { range } from "../../rules/numbers.ts";
import { type Board, CARD_STATES, cancel, columnsFor, deal, hideMiss, isCleared, turn } from "../../rules/reversal.ts";
import type { Chat } from "../chat/chat.ts";
import { colourOf } from "../orbs/colour.ts";
import { labelled } from "../phrases.ts";
import { type Face, facesOf } from "./faces.ts";
import { declareScores, withScore } from "./scores.ts";

type BoardFields = ReturnType<typeof declareBoard>;

function declareBoard(s: SheetBuilder, places: number[]) {
  const counter = (name: string) => s.whole(name, { min: 0, state: true, warn: false });
  return {
    deck: s.text("memory_deck", { state: true }),
    moves: counter("memory_moves"),
    peeks: counter("memory_peeks"),
    states: places.map((place) => s.choice(`memory_state_${place}`, CARD_STATES, { state: true, labels: String })),
  };
}

/** A board with no cards is undealt, as is one too big for the game's present sizes. */
function boardIn({ deck, moves, peeks, states }: Values<BoardFields>): Board {
  const faces = (deck.match(/\d+/g) ?? []).map(Number);
  const cards = faces.map((face, place) => ({ face, state: states[place] ?? "down" }));
  return { cards: cards.length > states.length ? [] : cards, moves, peeks };
}

const storing = ({ cards, moves, peeks }: Board, places: number[]) => ({
  deck: cards.map(({ face }) => face).join(),
  moves,
  peeks,
  states: places.map((place) => cards[place]?.state ?? "down"),
});

function noticeOf(before: Board, after: Board, place: number, faces: Face[]): Text | undefined {
  const card = after.cards[place];
  if (after.peeks > before.peeks) return word("memory-peek");
  if (card?.state === "up") return word("memory-turned", { face: faces[card.face]?.label ?? "" });
  if (after.moves === before.moves) return undefined;
  if (isCleared(after)) return word("memory-cleared");
  return card?.state === "gone" ? word("memory-match") : word("memory-miss");
}

/** Gives each place's face and colours. */
function declareView(s: SheetBuilder, stored: BoardFields, size: Input<string>, faces: Face[]) {
  const cards = stored.states.map((_, place) => ({ face: `memory_face_${place}`, colour: `memory_colour_${place}` }));
  const names = { columns: "memory_columns", result: "memory_result", note: "memory_size_note", cards };
  const shown = s.derivedGroup(names, { ...stored, size }, (v) => {
    const board = boardIn(v);
    const count = board.cards.length || Number(v.size);
    return {
      columns: columnsFor(count),
      result: isCleared(board) ? word("memory-result", { size: count, moves: v.moves, peeks: v.peeks }) : "",
      note: count === Number(v.size) ? "" : word("memory-size-waits", { size: v.size }),
      cards: cards.map((_, place) => {
        const card = board.cards[place];
        const face = card && card.state !== "down" ? faces[card.face] : undefined;
        return { face: face?.label ?? "", colour: place < count ? colourOf(face?.ratio ?? []) : "absent" };
      }),
    };
  });
  return shown.cards.map((card, place) => ({ ...card, state: stored.states[place] }));
}

export function declareReversal(s: SheetBuilder, game: Game, tab: Input<string>, chat: Chat) {
  const faces = facesOf(game);
  const places = range(Math.max(...game.memorySizes));
  const sizes = game.memorySizes.map(String);
  const size = s.choice("memory_size", sizes, {
    ...labelled("memory_size"),
    labels: String,
    initial: `${game.memoryStart}`,
  });
  const { scores, best } = declareScores(s, size, chat);
  const stored = declareBoard(s, places);

  for (const place of places) {
    s.action(`memory_card_${place}`, { reads: { size }, changes: { ...stored, scores } }, (v) => {
      const before = boardIn(v).cards.length ? boardIn(v) : deal(Number(v.size), Math.random);
      if (isCleared(before)) return refuse(word("memory-cleared"));
      const after = turn(before, place);
      const values = { ...storing(after, places), scores: isCleared(after) ? withScore(v.scores, after) : v.scores };
      return accept(values, { notice: noticeOf(before, after, place, faces), step: false });
    });
  }
  s.action("memory_new", { reads: { size }, changes: stored }, (v) =>
    accept(storing(deal(Number(v.size), Math.random), places), { notice: word("memory-dealt", { size: v.size }) }),
  );
  s.action("memory_cancel", { changes: stored }, (v) => {
    const [before, after] = [boardIn(v), cancel(boardIn(v))];
    if (isCleared(before)) return refuse(word("memory-cleared"));
    return accept(storing(after, places), { notice: noticeOf(before, after, -1, faces) });
  });
  // Leaving the tab turns a miss down, or its animation would show it again on return.
  s.onEdit(tab, { reads: { tab }, changes: stored }, (v) =>
    boardIn(v).cards.length && v.tab !== "reversal" ? storing(hideMiss(boardIn(v)), places) : {},
  );

  return { best, cards: declareView(s, stored, size, faces) };
}
