// Asks of every field that a worker reads whether each of its values counts, and of every button whether it acts.
import { groupBy } from "../../common/group-by.ts";
import { quoted } from "../../common/text.ts";
import { fillIn } from "../../plans/sweeps.ts";
import type { Edit, Sweep } from "../../playing/census.ts";
import { edit, type Input, nameOf } from "../../playing/controls.ts";
import { type Aftermath, nameIn, type Rewrite, type Run, sentBy } from "../../playing/run.ts";
import { describeStep, type Step } from "../../playing/steps.ts";
import { comparing, makingCalls, type Proof } from "../../playing/symptom.ts";
import type { Tester } from "../../playing/tester.ts";
import { type Place, placeName } from "../../sheet/names.ts";
import { rule } from "../rule.ts";

const mostLooks = 16;
/** A value that no control offers. */
const junk = "zzz";
const meansNothing = /^(?:no|un|off|other|custom|default|standard|manual|medium|average)/i;

/** Resolves to a total that changes when the field goes from one value to another. */
type Moves = (from: string, to: string) => Promise<Rewrite | undefined>;
/** The total that fails to move, the two values that show it, and what is wrong. */
type Verdict = [total: { place: Place }, from: string, to: string, why: string];
type Experiment = (moves: Moves, run: Run) => Promise<Verdict | undefined>;

const effectsOf = ({ step, changes }: Aftermath) => [...changes.values()].filter(({ name }) => name !== nameIn(step));

/** What a worker may take a choice to store, and it does not. */
const misreadings = ({ type, offered, values: [value = ""] }: Input) =>
  [value.toLowerCase(), ...(type === "checkbox" ? ["1", "on"] : [])].filter((other) => !offered.includes(other));

const looksFor = (value: string) => `so it changes nothing: the worker looks for ${quoted(value)}. Make them agree`;

/** A field that moves nothing is misread if a value that it never stores would, and else left out of the sum. */
function anyEffect(sweep: Sweep, tester: Tester): Experiment | undefined {
  const [{ input, partners, unheard, sumsRows }, [first]] = [sweep, sweep.edits];
  const [from = "", to = ""] = [input.values.at(-1), input.values[0]];
  const { min = "-1", max = "1000" } = input.at.attributes;
  if (first.writes().has(nameOf(input)) || (input.isTyped && partners.length === 0)) return undefined;
  const total = [...first.writes().values()].find(({ place }) => tester.survey.isShown(place));
  // Whatever else the handler reads may switch the field off, so each has to be a field that can be tried.
  const tried = [input, ...partners]
    .filter(({ type, offered }) => !type.startsWith("text") && offered.length < 9)
    .map(nameOf);
  const needsRows = !sumsRows && first.calls.some(({ name }) => name === "getSectionIDs");
  const isPlain =
    !needsRows && first.reads().has(nameOf(input)) && [...first.reads().keys()].every((name) => tried.includes(name));
  return async (moves, run) => {
    if (await moves(from, to)) return undefined;
    for (const expected of input.isTyped ? [] : misreadings(input)) {
      const moved = await moves(from, expected);
      if (moved) return [moved, from, to, looksFor(expected)];
    }
    if (!total || !isPlain || unheard.length > 0 || tester.subject.html.includes(`@{${input.name}}`)) return undefined;
    const settings = partners.flatMap((one) =>
      [...(one.isTyped ? ["0", "20"] : one.offered), one.values[0]].map((value) => [one, value] as const),
    );
    for (const setting of [undefined, ...settings]) {
      if (setting && !(await tester.use(run, ...setting))) continue;
      for (const value of input.isTyped ? [min, max] : input.offered) if (await moves(to, value)) return undefined;
    }
    return [total, from, to, "nor of any other value, though its handler reads that field. Use it there"];
  };
}

