// Rolls each roll under the other values that its fields and queries plainly allow.
import type { Button } from "../../roll20/markup/index.ts";
import { groupBy } from "../common/group-by.ts";
import { type Input, nameOf, press } from "../playing/controls.ts";
import type { Aftermath } from "../playing/run.ts";
import type { Tester } from "../playing/tester.ts";
import { placeName } from "../sheet/names.ts";
import { fieldsBehind, valuesOf } from "../sheet/roll-text.ts";
import { unnamedChoices } from "./sweeps.ts";

/** One value to try a roll under. Variations that have one key would show the same. */
interface Variation {
  key: string;
  entry?: [Input, string];
  answers?: Record<string, string>;
}

/** Names and prompts that say that a number may be negative. */
const signed = /mod|bonus|adj|misc|situation/i;
const mostOptions = 60;

/** The signs on either side of each call of a field or a query, as in `-_]`. */
function sidesOf(call: string, text: string): string {
  const pieces = text.toLowerCase().split(call.toLowerCase());
  const sides = pieces.slice(1).map((after, index) => `${pieces[index]?.trimEnd().at(-1)}_${after.trimStart()[0]}`);
  return [...new Set(sides)].join();
}

/** A negative number rolls as any other does, except after a minus or as a count of dice. */
function numbersFor(name: string, sides: string, min?: string): string[] {
  if (Number(min) < 0) return ["3", String(min)];
  return sides.includes("-_") && min === undefined && signed.test(name) ? ["3", "-1"] : ["3"];
}

function* variationsOf(button: Button, { calls, queries, reads }: Aftermath, tester: Tester): Generator<Variation> {
  const { names } = tester.subject;
  const sent = calls.flatMap(({ name, args }) => (name === "startRoll" ? String(args[0]) : [])).join();
  const fields = [...fieldsBehind(button.value + sent, button.section, names)];
  const text = [button.value, sent, ...fields.flatMap(valuesOf)].join("\n");
  // Values of one shape roll alike between the same signs. Where two minuses meet, every roll is worth naming.
  const keyOf = (sides: string, value: string) =>
    sides.includes("-_") && value.startsWith("-")
      ? `${button.line}`
      : `${sides} ${value} ${value.startsWith("-") && /[)}\]]d\d/.test(text)}`.replace(/[1-9]\d*/g, "9");
  for (const { name, controls } of fields) {
    const place = placeName({ section: controls[0]?.section, name: name.toLowerCase() });
    const [input, sides] = [tester.inputAt(place), sidesOf(`@{${name}}`, text)];
    if (input) {
      const isNumber = /^(?:number|text)$/.test(input.type) && !Number.isNaN(Number(input.initial));
      const values = isNumber ? numbersFor(name, sides, input.at.attributes.min) : input.offered;
      for (const value of values) yield { key: keyOf(sides, value), entry: [input, value] };
    }
    // A modifier that a worker works out may be negative too.
    for (const [source, edits] of !input && numbersFor(name, sides).length > 1 ? tester.edits() : []) {
      const cause = edits.find(({ step, changes }) => step.value && changes.get(place)?.after.startsWith("-"));
      if (cause) yield { key: keyOf(sides, "-1"), entry: [source, cause.step.value] };
    }
  }
  // A worker puts its values into the roll itself.
  for (const input of sent ? [...reads().keys()].flatMap((name) => tester.inputAt(name) ?? []) : []) {
    const sides = input.type === "number" && /-\s*\d/.test(sent) ? "-_" : "";
    const values = [
      ...numbersFor(input.name, sides, input.at.attributes.min).slice(1),
      ...unnamedChoices(input, names),
    ];
    for (const value of values) yield { key: `${nameOf(input)} ${value}`, entry: [input, value] };
  }
  for (const { prompt, initial, options } of queries) {
    const sides = sidesOf(`?{${prompt}`, text);
    const numbers = options.length > 0 || Number.isNaN(Number(initial)) ? [] : numbersFor(prompt, sides);
    const values = [...numbers, ...options.slice(1, mostOptions).map(({ value }) => value)];
    for (const value of values) yield { key: keyOf(sides, value), answers: { [prompt]: value } };
  }
}

export function varyRolls(tester: Tester): Promise<void> {
  const isRoll = ({ step, cards, queries }: Aftermath) =>
    (step?.verb === "click" || step?.verb === "send") && cards.length + queries.length > 0;
  const rolls = groupBy(tester.census.log.filter(isRoll), ({ step }) => step?.at as Button);
  const all = [...rolls].flatMap(([button, [first]]) =>
    Array.from(variationsOf(button, first, tester), (one) => ({ button, ...one })),
  );
  const distinct = Array.from(groupBy(all, ({ key }) => key).values(), ([first]) => first);
  // An answer stays with its character, so the queries come last.
  const inOrder = [...distinct.filter(({ entry }) => entry), ...distinct.filter(({ answers }) => answers)];
  return tester.each(inOrder, async ({ button, entry, answers }, run) => {
    const row = await tester.rowIn(run, button.section);
    const edited = entry && (await tester.use(run, ...entry));
    await tester.take(run, { ...press(button, tester.subject.markup, row), answers });
    if (edited) await tester.use(run, entry[0], entry[0].initial || undefined);
  });
}
