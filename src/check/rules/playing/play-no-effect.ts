import { groupBy } from "../../common/group-by.ts";
import { lazily } from "../../common/lazily.ts";
import { quoted } from "../../common/text.ts";
import { edit, type Input } from "../../playing/controls.ts";
import type { Aftermath, Rewrite, Run } from "../../playing/run.ts";
import { placeAsCode, type Step } from "../../playing/steps.ts";
import { forgettingCalls, nameIn, type Proof } from "../../playing/symptom.ts";
import { nameOf, type Tester } from "../../playing/tester.ts";
import { placeName } from "../../sheet/names.ts";
import { rule } from "../rule.ts";

const mostLooks = 12;
/** A value that no control offers. */
const junk = "zzz";

type Edit = Aftermath & { step: Step & { verb: "set" } };

/** Whether going from one value to another changes a total. The first edit may only be working the totals out. */
type Moves = (from: string, to: string) => Promise<Rewrite | undefined>;

/** Resolves to the total that a value fails to move, with the two values that show it and what is wrong. */
type Experiment = (moves: Moves) => Promise<{ total: Rewrite; from: string; to: string; why: string } | undefined>;

/** A box is misread if it moves nothing, where a value that it never stores would. */
function tick({ type, offered: [on = "", ...others] }: Input, hasEffect: boolean): Experiment | undefined {
  if (type !== "checkbox" || others.length > 1 || hasEffect) return undefined;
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
    return (
      total && {
        total,
        from: whole,
        to: `${whole}.5`,
        why: "so the fraction is lost. Read it with parseFloat, not parseInt",
      }
    );
  };
}

/** The one option that the worker never names is forgotten if it counts as nothing, or as the default. */
function option({ offered, initial }: Input, hasEffect: boolean, code: () => string): Experiment | undefined {
  const words = offered.filter((value) => /^[a-z][\w -]+$/i.test(value) && value !== initial);
  const isNamed = (word: string) => new RegExp(`["'\`]${word}["'\`]|\\b${word}\\s*:`).test(code());
  const [stray, ...more] = hasEffect && offered.length > 2 ? words.filter((word) => !isNamed(word)) : [];
  const named = words.find((word) => word !== stray);
  if (
    !stray ||
    !named ||
    more.length > 0 ||
    /^(?:no|un|off|other|custom|default|standard|manual|medium|average)/i.test(stray)
  )
    return undefined;
  return async (moves) => {
    const total = (await moves(junk, stray)) ? undefined : await moves(named, stray);
    const isIdle = total && ((!Number(total.after) && /^0?$/.test(total.after)) || !(await moves(initial, stray)));
    return total && isIdle
      ? { total, from: junk, to: stray, why: "which the worker never names, so it counts for nothing. Add its case" }
      : undefined;
  };
}

async function tryOut(
  tester: Tester,
  input: Input,
  [first]: Edit[],
  experiment: Experiment,
): Promise<Proof | undefined> {
  const name = nameOf(input);
  return tester.begin(async (run) => {
    const row = await tester.rowIn(run, input.section, "empty");
    // What it is multiplied by must not be 0.
    const others = [...(first?.reads().keys() ?? [])].flatMap((read) => (read !== name && tester.inputAt(read)) || []);
    for (const other of others.filter(({ type, initial }) => type === "number" && !Number(initial)).slice(0, 4))
      await tester.use(run, other);
    const setup = [...run.steps];
    const found = await experiment(async (from, to) => {
      for (const value of [to, from, to]) await run.take(edit(input, value, row));
      return tester.survey.effectsOf(run.last).find(({ place }) => placeName(place) !== name);
    });
    if (!found) return undefined;
    const { total, from, to, why } = found;
    const value = placeAsCode(total.place);
    const last = { ...edit(input, to, row), ...(input.type === "checkbox" && { ticks: true as const }) };
    const steps = [...setup, ...(to === input.initial ? [] : [edit(input, to, row)]), edit(input, from, row), last];
    const message = `${quoted(placeName(total.place))} takes no notice of ${quoted(to)} in ${quoted(name)}, ${why}.`;
    const aside = { code: `const before = ${value};`, before: 1 };
    return {
      id: name,
      kind: why,
      at: input.at,
      message,
      title: `${name} counts`,
      assertion: `assert.notEqual(${value}, before);`,
      aside,
      steps,
    };
  });
}