/** Only parseInt reads "3e1" as 3, so a total that rounds on purpose is spared. */
function fraction({ name, at: { attributes }, offered, values, isTyped }: Input): Experiment | undefined {
  const takesFractions = attributes.step ? /\.\d*[1-9]|any/.test(attributes.step) : /weight/i.test(name);
  const to = isTyped && takesFractions ? `${values[0]}.5` : offered.find((value) => /^\d*\.\d+$/.test(value));
  if (!to || !Number(to)) return undefined;
  const whole = Math.trunc(Number(to));
  return async (moves) => {
    if ((await moves(`${whole}`, to)) || (await moves("3", "3e1"))) return undefined;
    const total = await moves(`${whole}`, `${whole + 1}`);
    return total && [total, `${whole}`, to, "so the fraction is lost. Read it with parseFloat, not parseInt"];
  };
}

/** A 0 that the field plainly allows is taken for a blank, as by `|| 1`, if it counts as the default does and -1 does not. */
function zero({ at, initial, type }: Input): Experiment | undefined {
  if (type !== "number" || at.attributes.min !== "0" || !(Number(initial) > 0)) return undefined;
  return async (moves) => {
    if ((await moves(initial, "0")) || !(await moves("0", "-1"))) return undefined;
    const total = await moves(initial, `${Number(initial) + 1}`);
    return total && [total, initial, "0", `so it counts as ${initial}. Fall back only on a blank`];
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
    return [total, junk, stray, "which the worker never names, so it counts for nothing. Add its case"];
  };
}

function tryOut(tester: Tester, sweep: Sweep, experiment: Experiment): Promise<Proof | undefined> {
  const [{ input }, name] = [sweep, nameOf(sweep.input)];
  return tester.begin(async (run) => {
    const row = await fillIn(tester, run, sweep);
    const [setup, held] = [[...run.steps], run.get(input.name, row)];
    const verdict = await experiment(async (from, to) => {
      await run.take(edit(input, from, row));
      const last = await run.take(edit(input, to, row));
      return last && effectsOf(last)[0];
    }, run);
    if (!verdict) return undefined;
    const [{ place }, from, to, why] = verdict;
    const last = { ...edit(input, to, row), ...(input.type === "checkbox" && to !== "0" && { ticks: true as const }) };
    const steps = [...setup, ...(from === held ? [] : [edit(input, from, row)]), last];
    const message = `${quoted(placeName(place))} takes no notice of ${quoted(to)} in ${quoted(name)}, ${why}.`;
    const test = comparing(`${name} counts`, place, "notEqual");
    return { id: name, kind: placeName(place), at: input.at, message, steps, ...test };
  });
}

/** A total that one value sets and the next leaves alone depends on what the field held before. */
async function leftBehind(tester: Tester, input: Input, edits: Edit[]): Promise<Proof | undefined> {
  const [name, at] = [nameOf(input), tester.survey.listenerOf(input)];
  const isPlain = ({ step: { value }, errors, writes }: Edit) =>
    errors.length === 0 && !writes().has(name) && (input.isTyped ? /^\d+$/.test(value) : value !== "");
  // What another handler writes may rightly stay, when all that lies between has stayed.
  const isOwn = ({ place, writer }: Rewrite) =>
    writer()?.line === at?.line && tester.subject.names.field(place)?.controls.every(({ editable }) => !editable);
  const plain = tester.survey.isSwitch(input) ? [] : edits.filter(isPlain);
  for (const setter of plain) {
    const total = tester.survey.totalsOf(setter).find((one) => isOwn(one) && !setter.reads().has(one.name));
    const skipper = total && plain.find(({ writes }) => !writes().has(total.name));
    if (!total || !skipper) continue;
    const isLeft = (run: Run) => run.aftermaths.at(-2)?.changes.has(total.name) && !run.last.writes().has(total.name);
    const played = [...setter.history(), edit(input, skipper.step.value, setter.step.row)];
    if (!(await tester.replay(played, isLeft))) return undefined;
    const message = `${quoted(total.name)} keeps its old value when ${quoted(name)} becomes ${quoted(skipper.step.value)}, so it depends on what was there before. Write it in every case.`;
    const test = comparing(`${total.name} follows ${name}`, total.place, "notEqual");
    return { id: name, kind: `${at?.line}`, at, message, steps: await tester.shorten(played, isLeft), ...test };
  }
  return undefined;
}

