// Asks of every template whether each total that its roll can give shows one of its outcomes.

import { createCup } from "../../../harness/dice/roll.ts";
import { faceRange } from "../../../harness/dice/roller.ts";
import { fieldsIn, templateIn } from "../../../roll20/macro/outline.ts";
import type { Block } from "../../../roll20/markup/index.ts";
import { spotFinder } from "../../../roll20/position.ts";
import { parseTemplate, readCall, type Token, templateTests } from "../../../roll20/template.ts";
import type { Fault } from "../../common/finding.ts";
import { groupBy } from "../../common/group-by.ts";
import { quoted } from "../../common/text.ts";
import type { Subject } from "../../sheet/subject.ts";
import { rule } from "../rule.ts";

/** A section such as `{{#rollGreater() total 6}}`. */
interface Test {
  call: string;
  words: string[];
  /** The keys among its words, in order. Tests that have the same keys share the totals out between them. */
  keys: string;
  isNegated: boolean;
}

/** A part of a card, with the tests that it lies in and the names of the other sections around it. */
interface Outcome {
  tests: Test[];
  guards: string;
  offset: number;
}

const widestRange = 300;

const isKey = (word: string) => Number.isNaN(Number(word));

function testOf([type, name]: Token): Test | undefined {
  const { call = "", words, isNegated } = readCall(name);
  const keys = words.filter(isKey).sort().join(" ");
  return type === "#" && /^roll(?:Total|Greater|Less|Between)$/.test(call)
    ? { call, words, keys, isNegated }
    : undefined;
}

function* outcomesIn(tokens: Token[], outer: Test[] = [], guards = ""): Generator<Outcome> {
  for (const token of tokens) {
    const [type, name, offset, , children] = token;
    if (!children) continue;
    const test = testOf(token);
    const goesOn = test && test.keys === outer[0]?.keys;
    const tests = test ? [...(goesOn ? outer : []), test] : [];
    const around = guards + (goesOn ? [] : outer).map(({ call, words }) => `${call} ${words};`).join("");
    const isContent = (child: Token) => child[1].trim() !== "" && testOf(child)?.keys !== test?.keys;
    if (test && children.some(isContent)) yield { tests, guards: around, offset };
    yield* outcomesIn(children, tests, test ? around : `${around}${type}${name};`);
  }
}

