import { groupBy } from "../../common/group-by.ts";
import { quoted } from "../../common/text.ts";
import { edit, type Input } from "../../playing/controls.ts";
import type { Aftermath, Rewrite, Run } from "../../playing/run.ts";
import { nameIn } from "../../playing/run.ts";
import { placeAsCode } from "../../playing/steps.ts";
import { comparing, makingCalls, type Proof } from "../../playing/symptom.ts";
import { type Edit, nameOf, type Tester } from "../../playing/tester.ts";
import { rule } from "../rule.ts";

const mostLooks = 12;
/** A value that no control offers. */
const junk = "zzz";
const meansNothing = /^(?:no|un|off|other|custom|default|standard|manual|medium|average)/i;

/** Whether going from one value to another changes a total. The first edit may only be working the totals out. */
type Moves = (from: string, to: string) => Promise<Rewrite | undefined>;

/** Resolves to the total that a value fails to move, with the two values that show it and what is wrong. */
type Experiment = (moves: Moves) => Promise<{ total: Rewrite; from: string; to: string; why: string } | undefined>;

/** A box is misread if it moves nothing, where a value that it never stores would. */
function tick({ type, offered: [on = "", ...others] }: Input): Experiment | undefined {
  if (type !== "checkbox" || others.length > 1) return undefined;
  return async (moves) => {
    for (const expected of (await moves("0", on)) ? [] : ["1", "on"].filter((other) => other !== on)) {
      const total = await moves("0", expected);
      const why = `so ticking it changes nothing: the worker looks for ${quoted(expected)}. Give the box that value`;
      if (total) return { total, from: "0", to: on, why };
    }
    return undefined;
  };
}

/** Only parseInt reads "3e1" as 3, so a total that rounds on purpose is spared. */
function fraction({ type, name, at, values: [whole = ""] }: Input): Experiment | undefined {
  const takesFractions =
    /\.\d*[1-9]|any/.test(at.attributes.step ?? "") || (!at.attributes.step && /weight/i.test(name));
  if (!takesFractions || !/^(?:number|text)$/.test(type) || !/^\d+$/.test(whole)) return undefined;
  return async (moves) => {
    if ((await moves(whole, `${whole}.5`)) || (await moves(whole, `${whole}e1`))) return undefined;
    const total = await moves(whole, `${Number(whole) + 1}`);
    const why = "so the fraction is lost. Read it with parseFloat, not parseInt";
    return total && { total, from: whole, to: `${whole}.5`, why };
  };
}

/** The one option that the worker never names is forgotten if it counts as nothing, or as the default. */
function option({ offered, initial }: Input, code: string): Experiment | undefined {
  const words = offered.filter((value) => /^[a-z][\w -]+$/i.test(value) && value !== initial);
  const isNamed = (word: string) => new RegExp(`["'\`]${word}["'\`]|\\b${word}\\s*:`).test(code);
  const [stray, ...more] = offered.length > 2 ? words.filter((word) => !isNamed(word)) : [];
  const named = words.find((word) => word !== stray);
  if (!stray || !named || more.length > 0 || meansNothing.test(stray)) return undefined;
  return async (moves) => {
    const total = (await moves(junk, stray)) ? undefined : await moves(named, stray);
    if (!total || (!/^0?$/.test(total.after) && (await moves(initial, stray)))) return undefined;
    return {
      total,
      from: junk,
      to: stray,
      why: "which the worker never names, so it counts for nothing. Add its case",
    };
  };
}

function tryOut(tester: Tester, input: Input, { reads }: Edit, experiment: Experiment): Promise<Proof | undefined> {
  const name = nameOf(input);
  return tester.begin(async (run) => {
    const row = await tester.rowIn(run, input.section, "empty");
    // What it is multiplied by must not be 0.
    const others = [...reads().keys()].flatMap((read) => (read !== name && tester.inputAt(read)) || []);
    const factors = others.filter(({ type, initial }) => type === "number" && !Number(initial));
    for (const factor of factors.slice(0, 4)) await tester.use(run, factor);
    const setup = [...run.steps];
    const found = await experiment(async (from, to) => {
      for (const value of [to, from, to]) await run.take(edit(input, value, row));
      return tester.survey.totalsOf(run.last)[0];
    });
    if (!found) return undefined;
    const { total, from, to, why } = found;
    const last = { ...edit(input, to, row), ...(input.type === "checkbox" && { ticks: true as const }) };
    const steps = [...setup, ...(to === input.initial ? [] : [last]), edit(input, from, row), last];
    const message = `${quoted(total.name)} takes no notice of ${quoted(to)} in ${quoted(name)}, ${why}.`;
    const test = { title: `${name} counts`, ...comparing(placeAsCode(total.place), "notEqual") };
    return { id: name, kind: why, at: input.at, message, steps, ...test };
  });
}

