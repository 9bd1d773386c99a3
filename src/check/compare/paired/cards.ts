// Compares what one move put in chat, asked, and sent to the turn order.
import { cardSource } from "../../../harness/chat/message.ts";
import type { ChatMessage, Query } from "../../../harness/chat/types.ts";
import { causeOf, quoted } from "../../common/text.ts";
import { literal } from "../../playing/steps.ts";
import type { Mismatch } from "./moves.ts";
import type { Side } from "./side.ts";

const context = 30;

function readingOf(side: Side, { whisper, text }: ChatMessage): string {
  const words = side.withoutIds(text).replace(/\s+/g, " ").trim();
  // Roll20 prints the expression of a /roll, and a port may space it otherwise.
  const tidy = words.replace(/^rolling .*/, (roll) => roll.replace(/ ?([-+*/]) ?/g, "$1"));
  return whisper === null ? tidy : `(to ${whisper.toLowerCase()}) ${tidy}`;
}

/** Whether two cards have the same fields in another order, which a template that lists its fields shows. */
function isReordered(one: ChatMessage, other: ChatMessage): boolean {
  const [first = [], second = []] = [one, other].map((card) =>
    Object.entries(cardSource(card)?.fields ?? {}).map(literal),
  );
  const sorted = (items: string[]) => items.toSorted().join();
  const [words = "", otherWords] = [one, other].map(({ whisper, text }) =>
    sorted([`${whisper}`, ...text.split(/\s+/)]),
  );
  return first.join() !== second.join() && sorted(first) === sorted(second) && words === otherWords;
}

/** A card from just before where it parts from the other. */
function excerpt(text: string, other: string): string {
  let same = 0;
  while (same < text.length && text[same] === other[same]) same++;
  return quoted(
    Math.max(text.length, other.length) > 100 && same > context ? `...${text.slice(same - context)}` : text,
  );
}

/** A test scripts its faces, so only the roll's own text shows that a die has other sides, or a table another name. */
function diceAssertion(old: Side, next: Side, posted: string): string[] {
  const lost = old.luck.dice.find(
    ({ field, sides }) => !next.luck.dice.some((die) => die.field === field && die.sides === sides),
  );
  const kind = new RegExp(`d${lost?.sides}(?!\\d)|t\\[[\\w-]+\\]`, "i");
  const rolls = old.last.cards.flatMap((card) => card.rolls);
  const roll = rolls.find(({ key, expression }) => (key ?? "").toLowerCase() === lost?.field && kind.test(expression));
  if (!roll || next.luck.dice.length === 0) return [];
  const die = `/${kind.exec(roll.expression)?.[0].replace("[", "\\[")}(?!\\d)/i`;
  const isLike = `({ key, expression }) => key === ${literal(roll.key)} && ${die}.test(expression)`;
  return [`assert.ok(${posted}.flatMap(({ rolls }) => rolls).some(${isLike}));`];
}

function cardMismatch(old: Side, next: Side, name: string): Mismatch | undefined {
  const [cards, others] = [old.last.cards, next.last.cards];
  const isAlike = (card: ChatMessage, other: ChatMessage | undefined) =>
    other !== undefined && (readingOf(old, card) === readingOf(next, other) || isReordered(card, other));
  if (cards.length === others.length && cards.every((card, index) => isAlike(card, others[index]))) return undefined;
  const [was = "", is = ""] = [old, next].map((side) =>
    side.last.cards.map((card) => readingOf(side, card)).join("\n"),
  );
  const told = ({ last }: Side, text: string, other: string) => {
    if (last.cards.length > 0) return excerpt(text, other);
    return last.errors[0] ? `nothing (${causeOf(last.errors[0])})` : "nothing";
  };
  const posted = "sheet.chat.slice(earlier)";
  const expected = cards.map(({ whisper, text }) => [whisper, text]);
  return {
    topic: `card/${name}`,
    complaint: `OLD posts ${told(old, was, is)}, and NEW ${told(next, is, was)}`,
    old: was,
    new: is,
    before: "const earlier = sheet.chat.length;",
    assertion: [
      `assert.deepEqual(${posted}.map(({ whisper, text }) => [whisper, text]), ${literal(expected)});`,
      ...diceAssertion(old, next, posted),
    ].join("\n"),
  };
}

const dialogOf = ({ prompt, initial, options }: Query): string[] =>
  options.length > 0 ? [prompt, ...options.map(({ label }) => label)] : [prompt, initial];

function questionMismatch(old: Side, next: Side, name: string): Mismatch | undefined {
  const [was = "", is = ""] = [old, next].map(({ last }) =>
    last.queries
      .map((query) => dialogOf(query).join("|"))
      .sort()
      .join("; "),
  );
  if (was === is) return undefined;
  const dialogs = "map((q) => [q.prompt, ...(q.options[0] ? q.options.map((o) => o.label) : [q.initial])]).sort()";
  return {
    topic: `question/${name}`,
    complaint: `OLD asks ${was ? excerpt(was, is) : "nothing"}, and NEW ${is ? excerpt(is, was) : "nothing"}`,
    old: was,
    new: is,
    before: "const earlier = sheet.queries.length;",
    assertion: `assert.deepEqual(sheet.queries.slice(earlier).${dialogs}, ${literal(old.last.queries.map(dialogOf).sort())});`,
  };
}

function turnMismatch(old: Side, next: Side, name: string): Mismatch | undefined {
  const [was = "", is = ""] = [old, next].map(({ sheet }) => sheet.turnOrder.map(({ total }) => total).join());
  if (was === is) return undefined;
  return {
    topic: `turn/${name}`,
    complaint: `OLD sends ${was || "nothing"} to the turn order, and NEW ${is || "nothing"}`,
    old: was,
    new: is,
    before: "sheet.turnOrder.length = 0;",
    assertion: `assert.deepEqual(sheet.turnOrder.map(({ total }) => total), [${was}]);`,
  };
}

function commandMismatch(old: Side, next: Side, name: string): Mismatch | undefined {
  const [was = "", is = ""] = [old, next].map((side) => side.withoutIds(side.sheet.modCommands.join("\n")));
  if (was === is) return undefined;
  return {
    topic: `command/${name}`,
    complaint: `OLD sends a Mod script ${was ? excerpt(was, is) : "nothing"}, and NEW ${is ? excerpt(is, was) : "nothing"}`,
    old: was,
    new: is,
    before: "sheet.modCommands.length = 0;",
    assertion: `assert.deepEqual(sheet.modCommands, ${literal(old.sheet.modCommands)});`,
  };
}

export const chatMismatches = (old: Side, next: Side, name: string): Mismatch[] =>
  [questionMismatch, cardMismatch, turnMismatch, commandMismatch].flatMap((find) => find(old, next, name) ?? []);
