// Asks of every roll whether it rolls, and all of it counts, for each value that its fields and queries plainly allow.

import type { SheetError } from "../../../harness/api.ts";
import { rollsBehind } from "../../../harness/chat/message.ts";
import type { Query } from "../../../harness/chat/types.ts";
import type { RollErrorCause } from "../../../roll20/dice/roll-error.ts";
import type { Button } from "../../../roll20/markup/index.ts";
import type { Flaw, Spot } from "../../common/finding.ts";
import { groupBy } from "../../common/group-by.ts";
import { badValue, causeOf, quoted } from "../../common/text.ts";
import { type Input, press } from "../../playing/controls.ts";
import type { Aftermath } from "../../playing/run.ts";
import { forgettingCalls, leavesOddEntry, nameIn, type Proof, type Symptom } from "../../playing/symptom.ts";
import { nameOf, type Tester } from "../../playing/tester.ts";
import { clickEvent } from "../../sheet/events.ts";
import { placeName } from "../../sheet/names.ts";
import { fieldsBehind, valuesOf } from "../../sheet/roll-text.ts";
import { rule } from "../rule.ts";

const rollFixes: Partial<Record<RollErrorCause, string>> = {
  attribute: "Declare it in a hidden input with a default",
  ability: "Mend the name, or add the button",
  syntax: "Mend the formula, or give its fields a numeric default",
};
const noErrors = "assert.deepEqual(sheet.errors, []);";

/** Names and prompts that say that a number may have a sign. */
const signed = /mod|bonus|adj|misc|situation/i;
const mostOptions = 12;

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
function isExplained(
  { fault, message: cause }: Pick<SheetError, "fault" | "message">,
  roll: Spot | undefined,
  known: Flaw[],
): boolean {
  const [call, name] = /"([^"]*)"|@\{[^{}]*\}/.exec(cause) ?? [];
  return known.some(({ rule, message, at }) => {
    if (rule === "roll-syntax") return at === roll;
    if (rule === "unknown-attribute") return fault === "attribute" && message.startsWith(`"${call}"`);
    return (
      rule === "roll-template" &&
      fault === "template" &&
      (message.includes(`"${name}"`) || message.includes(`:${name}}`))
    );
  });
}

/** Words after an expression are a remark, as in `1d100 vs 40`. Numbers and dice there were meant to count. */
const isLostSum = (ignored: string) => {
  const sum = ignored.replace(/\[[^\]]*\]/g, "").trim();
  return /^(?:[\d\s.+*/(){},-]|d(?=[\d(])|floor|ceil|round|abs)+$/.test(sum) && /[1-9]/.test(sum);
};

function* watch(aftermath: Aftermath, { survey, known }: Tester): Generator<Symptom> {
  const { step, errors, cards, history } = aftermath;
  const target = step?.verb === "clickCard" ? (step.at as Button | undefined) : undefined;
  if (target?.type === "action" && step?.verb === "clickCard" && !survey.hears(clickEvent(target))) {
    const message = `Nothing listens to ${quoted(`act_${target.name}`)}, so the card's button ${quoted(step.label)} does nothing. Add on(${quoted(clickEvent(target))}, ...).`;
    const assertion = "assert.notDeepEqual(sheet.calls, []);";
    yield {
      id: clickEvent(target),
      at: target,
      message,
      title: "the card's button acts",
      assertion,
      aside: forgettingCalls,
    };
  }
  const failures = errors.filter(
    (error) => error.kind === "roll" && !badValue.test(error.message) && !needsAGame(error, aftermath),
  );
  const spoilt = cards.flatMap(rollsBehind).find(({ likeSigns, ignored }) => likeSigns || isLostSum(ignored));
  if (failures.length === 0 && !spoilt) return;
  // A blank or a word where a roll wants a number is the player's own mistake. A "+2" is tried on purpose.
  const isExcused = leavesOddEntry(
    history().filter((one, index, all) => index !== all.length - 2 || Object(one).value !== "+2"),
  );
  for (const error of failures.filter(
    (one) => !(isExcused && one.fault === "syntax") && !isExplained(one, step?.at, known),
  )) {
    const [cause, at] = [causeOf(error), error.line === undefined ? step?.at : error];
    const fix = error.fault ? (rollFixes[error.fault] ?? "Mend the roll") : "Call finishRoll on every path";
    const kind = error.fault === "syntax" ? cause.replace(/^Cannot roll ".*?": |, but found .*/g, "") : cause;
    const message = `A roll fails: ${cause}. No result reaches chat. ${fix}.`;
    yield { id: `${at?.line}`, kind, at, message, title: "the roll goes through", assertion: noErrors };
  }
  if (!spoilt || isExcused || isExplained({ message: "" }, step?.at, known)) return;
  const { expression, likeSigns, ignored } = spoilt;
  const message = likeSigns
    ? `The roll ${quoted(expression.trim())} has two like signs together, so it fails or comes to 0. Put the value in brackets, as in -(@{name}).`
    : `The roll ${quoted(expression.trim())} ends before ${quoted(ignored.trim())}, so its total leaves that out. Mend the sign or bracket there.`;
  const assertion = `assert.ok(!sheet.chat.at(-1).rolls.some(({ expression }) => ${JSON.stringify(cards.flatMap(({ rolls }) => rolls.map((roll) => roll.expression)).filter((one, _, all) => one === expression || !all.includes(expression)))}.includes(expression)));`;
  yield {
    id: `${step?.at?.line}`,
    kind: `${likeSigns}`,
    at: step?.at,
    message,
    title: "the whole roll counts",
    assertion,
  };
}