/** A total that one value sets and the next leaves alone depends on what the field held before. */
async function leftBehind(tester: Tester, input: Input, edits: Edit[]): Promise<Proof | undefined> {
  const [name, at] = [nameOf(input), tester.survey.listenerOf(input)];
  const isPlain = ({ step: { value }, errors, writes }: Edit) =>
    errors.length === 0 && !writes().has(name) && (input.isTyped ? /^[1-9]\d*$/.test(value) : value !== "");
  // What another handler writes may rightly stay, when all that lies between has stayed.
  const isOwn = ({ place, writer }: Rewrite) =>
    writer()?.line === at?.line && tester.subject.names.field(place)?.controls.every(({ editable }) => !editable);
  const plain = edits.filter(isPlain);
  for (const setter of plain) {
    const total = tester.survey.totalsOf(setter).find((one) => isOwn(one) && !setter.reads().has(one.name));
    const skipper = total && plain.find(({ writes }) => !writes().has(total.name));
    if (!total || !skipper) continue;
    const isLeft = (run: Run) => run.aftermaths.at(-2)?.changes.has(total.name) && !run.last.writes().has(total.name);
    const played = [...setter.history(), edit(input, skipper.step.value, setter.step.row)];
    if (!(await tester.replay(played, isLeft))) return undefined;
    const message = `${quoted(total.name)} keeps its old value when ${quoted(name)} becomes ${quoted(skipper.step.value)}, so it depends on what was there before. Write it in every case.`;
    const test = { title: `${total.name} follows ${name}`, ...comparing(placeAsCode(total.place), "notEqual") };
    return { id: name, kind: `${at?.line}`, at, message, steps: await tester.shorten(played, isLeft), ...test };
  }
  return undefined;
}

/** A handler that serves several buttons, and has no case for one of them. */
function* idleButtons({ census, survey }: Tester): Generator<Proof> {
  const clicks = census.log.filter(({ step }) => step?.verb === "click" && survey.listenerAt(step));
  const isIdle = ({ calls, errors, cards }: Aftermath) => calls.length + errors.length + cards.length === 0;
  for (const [line, served] of groupBy(clicks, ({ step }) => survey.listenerAt(step)?.line)) {
    for (const [id = "", all] of served.every(isIdle) ? [] : groupBy(served, ({ step }) => nameIn(step))) {
      if (!all.every(isIdle)) continue;
      const [{ step, history }] = all;
      const message = `The handler of ${quoted(id)} makes no call for it, so a click does nothing. Add its case.`;
      const steps = history().filter((other) => other === step || (step?.row && other.row === step.row));
      yield { id, kind: `${line}`, at: step?.at, message, title: `${id} acts`, steps, ...makingCalls };
    }
  }
}

export default rule("play-no-effect", "warning", "A value or a button that the worker hears, but ignores", {
  async *ask(tester) {
    const { survey, subject, known } = tester;
    yield* idleButtons(tester);
    const code = subject.markup.scripts.map(({ source }) => source).join("\n");
    const misuses = known
      .flatMap(({ rule, message }) => (rule === "worker-misuse" ? message.toLowerCase() : []))
      .join();
    let looks = 0;
    for (const [input, edits] of tester.edits()) {
      const isKnown = misuses.includes(`${input.name.toLowerCase()}"`);
      if (isKnown || edits.every(({ calls }) => calls.length === 0) || !tester.spare.allows()) continue;
      const hasEffect = edits.slice(1).some((one) => survey.totalsOf(one).length > 0);
      const experiment = hasEffect ? (fraction(input) ?? option(input, code)) : (tick(input) ?? fraction(input));
      const left = await leftBehind(tester, input, edits);
      const proof = left ?? (experiment && looks++ < mostLooks && (await tryOut(tester, input, edits[0], experiment)));
      if (proof) yield proof;
    }
  },
});