/** The lowest and highest total of plain dice, with a point to spare for a modifier. */
function rangeOf(field: string): number[] | undefined {
  const sum = field.replace(/\[\[|\]\]|(?<!\[)\[[^[\]]*\]|c[sf][<>=]?\d+/g, "");
  const dice = sum.replace(/(?<=[+-]\s*\(?)[@?]\{[^{}]*\}(?!\)*d)/g, "0");
  if (!/^[\d\s+()dkhlF-]+$/.test(dice)) return undefined;
  try {
    const [low = 0, high = 0] = [0, 1].map((end) => createCup((sides) => faceRange(sides)[end] ?? 1)(dice).total);
    return low < high ? (dice === sum ? [low, high] : [low - 1, high + 1]) : undefined;
  } catch {
    return undefined;
  }
}

/** What is wrong with the outcomes that share out one total, or that compare two. */
function problemWith(outcomes: Outcome[], own: Outcome[], sent: string): string | undefined {
  const tests = outcomes.flatMap((outcome) => outcome.tests);
  const [key = "", other] = tests[0]?.keys.split(" ") ?? [];
  const bounds = other ? [50] : tests.flatMap(({ words }) => words.map(Number).filter(Number.isFinite));
  const range = other ? undefined : rangeOf(sent);
  const [low = 0, high = 0] = range ?? [Math.min(...bounds) - 1, Math.max(...bounds) + 1];
  if (!(high - low < widestRange)) return undefined;
  const totals = Array.from({ length: high - low + 1 }, (_, index) => low + index);
  const shownAt = (total: number, some = outcomes) => {
    const numberOf = (word: string) => (word === key ? total : isKey(word) ? 50 : Number(word));
    const holds = ({ call, words, isNegated }: Test) => {
      const [total = 0, first = 0, second = 0] = words.map(numberOf);
      return templateTests.get(call)?.({ total, crit: false, fumble: false }, first, second) !== isNegated;
    };
    return some.filter((outcome) => outcome.tests.every(holds));
  };
  const isWide = (outcome: Outcome) =>
    outcome.tests.every(({ call, isNegated }) => call !== "rollTotal" && (!isNegated || call !== "rollBetween"));
  const when = (total: number) => (other ? `${quoted(key)} equals ${quoted(other)}` : `${quoted(key)} is ${total}`);
  for (const total of totals.slice(1, -1)) {
    const [below, here, above] = [total - 1, total, total + 1].map((near) => shownAt(near, own).filter(isWide)) as [
      Outcome[],
      Outcome[],
      Outcome[],
    ];
    if (below.length !== 1 || above.length !== 1 || below[0] === above[0]) continue;
    if (shownAt(total).length === 0)
      return `no outcome when ${when(total)}, so the card does not say what happens. Add a test for it`;
    if (below.concat(above).every((one) => here.includes(one)))
      return `two outcomes when ${when(total)}, so the card contradicts itself. Make the tests meet`;
  }
  // Outcomes that share out nearly all the totals were meant for all of them.
  const counts = totals.map((total) => shownAt(total).length);
  const missed = totals.filter((_, index) => counts[index] === 0);
  const isTable =
    range && own.length > 1 && own.some(isWide) && Math.max(...counts) === 1 && missed.length <= totals.length / 4;
  return isTable && missed[0] !== undefined
    ? `no outcome when ${when(missed[0])}, so the card does not say what happens. Add a test for it`
    : undefined;
}

function* faultsIn(template: Block, rolls: string[]): Generator<Fault> {
  let all: Outcome[];
  try {
    all = [...outcomesIn(parseTemplate(template.source))];
  } catch {
    return; // That is a finding of its own.
  }
  const fields = all.length > 0 ? rolls.flatMap(fieldsIn).filter(({ value }) => /\[\[.*d[\dF(@?]/is.test(value)) : [];
  for (const own of groupBy(all, ({ tests, guards }) => `${tests[0]?.keys}\n${guards}`).values()) {
    const { tests, guards, offset } = own[0];
    const keys = tests[0]?.keys.split(" ") ?? [];
    const sharing = all.filter((one) => keys.every((key) => one.tests[0]?.keys.split(" ").includes(key)));
    // A test against a third total may cover what these leave.
    const near = sharing.filter((one) => one.guards.startsWith(guards) || guards.startsWith(one.guards));
    if (keys.length > 2 || near.some((one) => one.tests[0]?.keys !== tests[0]?.keys)) continue;
    const rolled = fields.filter(({ key }) => keys.some((tested) => tested.replace("computed::", "") === key));
    const sent = new Set(rolled.map(({ value }) => (keys[0]?.startsWith("computed::") ? "" : value)));
    const problem = [...sent].map((value) => problemWith(near, own, value)).find(Boolean);
    const message = `The template ${quoted(template.name)} shows ${problem}.`;
    if (problem) yield { at: spotFinder(template.source, template)(offset), cause: template.name, message };
  }
}

/** A roll may keep the name of its template in an attribute. */
const faultsAfter = (rolls: string[], { markup }: Subject): Fault[] =>
  markup.templates.flatMap((template) => [
    ...faultsIn(
      template,
      rolls.filter((roll) => (templateIn(roll) ?? template.name) === template.name),
    ),
  ]);

export default rule("template-outcome", "warning", "A total for which a card shows no outcome, or two", {
  read: (subject) =>
    faultsAfter(
      [...subject.markup.buttons, ...subject.markup.controls]
        .map(({ value = "" }) => value)
        .filter((value) => value.includes("{{")),
      subject,
    ),
  review: (subject, { rolls }) => faultsAfter([...rolls.keys()], subject),
});