/** A total that one value sets and the next leaves alone depends on what the field held before. */
async function leftBehind(tester: Tester, input: Input, edits: Edit[]): Promise<Proof | undefined> {
  const name = nameOf(input);
  const isPlain = ({ step: { value }, errors, writes }: Edit) =>
    errors.length === 0 && !writes().has(name) && (input.isTyped ? /^[1-9]\d*$/.test(value) : value !== "");
  const isTotal = ({ place }: Rewrite, { reads }: Edit) =>
    !reads().has(placeName(place)) && tester.subject.names.field(place)?.controls.every(({ editable }) => !editable);
  const plain = edits.filter(isPlain);
  for (const setter of plain) {
    const total = tester.survey.effectsOf(setter).find((effect) => isTotal(effect, setter));
    const skipper =
      total && plain.find(({ writes, calls }) => calls.length > 0 && !writes().has(placeName(total.place)));
    if (!total || !skipper) continue;
    const [key, { value }] = [placeName(total.place), skipper.step];
    const isLeft = ({ aftermaths, last }: Run) => aftermaths.at(-2)?.changes.has(key) && !last.writes().has(key);
    const played = [...setter.history(), edit(input, value, setter.step.row)];
    if (!(await tester.replay(played, isLeft))) return undefined;
    const steps = await tester.shorten(played, isLeft);
    const message = `${quoted(key)} keeps its old value when ${quoted(name)} becomes ${quoted(value)}, so it depends on what was there before. Write it in every case.`;
    const [code, at] = [placeAsCode(total.place), tester.survey.listenerOf(input)];
    const aside = { code: `const before = ${code};`, before: 1 };
    return {
      id: name,
      kind: `${at?.line}`,
      at,
      message,
      title: `${key} follows ${name}`,
      assertion: `assert.notEqual(${code}, before);`,
      aside,
      steps,
    };
  }
  return undefined;
}

/** A handler that serves several buttons, and has no case for one of them. */
function* idleButtons({ census, survey }: Tester): Generator<Proof> {
  const clicks = census.log.filter(({ step }) => step?.verb === "click" && survey.listenerAt(step));
  const isIdle = ({ calls, errors, cards }: Aftermath) => calls.length + errors.length + cards.length === 0;
  for (const [line, served] of groupBy(clicks, ({ step }) => survey.listenerAt(step)?.line)) {
    for (const [name = "", all] of served.every(isIdle) ? [] : groupBy(served, ({ step }) => nameIn(step))) {
      const { step, history } = all[0] as Aftermath;
      const message = `The handler of ${quoted(name)} makes no call for it, so a click does nothing. Add its case.`;
      const steps = history().filter((other) => other === step || (step?.row && other.row === step.row));
      const assertion = "assert.notDeepEqual(sheet.calls, []);";
      if (all.every(isIdle))
        yield {
          id: name,
          kind: `${line}`,
          at: step?.at,
          message,
          title: `${name} acts`,
          assertion,
          aside: forgettingCalls,
          steps,
        };
    }
  }
}

async function* ask(tester: Tester): AsyncGenerator<Proof> {
  const { census, survey, subject, known } = tester;
  yield* idleButtons(tester);
  const code = lazily(() => subject.markup.scripts.map(({ source }) => source).join("\n"));
  const heard = census.log.filter(
    (one): one is Edit => one.step?.verb === "set" && survey.listenerAt(one.step) !== undefined,
  );
  let looks = 0;
  for (const [name, edits] of groupBy(heard, ({ step }) => nameIn(step))) {
    const input = tester.inputAt(name);
    const isKnown = known.some(
      ({ rule, message }) =>
        rule === "worker-misuse" && message.toLowerCase().includes(`${input?.name.toLowerCase()}"`),
    );
    if (!input || isKnown || !tester.spare.allows()) continue;
    const hasEffect = edits.slice(1).some((one) => survey.effectsOf(one).length > 0);
    const isRead = edits.some(({ calls }) => calls.length > 0);
    const experiment = isRead && (tick(input, hasEffect) ?? fraction(input) ?? option(input, hasEffect, code));
    const proof =
      (await leftBehind(tester, input, edits)) ??
      (experiment && looks++ < mostLooks && (await tryOut(tester, input, edits, experiment)));
    if (proof) yield proof;
  }
}

export default rule({
  id: "play-no-effect",
  severity: "warning",
  summary: "A value or a button that the worker hears, and then does nothing with",
  ask,
});
