// Award posts an orb on a card, and Take gives a twin to whoever presses its button.
import { accept, joined, refuse, type SheetBuilder, word } from "../../engine/index.ts";
import type { Game } from "../../rules/game.ts";
import { readOrb } from "../../rules/orbs.ts";
import { type Chat, card, isAnswered, isKey, nextKey, withAnswer } from "../rolls/chat.ts";
import type { Orbs } from "./orbs.ts";
import { givesText, orbName, pointsOf, readingOf, summaryOf } from "./wording.ts";

const MAX_NAME = 200;

export function declareAwards(s: SheetBuilder, game: Game, { section, typed }: Orbs, { who, answered }: Chat): void {
  const changes = { answered, twins: section.added(typed) };
  const take = s.cardAction("card-take", { reads: { who }, changes }, (v, { payload: [key, name, ...rest] }) => {
    const points = rest.map((each) => (typeof each === "number" ? each : Number.NaN));
    const reading = readOrb(points, game.recipes);
    if (!isKey(key) || typeof name !== "string" || !reading.level) return refuse(word("card-damaged"));
    const orb = orbName({ name, points }, game);
    if (isAnswered(v.answered, key)) return refuse(word("taken-already", { orb }));
    const notice = word("taken", { orb });
    return accept(
      { answered: withAnswer(v.answered, key), twins: [{ name, points }] },
      { notice, step: word("step-take", { orb }), post: card({ who: v.who, title: notice, text: summaryOf(reading) }) },
    );
  });

  const lastKey = s.text("award_key", { state: true });
  section.action("award", { reads: { ...typed, who }, changes: { lastKey } }, (v) => {
    const [reading, orb] = [readingOf(v, game), orbName(v, game)];
    if (!reading.level) return refuse(word("award-nothing", { orb }));
    const key = nextKey(Number(v.lastKey));
    const post = card({
      who: v.who,
      title: orb,
      text: joined([summaryOf(reading), givesText(reading, game)], "\n"),
      buttons: take.button(word("ui-take"), [key, v.name.slice(0, MAX_NAME), ...pointsOf(v)]),
      hint: word("select-token"),
    });
    return accept({ lastKey: `${key}` }, { notice: word("awarded", { orb }), post });
  });
}
