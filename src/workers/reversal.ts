// Reversal, the memory game.
import { accept, type Input, macro, type SheetBuilder, type Text, type Values, word } from "../engine/index.ts";
import type { Game, Points } from "../rules/game.ts";
import { range } from "../rules/numbers.ts";
import { readOrb, writeRatio } from "../rules/orbs.ts";
import { labelOf } from "../rules/outcome.ts";
import {
  BEST_SCORES,
  type Board,
  CARD_STATES,
  cancel,
  columnsFor,
  deal,
  enterScore,
  hideMiss,
  isCleared,
  type Score,
  turn,
} from "../rules/reversal.ts";
import { colourOf } from "./orbs/colour.ts";
import { elementsIn } from "./orbs/wording.ts";
import { allOf, labelled, parsed } from "./phrases.ts";
import type { Chat } from "./rolls/chat.ts";

/** The elements, then the recipes, then enough other ratios for the largest board. */
export function facesOf({ recipes }: Game): { ratio: Points; label: Text }[] {
  const digits = (number: number, base: number) => range(4).map((place) => Math.floor(number / base ** place) % base);
  const ratios = [
    ...[1, 2, 4, 8].map((number) => digits(number, 2)),
    ...recipes.map(({ ratio }) => ratio),
    ...[5, 10].map((number) => digits(number, 2)),
    ...range(81).map((number) => digits(number, 3)),
  ];
  const orbs = new Map(ratios.map((ratio) => [writeRatio(ratio), readOrb(ratio, recipes)]));
  return [...orbs]
    .filter(([, { level }]) => level === 1)
    .map(([written, { ratio, recipe, type }]) => {
      const plain = type === "pure" || type === "dual" ? allOf(elementsIn(ratio)) : written;
      return { ratio, label: recipe ? labelOf("recipe", recipe) : plain };
    });
}

const tablesIn = (scores: string): Record<string, unknown> => ({ ...(parsed(scores) as object) });

function scoresIn(scores: string, size: number | string): Score[] {
  const table = tablesIn(scores)[size];
  return Array.isArray(table) ? table.filter((each) => [each?.moves, each?.peeks].every(Number.isInteger)) : [];
}

function declareScores(s: SheetBuilder, size: Input<string>, chat: Chat) {
  const scores = s.text("memory_scores", labelled("memory_scores"));
  const names = { best: range(BEST_SCORES).map((index) => `memory_best_${index}`), chat: "memory_result_chat" };
  const shown = s.derivedGroup(names, { size, scores }, (v) => {
    const table = scoresIn(v.scores, v.size).map(({ moves, peeks }) => ({ moves, peeks, total: moves + peeks }));
    return {
      best: names.best.map((_, index) => (table[index] ? word("memory-score", table[index]) : "")),
      chat: macro`${table[0] ? word("memory-result", { ...table[0], size: v.size }) : word("memory-no-result")}`,
    };
  });
  s.roll("memory_score", chat.showing({ title: labelOf("ui-tab", "reversal"), text: shown.chat }));
  return { scores, best: shown.best };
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
  const counter = (name: string) => s.whole(name, { min: 0, state: true, warn: false });
  const stored = {
    deck: s.text("memory_deck", { state: true }),
    moves: counter("memory_moves"),
    peeks: counter("memory_peeks"),
    states: places.map((place) => s.choice(`memory_state_${place}`, CARD_STATES, { state: true, labels: String })),
  };

  /** A board with no cards is undealt, as is one too big for the game's present sizes. */
  function boardIn({ deck, moves, peeks, states }: Values<typeof stored>): Board {
    const dealt = (deck.match(/\d+/g) ?? []).map((face, place) => ({
      face: Number(face),
      state: states[place] ?? "down",
    }));
    return { cards: dealt.length > places.length ? [] : dealt, moves, peeks };
  }
  const storing = ({ cards, moves, peeks }: Board) => ({
    deck: cards.map(({ face }) => face).join(),
    moves,
    peeks,
    states: places.map((place) => cards[place]?.state ?? "down"),
  });

  function noticeOf(before: Board, after: Board, place: number): Text | undefined {
    const card = after.cards[place];
    if (after.peeks > before.peeks) return word("memory-peek");
    if (card?.state === "up") return word("memory-turned", { face: faces[card.face]?.label ?? "" });
    if (after.moves === before.moves) return undefined;
    if (isCleared(after)) return word("memory-cleared");
    return card?.state === "gone" ? word("memory-match") : word("memory-miss");
  }

  for (const place of places) {
    s.action(`memory_card_${place}`, { reads: { size }, changes: { ...stored, scores } }, (v) => {
      const before = boardIn(v).cards.length ? boardIn(v) : deal(Number(v.size), Math.random);
      const after = turn(before, place);
      const { length } = after.cards;
      const tables = isCleared(after) &&
        !isCleared(before) && { ...tablesIn(v.scores), [length]: enterScore(scoresIn(v.scores, length), after) };
      const values = { ...storing(after), scores: tables ? JSON.stringify(tables) : v.scores };
      return accept(values, { notice: noticeOf(before, after, place), step: false });
    });
  }
  s.action("memory_new", { reads: { size }, changes: stored }, (v) =>
    accept(storing(deal(Number(v.size), Math.random)), { notice: word("memory-dealt", { size: v.size }) }),
  );
  s.action("memory_cancel", { changes: stored }, (v) => {
    const after = cancel(boardIn(v));
    return accept(storing(after), { notice: noticeOf(boardIn(v), after, -1) });
  });
  // Leaving the tab turns a miss down, or its animation would show it again on return.
  s.onEdit(tab, { reads: { tab }, changes: stored }, (v) =>
    boardIn(v).cards.length && v.tab !== "reversal" ? storing(hideMiss(boardIn(v))) : {},
  );

  const cards = places.map((place) => ({ face: `memory_face_${place}`, colour: `memory_colour_${place}` }));
  const names = { columns: "memory_columns", result: "memory_result", note: "memory_size_note", cards };
  const shown = s.derivedGroup(names, { ...stored, size }, (v) => {
    const board = boardIn(v);
    const count = board.cards.length || Number(v.size);
    return {
      columns: columnsFor(count),
      result: isCleared(board) ? word("memory-result", { size: count, moves: v.moves, peeks: v.peeks }) : "",
      note: count === Number(v.size) ? "" : word("memory-size-waits", { size: v.size }),
      cards: places.map((place) => {
        const card = board.cards[place];
        const face = card && card.state !== "down" ? faces[card.face] : undefined;
        return { face: face?.label ?? "", colour: place < count ? colourOf(face?.ratio ?? []) : "absent" };
      }),
    };
  });
  return { best, cards: shown.cards.map((card, place) => ({ ...card, state: stored.states[place] })) };
}
