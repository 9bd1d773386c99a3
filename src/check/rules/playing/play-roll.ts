// Asks of every roll whether it rolls, and all of it counts.

import type { SheetError } from "../../../harness/api.ts";
import { rollsBehind } from "../../../harness/chat/message.ts";
import type { Query } from "../../../harness/chat/types.ts";
import type { RollErrorCause } from "../../../roll20/dice/roll-error.ts";
import type { Button } from "../../../roll20/markup/index.ts";
import { defaultOf, type Field } from "../../../roll20/markup/index.ts";
import type { Flaw } from "../../common/finding.ts";
import { causeOf, quoted } from "../../common/text.ts";
import type { Aftermath } from "../../playing/run.ts";
import { leavesOddEntry, makingCalls, noErrors, type Symptom } from "../../playing/symptom.ts";
import type { Tester } from "../../playing/tester.ts";
import { clickEvent } from "../../sheet/events.ts";
import { fieldsBehind } from "../../sheet/roll-text.ts";
import { isChoice } from "../../sheet/visibility.ts";
import { rule } from "../rule.ts";

const rollFixes: Partial<Record<RollErrorCause, string>> = {
  attribute: "Declare it in a hidden input with a default",
  ability: "Mend the name, or add the button",
  syntax: "Mend the formula, or give its fields a numeric default",
};

/** A roll that needs what only a real game has, or an answer that only a player can give, is not the sheet's fault. */
function needsAGame({ fault, message }: SheetError, { queries, step }: Aftermath): boolean {
  const namesAnother = /\{(?:[^}|]*\|(?!max\})|repeating_[^}]*\$\d)/i.test(message);
  const namesItself =
    /%\{(?:-Character\d+|Character 1)\|(?!repeating_[^}]*\$)/.test(message) || step?.verb === "clickCard";
  if (fault === "ability") return namesAnother && !namesItself;
  if (fault === "attribute") return namesAnother;
  const isOpen = ({ prompt, initial, options }: Query) =>
    options.length === 0 && !/\d/.test(step?.answers?.[prompt] ?? initial);
  return fault === "table" || fault === "script" || queries.some(isOpen);
}

/** Whether reading has already said why a roll fails. */
function isExplained({ fault, message: cause }: SheetError, known: Flaw[]): boolean {
  const [call, name] = /"([^"]*)"|@\{[^{}]*\}/.exec(cause) ?? [];
  const said = (id: string) => known.filter(({ rule }) => rule === id).map(({ message }) => message);
  if (fault === "attribute") return said("unknown-attribute").some((message) => message.startsWith(`"${call}"`));
  return (
    fault === "template" && said("roll-template").some((one) => one.includes(`"${name}"`) || one.includes(`:${name}}`))
  );
}

function* failures(aftermath: Aftermath, tester: Tester): Generator<Symptom> {
  const { step, errors, history } = aftermath;
  for (const error of errors.filter(
    ({ kind, message }) => kind === "roll" && !/NaN|undefined|\[object/.test(message),
  )) {
    const [{ fault }, cause, at] = [error, causeOf(error), error.line === undefined ? step?.at : error];
    if (needsAGame(error, aftermath) || isExplained(error, tester.known)) continue;
    const { value = "", section } = Object(step?.at);
    const isUnfilled = (field: Field) =>
      defaultOf(field) === "" && field.controls.some((one) => one.editable && !isChoice(one));
    const hasBlank = fault === "syntax" && [...fieldsBehind(value, section, tester.subject.names)].some(isUnfilled);
    // A blank or a word where a roll wants a number is the player's own mistake, as is rolling before any dice are entered.
    if ((fault === "syntax" && leavesOddEntry(history())) || (hasBlank && cause.startsWith('Cannot roll ""'))) continue;
    const fix = fault ? (rollFixes[fault] ?? "Mend the roll") : "Call finishRoll on every path";
    const kind = hasBlank ? "blank" : cause.replace(/^Cannot roll ".*?": |, but found .*|@\{.*\}/g, "");
    const message = `A roll fails: ${cause}. No result reaches chat. ${fix}.`;
    yield { id: `${at?.line}`, kind, at, message, title: "the roll goes through", assertion: noErrors };
  }
}

/** Words after an expression are a remark, as in `1d100 vs 40`. Numbers and dice there were meant to count. */
function isLostSum(ignored: string): boolean {
  const sum = ignored.replace(/\[[^\]]*\]/g, "");
  return /^(?:[\d\s.+*/(){},^×÷–—−-]|[dx](?= ?[\d(])|floor|ceil|round|abs)+$/.test(sum) && /[1-9]/.test(sum);
}

/** A roll that goes through, but not as it was written. */
function* wrongTotals({ step, cards, history }: Aftermath): Generator<Symptom> {
  const spoilt = cards.flatMap(rollsBehind).find(({ likeSigns, ignored }) => likeSigns || isLostSum(ignored));
  if (!spoilt || leavesOddEntry(history())) return;
  const [{ expression, likeSigns, ignored }, at] = [spoilt, step?.at];
  const message = likeSigns
    ? `The roll ${quoted(expression)} has two like signs together, so it fails or comes to 0. Put the value in brackets, as in -(@{name}).`
    : `The roll ${quoted(expression)} ends before ${quoted(ignored.trim())}, so its total leaves that out. Mend the sign or bracket there.`;
  const sent = cards.at(-1)?.rolls.map((roll) => roll.expression);
  const assertion = `assert.notDeepEqual(sheet.chat.at(-1).rolls.map((roll) => roll.expression), ${JSON.stringify(sent)});`;
  yield { id: `${at?.line}`, kind: `${likeSigns}`, at, message, title: "the whole roll counts", assertion };
}

export default rule("play-roll", "warning", "A roll or a card's button that fails, or leaves out part of its sum", {
  *watch(aftermath, tester) {
    const { step, errors, cards } = aftermath;
    const at = step?.at as Button | undefined;
    if (step?.verb === "clickCard" && at?.type === "action" && !tester.survey.hears(clickEvent(at))) {
      const message = `Nothing listens to ${quoted(`act_${at.name}`)}, so the card's button ${quoted(step.label)} does nothing. Add on(${quoted(clickEvent(at))}, ...).`;
      yield { id: clickEvent(at), at, message, title: "the card's button acts", ...makingCalls };
    }
    if (errors.length + cards.length === 0 || tester.known.some((one) => one.rule === "roll-syntax" && one.at === at))
      return;
    yield* [...failures(aftermath, tester), ...wrongTotals(aftermath)];
  },
});
