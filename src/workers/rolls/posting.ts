// Posts a check's card, with its buttons, and settles what the dice decide.
import { accept, type CardAction, macro, refuse, rollThen, type SheetBuilder, word } from "../../engine/index.ts";
import type { Game } from "../../rules/game.ts";
import { card } from "../chat/cards.ts";
import { TO_GM } from "../chat/chat.ts";
import { rowName } from "../phrases.ts";
import { declareInvoke, declareReroll } from "./amending.ts";
import { attackPayload, withStanding } from "./attacks.ts";
import { diceFieldOf, diceText, fieldsOf, harmText } from "./card.ts";
import { blowOf, bonusOf, type MadeCheck, type PendingCheck, totalOf, writeCheck } from "./check.ts";
import { declareDefend } from "./defence.ts";
import type { Post, Roller, RollerValues } from "./roller.ts";

type Buttons = Record<"invoke" | "reroll" | "defend", CardAction>;
type Rolls = Record<string, { result: number; dice: number[] } | undefined>;

/** A button for each trait and extra that could still change the check. */
function offersOf(buttons: Buttons, v: RollerValues, check: PendingCheck, characterId: string) {
  if (check.isFixed) return {};
  const offer = (action: CardAction, section: string) => (row: { id: string; name: string }) =>
    macro`${action.button(rowName(section, row.name), [check.key, check.revision, row.id], characterId)} `;
  return {
    invoke: !check.trait && v.traits.map(offer(buttons.invoke, "traits")),
    rerolls: v.extras.filter(({ used }) => !used).map(offer(buttons.reroll, "extras")),
  };
}

/** The key is read back from the card, since the action has run again by now, and drawn another. */
function withResults(check: PendingCheck, { roll, key, modifier: asked }: Rolls): MadeCheck {
  const modifier = check.modifier ?? asked?.result ?? 0;
  const dice = check.dice ?? { total: (roll?.result ?? 0) - bonusOf(check) - modifier, faces: roll?.dice ?? [] };
  return { ...check, key: key?.result ?? 0, dice, modifier };
}

export function declarePosting(s: SheetBuilder, game: Game, roller: Roller): Post {
  const post: Post = (v, pending, { characterId, isWhispered }, also) => {
    if ("reason" in pending) return refuse(pending.reason);
    const check = isWhispered ? { ...pending, isWhispered } : pending;
    const fields = fieldsOf(check, { dice: macro.raw(game.dice), modifier: v.macros.modifier });
    const posted = card({ ...fields, ...offersOf(buttons, v, check, characterId), who: v.who });
    return rollThen(macro`${check.isWhispered ? TO_GM : v.macros.whisper} ${posted}`, (rolls) => {
      const made = withResults(check, rolls);
      // Another roll was made while a query held this change up.
      if (check.revision > 0 && made.key !== check.key) return refuse(word("card-outdated"));
      const [total, blow] = [totalOf(made), blowOf(made)];
      const computed = {
        [diceFieldOf(made)]: diceText(made.dice),
        // A card whose key is left standing says that it does not count: its action refused once the dice had fallen.
        key: 0,
        ...(made.attack && { damage: buttons.defend.payload(attackPayload(made, v.who, characterId)) }),
        ...(blow && { harm: harmText(blow) }),
      };
      const report = { notice: blow ? harmText(blow) : also?.notice?.(total), step: also?.step ?? word("step-hit") };
      const kept = {
        lastRoll: `${total}`,
        record: writeCheck(made),
        standing: withStanding(v.standing, made),
        health: blow?.health,
      };
      return accept(Object.assign(kept, also?.changes), { ...report, computed });
    });
  };

  // Each of these buttons posts a card in its turn.
  const buttons: Buttons = {
    invoke: declareInvoke(s, roller, post),
    reroll: declareReroll(s, roller, post),
    defend: declareDefend(s, game, roller, post),
  };
  return post;
}