/** A box that a click reads is misread if the click does the same either way, and otherwise for a value that it lacks. */
async function misreadByClick(
  tester: Tester,
  box: Input,
  { step: click, history }: Aftermath,
): Promise<Proof | undefined> {
  if (click?.verb !== "click" || (box.section && box.section !== click.row?.section)) return undefined;
  const [row, [on = ""]] = [box.section ? click.row : undefined, box.offered];
  const setup = history().filter(
    (step) => step !== click && click.row && step.row === click.row && nameIn(step) !== nameOf(box),
  );
  const sentWith = (value: string) =>
    tester.replay([...setup, { ...edit(box, value, row), verb: "store" } as Step, click], sentBy);
  const cleared = await sentWith("0");
  for (const expected of cleared === (await sentWith(on)) ? misreadings(box) : []) {
    if (cleared === (await sentWith(expected))) continue;
    const message = `${describeStep(click).replace(/^a/, "A")} takes no notice of ${quoted(on)} in ${quoted(nameOf(box))}, ${looksFor(expected)}.`;
    const steps = [...setup, click, { ...edit(box, on, row), ticks: true as const }, click];
    const sent =
      'JSON.stringify(sheet.calls.findLast(({ name }) => name === "startRoll" || name === "setAttrs").args[0])';
    return { id: nameOf(box), at: box.at, message, steps, ...comparing(`${box.name} counts`, sent, "notEqual", 2) };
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

/** Each look that is worth its replays. A misread choice may switch a number off, so the choices come first. */
function* looksAt(tester: Tester): Generator<[Input, () => Promise<Proof | undefined>]> {
  const { census, subject, survey } = tester;
  const code = subject.script();
  for (const sweep of census.sweeps.toSorted((a, b) => Number(a.input.isTyped) - Number(b.input.isTyped))) {
    const { input, edits } = sweep;
    if (edits.every(({ calls }) => calls.length === 0) || edits.some(({ errors }) => errors.length > 0)) continue;
    const experiment = edits.some((one) => effectsOf(one).length > 0)
      ? (fraction(input) ?? zero(input) ?? option(input, code))
      : (input.type === "checkbox" || edits[0].writes().size > 0) && anyEffect(sweep, tester);
    if (experiment) yield [input, () => tryOut(tester, sweep, experiment)];
  }
  for (const box of tester.controls.inputs.filter((input) => input.type === "checkbox" && !survey.listenerOf(input))) {
    const click = census.reads.get(nameOf(box))?.after;
    const isSuspect = box.offered[0] !== "1" || /["']on["']/.test(code);
    if (click && isSuspect && box.initial === "0") yield [box, () => misreadByClick(tester, box, click)];
  }
}

export default rule("play-no-effect", "warning", "A value or a button that the worker hears, but ignores", {
  async *ask(tester) {
    yield* idleButtons(tester);
    const misuses = tester.known
      .filter(({ rule }) => rule === "worker-misuse")
      .map(({ message }) => message.toLowerCase());
    const isNew = ([{ name }]: [Input, unknown]) =>
      !misuses.some((message) => message.includes(`${name.toLowerCase()}" `));
    const lefts = tester
      .edits()
      .filter(isNew)
      .map(
        ([input, edits]) =>
          () =>
            leftBehind(tester, input, edits),
      );
    const trials = [...looksAt(tester)].filter(isNew).slice(0, mostLooks);
    for (const look of [...lefts, ...trials.map(([, trial]) => trial)]) {
      const proof = tester.spare.allows() && tester.mayPlay() && (await look());
      if (proof) yield proof;
    }
  },
});
