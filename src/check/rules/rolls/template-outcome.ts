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

/** The lowest and highest total of plain dice, with some to spare for a modifier. */
function rangeOf(field: string): number[] | undefined {
  const sum = field.replace(/\[\[|\]\]|(?<!\[)\[[^[\]]*\]|c[sf][<>=]?\d+/g, "");
  const dice = sum.replace(/(?<=[+-]\s*\(?)[@?]\{[^{}]*\}(?!\)*d)/g, "0");
  if (!/^[\d\s+()dkhlF-]+$/.test(dice)) return undefined;
  try {
    const [low = 0, high = 0] = [0, 1].map((end) => createCup((sides) => faceRange(sides)[end] ?? 1)(dice).total);
    return low < high ? (dice === sum ? [low, high] : [low - 3, high + 3]) : undefined;
  } catch {
    return undefined;
  }
}

/** Outcomes that share out one total, or that compare two, and what is known of that total. */
interface Table {
  own: Outcome[];
  /** Those too that stand further in or out. */
  near: Outcome[];
  /** The field that a roll sends, and whether every roll sends that. */
  sent: string;
  isAlone: boolean;
  /** Whether the highest and lowest totals have a section of their own. */
  hasCrits: boolean;
}

/** A second key stands at this total. */
const other = 50;

function isShownAt(total: number, { tests }: Outcome): boolean {
  return tests.every(({ call, words, keys, isNegated }) => {
    const numberOf = (word: string) => (word === keys.split(" ")[0] ? total : isKey(word) ? other : Number(word));
    const [tested = 0, first = 0, second = 0] = words.map(numberOf);
    return templateTests.get(call)?.({ total: tested, crit: false, fumble: false }, first, second) !== isNegated;
  });
}

const isBand = ({ tests }: Outcome) =>
  tests.every(({ call, isNegated }) => call !== "rollTotal" && (!isNegated || call !== "rollBetween"));

const isBackwards = ({ call, words: [, from, to] }: Test) => call === "rollBetween" && Number(from) > Number(to);

function problemWith({ own, near, sent, isAlone, hasCrits }: Table): string | undefined {
  const tests = near.flatMap((outcome) => outcome.tests);
  const [key = "", rival] = tests[0]?.keys.split(" ") ?? [];
  const bounds = rival ? [other] : tests.flatMap(({ words }) => words.map(Number).filter(Number.isFinite));
  const range = rival ? undefined : rangeOf(sent);
  const [low = 0, high = 0] = range ?? [Math.min(...bounds) - 1, Math.max(...bounds) + 1];
  if (!(high - low < widestRange)) return undefined;
  const totals = Array.from({ length: high - low + 1 }, (_, index) => low + index);
  const shownAt = (total: number) => near.filter((one) => isShownAt(total, one));
  const bandsAt = (total: number) => own.filter((one) => isBand(one) && isShownAt(total, one));
  const when = (total: number) => (rival ? `${quoted(key)} equals ${quoted(rival)}` : `${quoted(key)} is ${total}`);
  const gap = (at: number) => `no outcome when ${when(at)}, so the card does not say what happens. Add a test for it`;
  for (const total of totals.slice(1, -1)) {
    const [below, above] = [bandsAt(total - 1), bandsAt(total + 1)];
    if (below.length !== 1 || above.length !== 1 || below[0] === above[0]) continue;
    if (shownAt(total).length === 0) return gap(total);
    if ([...below, ...above].every((one) => bandsAt(total).includes(one)))
      return `two outcomes when ${when(total)}, so the card contradicts itself. Make the tests meet`;
  }
  // A band that begins just past the dice was meant to take in their last total.
  const justPast = range && isAlone && !/[@?]\{/.test(sent) ? [...bandsAt(low - 1), ...bandsAt(high + 1)] : [];
  const unseen = own.filter((one) => !totals.some((total) => isShownAt(total, one)));
  if (unseen.some((one) => justPast.includes(one) || one.tests.some(isBackwards)))
    return `one of its outcomes for no total of ${quoted(key)}, so that part is never seen. Mend its bounds`;
  // Outcomes that share out most of the totals were meant for all of them.
  const missed = (hasCrits ? totals.slice(1, -1) : totals).filter((total) => shownAt(total).length === 0);
  const isWhole = range && own.length > (own.some(isBand) ? 1 : 3) && totals.every((one) => shownAt(one).length < 2);
  return isWhole && missed[0] !== undefined && missed.length < totals.length / 3 ? gap(missed[0]) : undefined;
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
    const sents = [...new Set(rolled.map(({ value }) => (keys[0]?.startsWith("computed::") ? "" : value)))];
    const hasCrits = ["Crit", "Fumble"].some((end) => template.source.includes(`#rollWas${end}() ${keys[0]}}`));
    const isAlone = sents.length === 1;
    const problem = sents.map((sent) => problemWith({ own, near, sent, isAlone, hasCrits })).find(Boolean);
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
