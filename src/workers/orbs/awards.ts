// Award posts an orb on a card, and Take gives a twin to whoever presses its button.
import { accept, type CardAction, type Input, joined, refuse, type SheetBuilder, word } from "../../engine/index.ts";
import type { Game } from "../../rules/game.ts";
import { readOrb } from "../../rules/orbs.ts";
import { card, hasKey, isWithin, KEYS, nextKey, withKey } from "../chat/cards.ts";
import type { Chat } from "../chat/chat.ts";
import { labelled } from "../phrases.ts";
import type { Orbs } from "./orbs.ts";
import { givesText, orbName, pointsOf, readingOf, summaryOf } from "./wording.ts";

type Role = Input<"hero" | "foe">;

const MAX_NAME = 200;
const MAX_TAKEN = 200;

/** Its payload is the card's key, the orb's name and its points. */
function declareTake(s: SheetBuilder, game: Game, { section, typed }: Orbs, { who }: Chat, role: Role): CardAction {
  // An input, so that Undo lets the card be pressed again.
  const taken = s.text("awards_taken", labelled("awards_taken"));
  const changes = { taken, twins: section.added(typed) };
  return s.cardAction(
    "card-take",
    { reads: { who, role }, changes, once: true },
    (v, { payload: [key, name, ...rest] }) => {
      const points = rest.map((each) => (typeof each === "number" ? each : Number.NaN));
      const reading = readOrb(points, game.recipes);
      const isSound = isWithin(key, KEYS) && typeof name === "string" && name.length <= MAX_NAME && reading.level > 0;
      if (!isSound) return refuse(word("card-damaged"));
      const orb = orbName({ name, points }, game);
      if (v.role === "foe") return refuse(word("foe-takes-nothing", { orb }));
      if (hasKey(v.taken, key)) return refuse(word("taken-already", { orb }));
      const post = card({ who: v.who, title: word("taken-title", { orb }), text: summaryOf(reading) });
      return accept(
        { taken: withKey(v.taken, key, MAX_TAKEN), twins: [{ name, points }] },
        { notice: word("taken", { orb }), step: word("step-take", { orb }), post },
      );
    },
  );
}

export function declareAwards(s: SheetBuilder, game: Game, orbs: Orbs, chat: Chat, role: Role): void {
  const take = declareTake(s, game, orbs, chat, role);
  const lastKey = s.text("award_key", { state: true });
  const reads = { ...orbs.typed, who: chat.who };
  orbs.section.action("award", { reads, changes: { lastKey }, once: true }, (v) => {
    const [reading, orb] = [readingOf(v, game), orbName(v, game)];
    if (!reading.level) return refuse(word("award-nothing", { orb }));
    if (v.name.length > MAX_NAME) return refuse(word("award-long-name", { max: MAX_NAME }));
    const key = nextKey(Number(v.lastKey));
    const post = card({
      who: v.who,
      title: orb,
      text: joined([summaryOf(reading), givesText(reading, game)], "\n"),
      buttons: take.button(word("ui-take"), [key, v.name, ...pointsOf(v)]),
      hint: word("select-token"),
    });
    return accept({ lastKey: `${key}` }, { notice: word("awarded", { orb }), post });
  });
}
