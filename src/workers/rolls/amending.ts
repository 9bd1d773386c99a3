// After a roll, a trait adds 1 and an extra rolls the dice again: from its row, or from a button on the card.
import { type CardAction, refuse, type SheetBuilder, type Values, word } from "../../engine/index.ts";
import { rowName } from "../phrases.ts";
import { blowOf, type MadeCheck, readCheck } from "./check.ts";
import { CARD_GUARD, type Post, type Refused, type Roller, type RollerValues, withAnswer } from "./roller.ts";

/** A press in a row has no payload. One on a card has the check's key, its revision, and the row's id. */
interface Press {
  characterId: string;
  payload?: readonly unknown[];
}

const changesOf = ({ changes, answered, health }: Roller) => ({ ...changes, answered, health: health.valid });
type Amending = RollerValues & Values<ReturnType<typeof changesOf>>;

/** The last check at its next revision, or why it cannot be changed. */
function reopen(v: Amending, { payload }: Press): MadeCheck | Refused {
  const last = readCheck(v.record);
  const isOutdated = payload && (payload[0] !== last?.key || payload[1] !== last?.revision);
  if (isOutdated) return { reason: word("card-outdated") };
  if (!last || last.isFixed) return { reason: word("no-roll-yet") };
  // The harm is worked out afresh from the health before the hit, which would lose any change since.
  if (last.hit && blowOf(last)?.health !== v.health) return { reason: word("health-changed") };
  return { ...last, revision: last.revision + 1 };
}

export function declareInvoke(s: SheetBuilder, roller: Roller, post: Post): CardAction {
  const { reads, traits } = roller;
  const changes = changesOf(roller);

  function invoke(v: Amending, rowId: unknown, press: Press) {
    const [check, row] = [reopen(v, press), v.traits.find(({ id }) => id === rowId)];
    if ("reason" in check) return refuse(check.reason);
    if (!row) return refuse(word("card-outdated"));
    if (check.trait) return refuse(word("trait-used"));
    const name = rowName("traits", row.name);
    return post(v, { ...check, trait: name }, press, {
      changes: { answered: withAnswer(v.answered, check.hit) },
      step: word("step-invoke", { name }),
      notice: (total) => word("invoke-done", { name, total }),
    });
  }

  const inRow = { ...reads, id: traits.section.id };
  traits.section.action("invoke", { reads: inRow, changes }, (v, press) => invoke(v, v.id, press));
  return s.cardAction("card-invoke", { reads, changes, once: CARD_GUARD }, (v, press) =>
    invoke(v, press.payload[2], press),
  );
}

export function declareReroll(s: SheetBuilder, roller: Roller, post: Post): CardAction {
  const { reads, extras } = roller;
  const changes = { ...changesOf(roller), used: extras.section.all(extras.used) };

  function reroll(v: Amending, rowId: unknown, press: Press) {
    const [check, row] = [reopen(v, press), v.extras.find(({ id }) => id === rowId)];
    if ("reason" in check) return refuse(check.reason);
    if (!row) return refuse(word("card-outdated"));
    const name = rowName("extras", row.name);
    if (row.used) return refuse(word("extra-used", { name }));
    const after = v.extras.map((each) => ({ ...each, used: each.used || each === row }));
    return post(
      { ...v, extras: after },
      { ...check, dice: undefined, extras: [...(check.extras ?? []), name] },
      press,
      {
        changes: { answered: withAnswer(v.answered, check.hit), used: after.map(({ used }) => used) },
        step: word("step-reroll", { name }),
        notice: (total) => word("reroll-done", { name, total }),
      },
    );
  }

  const inRow = { ...reads, id: extras.section.id };
  extras.section.action("reroll", { reads: inRow, changes }, (v, press) => reroll(v, v.id, press));
  return s.cardAction("card-reroll", { reads, changes, once: CARD_GUARD }, (v, press) =>
    reroll(v, press.payload[2], press),
  );
}
