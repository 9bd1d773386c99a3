// Asks of every field that a worker reads whether each of its values counts, and of every button whether it acts.
import { groupBy } from "../../common/group-by.ts";
import { quoted } from "../../common/text.ts";
import { fillIn } from "../../plans/sweeps.ts";
import type { Edit, Sweep } from "../../playing/census.ts";
import { edit, type Input, nameOf } from "../../playing/controls.ts";
import { type Aftermath, nameIn, type Rewrite, type Run } from "../../playing/run.ts";
import { placeAsCode } from "../../playing/steps.ts";
import { comparing, makingCalls, type Proof } from "../../playing/symptom.ts";
import type { Tester } from "../../playing/tester.ts";
import type { Place } from "../../sheet/names.ts";
import { placeName } from "../../sheet/names.ts";
import { rule } from "../rule.ts";

const mostLooks = 16;
/** A value that no control offers. */
const junk = "zzz";
const meansNothing = /^(?:no|un|off|other|custom|default|standard|manual|medium|average)/i;

/** Resolves to a total that changes when the field goes from one value to another. */
type Moves = (from: string, to: string) => Promise<Rewrite | undefined>;

/** Resolves to the total that a value fails to move, with the two values that show it and what is wrong. */
type Experiment = (
  moves: Moves,
  run: Run,
) => Promise<{ place: Place; from: string; to: string; why: string } | undefined>;

/** A field that moves nothing is misread if a value that it never stores would, and else left out of the sum. */
function anyEffect(
  { input, partners, unheard, edits: [{ reads, writes }] }: Sweep,
  tester: Tester,
): Experiment | undefined {
  const [from = "", to = ""] = [input.values.at(-1), input.values[0]];
  const meant = input.isTyped ? [] : [to.toLowerCase(), ...(input.type === "checkbox" ? ["1", "on"] : [])];
  const total = [...writes().values()].find(({ place }) => tester.survey.isShown(place));
  if (writes().has(nameOf(input)) || (input.isTyped && partners.length === 0)) return undefined;
  const others = [...reads().keys()].filter((name) => name !== nameOf(input));
  // Whatever else the handler reads may switch the field off, so each has to be a field that can be tried.
  const isPlain =
    reads().has(nameOf(input)) && others.every((name) => partners.includes(tester.inputAt(name) as never));
  return async (moves, run) => {
    if (await moves(from, to)) return undefined;
    for (const expected of meant.filter((value) => !input.offered.includes(value))) {
      const moved = await moves(from, expected);
      if (moved)
        return {
          ...moved,
          from,
          to,
          why: `so it changes nothing: the worker looks for ${quoted(expected)}. Make them agree`,
        };
    }
    const isCalled = tester.subject.html.includes(`@{${input.name}}`);
    if (!total || !isPlain || isCalled || unheard.length > 0 || /^text/.test(input.type)) return undefined;
    const extremes = input.isTyped
      ? [input.at.attributes.min ?? "-1", input.at.attributes.max ?? "1000"]
      : input.offered;
    const everMoves = async () => {
      for (const value of extremes) if (await moves(to, value)) return true;
      return false;
    };
    if (await everMoves()) return undefined;
    for (const partner of partners) {
      if (partner.offered.length > 8 || /^text/.test(partner.type)) return undefined;
      for (const value of [...(partner.isTyped ? ["0", "20"] : partner.offered), partner.values[0]])
        if ((await tester.use(run, partner, value)) && (await everMoves())) return undefined;
    }
    return { ...total, from, to, why: "nor of any other value, though its handler reads that field. Use it there" };
  };
}

/** Only parseInt reads "3e1" as 3, so a total that rounds on purpose is spared. */
function fraction({ input: { name, at, offered, values } }: Sweep): Experiment | undefined {
  const takesFractions =
    /\.\d*[1-9]|any/.test(at.attributes.step ?? "") || (!at.attributes.step && /weight/i.test(name));
  const to =
    offered.find((value) => /^\d*\.\d+$/.test(value)) ?? (takesFractions && offered.length === 0 && `${values[0]}.5`);
  if (!to || !Number(to)) return undefined;
  const whole = Math.trunc(Number(to));
  return async (moves) => {
    if ((await moves(`${whole}`, to)) || (await moves("3", "3e1"))) return undefined;
    const total = await moves(`${whole}`, `${whole + 1}`);
    return (
      total && { ...total, from: `${whole}`, to, why: "so the fraction is lost. Read it with parseFloat, not parseInt" }
    );
  };
}