/** A roll, with one value to try it under. Trials that have one key would show the same. */
interface Trial {
  key: string;
  button: Button;
  entry?: [Input, string];
  answers?: Record<string, string>;
}

/** Values of one shape roll alike. */
const shapeOf = (text: string) => text.replace(/[1-9]\d*/g, "9").replace(/\s+/g, " ");

/** The signs on either side of each call of a field, or before a query. */
function around(call: string, text: string): string {
  const pieces = text.toLowerCase().split(call.toLowerCase());
  const sides = pieces
    .slice(1)
    .map((after, index) => `${pieces[index]?.trimEnd().at(-1)}_${after.trimStart().charAt(0)}`);
  return shapeOf([...new Set(sides)].join());
}

/** What a field or a query plainly allows. Two like signs break a roll, so a number's own sign matters only after one. */
function numbersFor(name: string, sides: string, { min, type }: Record<string, string | undefined>): string[] {
  const isNegative = sides.includes("-_") && (min === undefined ? signed.test(name) : Number(min) < 0);
  return [
    "3",
    ...(isNegative ? ["-1"] : []),
    ...(type === "text" && sides.includes("+_") && signed.test(name) ? ["+2"] : []),
  ];
}

function* trialsOf({ step, calls, queries, reads }: Aftermath, tester: Tester): Generator<Trial> {
  const button = step?.at as Button;
  const { names } = tester.subject;
  const sent = calls.flatMap(({ name, args }) => (name === "startRoll" ? String(args[0]) : [])).join();
  const fields = [...fieldsBehind(button.value + sent, button.section, names)];
  const text = [button.value, sent, ...fields.flatMap(valuesOf)].join("\n");
  const keyOf = (sides: string, value: string) =>
    `${sides} ${shapeOf(value)} ${/^[-+]\d$/.test(value) && /[-+]_/.test(sides) && sides.includes(`${value[0]}_`) && button.line}`;
  for (const { name, controls } of fields) {
    const place = placeName({ section: controls[0]?.section, name: name.toLowerCase() });
    const [input, sides] = [tester.inputAt(place), around(`@{${name}}`, text)];
    const values =
      input?.isTyped && input.type !== "textarea" && !Number.isNaN(Number(input.initial))
        ? numbersFor(name, sides, input.at.attributes)
        : (input?.offered ?? []);
    for (const value of values) yield { key: keyOf(sides, value), button, entry: [input as Input, value] };
    // A modifier that a worker works out may be negative too.
    const { step: cause } =
      (!input &&
        sides.includes("-_") &&
        signed.test(name) &&
        tester.census.log.find(({ changes }) => changes.get(place)?.after.startsWith("-"))) ||
      {};
    const source = tester.inputAt(nameIn(cause));
    if (source && cause?.verb === "set") yield { key: keyOf(sides, "-1"), button, entry: [source, cause.value] };
  }
  // A worker puts its values into the roll itself.
  for (const input of sent ? [...reads().keys()].flatMap((name) => tester.inputAt(name) ?? []) : []) {
    const numbers =
      input.type === "number" && /-\s*\d/.test(sent) ? numbersFor(input.name, "-_", input.at.attributes).slice(1) : [];
    const unnamed = input.offered.filter((value) => /\D/.test(value) && !names.code().includes(value.toLowerCase()));
    for (const value of [...numbers, ...unnamed])
      yield { key: `${nameOf(input)} ${value}`, button, entry: [input, value] };
  }
  for (const { prompt, initial, options } of queries) {
    const sides = around(`?{${prompt}`, text);
    const values =
      options.length > 0
        ? options.slice(1, mostOptions).map(({ value }) => value)
        : Number.isNaN(Number(initial))
          ? []
          : numbersFor(prompt, sides, {});
    for (const value of values) yield { key: `? ${keyOf(sides, value)}`, button, answers: { [prompt]: value } };
  }
}

/** Rolls each roll that works as it is under the other values of its fields and queries. `watch` sees what comes of it. */
async function* ask(tester: Tester): AsyncGenerator<Proof> {
  const rolled = tester.census.log.filter(
    (one) => /^(?:click|send)$/.test(`${one.step?.verb}`) && (one.cards.length > 0 || one.queries.length > 0),
  );
  const firsts = [...groupBy(rolled, ({ step }) => step?.at).values()].map(([first]) => first as Aftermath);
  const trials = groupBy(
    firsts.flatMap((first) => [...trialsOf(first, tester)]),
    ({ key }) => key,
  );
  // An answer stays with its character, so the queries come last.
  const chosen = Array.from(trials.values(), ([first]) => first as Trial).sort(
    (a, b) => Number(!!a.answers) - Number(!!b.answers),
  );
  await tester.each(chosen, async ({ button, entry, answers }, run) => {
    const row = await tester.rowIn(run, button.section);
    const edited = entry && (await tester.use(run, ...entry));
    await tester.take(run, { ...press(button, tester.subject.markup, row), answers });
    if (edited) await tester.use(run, entry[0], entry[0].initial || undefined);
  });
}

export default rule({
  id: "play-roll",
  severity: "warning",
  summary: "A roll or a card's button that fails, or leaves out part of its sum",
  watch,
  ask,
});