/** A 0 that the field plainly allows is taken for a blank, as by `|| 1`, if it counts as the default does and -1 does not. */
function zero({ input: { at, initial, type } }: Sweep): Experiment | undefined {
  if (type !== "number" || at.attributes.min !== "0" || !(Number(initial) > 0)) return undefined;
  return async (moves) => {
    const total = (await moves(initial, "0")) ? undefined : await moves("0", "-1");
    const isLinear = total && (await moves(initial, `${Number(initial) + 1}`));
    return (
      isLinear && { ...isLinear, from: initial, to: "0", why: `so it counts as ${initial}. Fall back only on a blank` }
    );
  };
}

/** The one option that the worker never names is forgotten if it counts as nothing, or as the default. */
function option({ input: { offered, initial } }: Sweep, { subject }: Tester): Experiment | undefined {
  const words = offered.filter((value) => /^[a-z][\w -]+$/i.test(value) && value !== initial);
  const isNamed = (word: string) =>
    subject.markup.scripts.some(({ source }) => new RegExp(`["'\`]${word}["'\`]|\\b${word}\\s*:`).test(source));
  const [stray, ...more] = offered.length > 2 ? words.filter((word) => !isNamed(word)) : [];
  const named = words.find((word) => word !== stray);
  if (!stray || !named || more.length > 0 || meansNothing.test(stray)) return undefined;
  return async (moves) => {
    const total = (await moves(junk, stray)) ? undefined : await moves(named, stray);
    if (!total || (!/^0?$/.test(total.after) && (await moves(initial, stray)))) return undefined;
    return {
      ...total,
      from: junk,
      to: stray,
      why: "which the worker never names, so it counts for nothing. Add its case",
    };
  };
}

function tryOut(tester: Tester, sweep: Sweep, experiment: Experiment): Promise<Proof | undefined> {
  const [{ input }, name] = [sweep, nameOf(sweep.input)];
  return tester.begin(async (run) => {
    const row = await fillIn(tester, run, sweep);
    const [setup, held] = [[...run.steps], run.get(input.name, row)];
    const found = await experiment(async (from, to) => {
      await run.take(edit(input, from, row));
      const last = await run.take(edit(input, to, row));
      return last && effectsOf(last)[0];
    }, run);
    if (!found) return undefined;
    const { place, from, to, why } = found;
    const last = { ...edit(input, to, row), ...(input.type === "checkbox" && to !== "0" && { ticks: true as const }) };
    const steps = [...setup, ...(from === held ? [] : [edit(input, from, row)]), last];
    const message = `${quoted(placeName(place))} takes no notice of ${quoted(to)} in ${quoted(name)}, ${why}.`;
    return {
      id: name,
      kind: placeName(place),
      at: input.at,
      message,
      steps,
      title: `${name} counts`,
      ...comparing(placeAsCode(place), "notEqual"),
    };
  });
}

const effectsOf = ({ step, changes }: Aftermath): Rewrite[] =>
  [...changes.values()].filter(({ name }) => name !== nameIn(step));

/** A total that one value sets and the next leaves alone depends on what the field held before. */
async function leftBehind(tester: Tester, input: Input, edits: Edit[]): Promise<Proof | undefined> {
  const [name, at] = [nameOf(input), tester.survey.listenerOf(input)];
  const isPlain = ({ step: { value }, errors, writes }: Edit) =>
    errors.length === 0 && !writes().has(name) && (input.isTyped ? /^\d+$/.test(value) : value !== "");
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
    yield* idleButtons(tester);
    const misuses = tester.known
      .flatMap(({ rule, message }) => (rule === "worker-misuse" ? message.toLowerCase() : []))
      .join();
    const isKnown = ({ name }: Input) => misuses.includes(`${name.toLowerCase()}"`);
    for (const [input, edits] of tester.edits()) {
      const left = !isKnown(input) && tester.spare.allows() && (await leftBehind(tester, input, edits));
      if (left) yield left;
    }
    const trials = tester.census.sweeps.flatMap((sweep) => {
      const { input, edits } = sweep;
      const isIdle = edits.every(({ calls }) => calls.length === 0);
      if (isIdle || isKnown(input) || edits.some(({ errors }) => errors.length > 0)) return [];
      const experiment = edits.some((one) => effectsOf(one).length > 0)
        ? (fraction(sweep) ?? zero(sweep) ?? option(sweep, tester))
        : (input.type === "checkbox" || edits[0].writes().size > 0) && anyEffect(sweep, tester);
      return experiment ? [{ sweep, experiment }] : [];
    });
    // A misread choice may switch a number off, so the choices come first and stand for their totals.
    trials.sort((a, b) => Number(a.sweep.input.isTyped) - Number(b.sweep.input.isTyped));
    for (const { sweep, experiment } of trials.slice(0, mostLooks)) {
      const proof = tester.mayPlay() && (await tryOut(tester, sweep, experiment));
      if (proof) yield proof;
    }
  },
});
