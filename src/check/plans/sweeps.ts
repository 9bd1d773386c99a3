// Takes a field through its values and back to the first, on a character whose other fields are filled in. The rules
// ask what that did to the totals: each value should count, and the way back should end where it began.
import { isDeepStrictEqual } from "node:util";
import { groupBy } from "../common/group-by.ts";
import type { Edit, Sweep } from "../playing/census.ts";
import { edit, type Input, nameOf } from "../playing/controls.ts";
import type { Aftermath, Run } from "../playing/run.ts";
import type { RowHandle } from "../playing/steps.ts";
import type { Tester } from "../playing/tester.ts";
import type { Names } from "../sheet/names.ts";

type Plan = Pick<Sweep, "input" | "partners" | "unheard" | "sumsRows">;

const [mostPartners, mostTellingValues, longestHandler] = [6, 6, 30];

export const unnamedChoices = ({ offered }: Input, names: Names): string[] =>
  offered.filter((value) => /^[a-z][\w -]*$/i.test(value) && !names.inCode(value));

/** The values that a handler likeliest gets wrong: choices that it never names, limits, and its own thresholds. */
function tellingValues(input: Input, { subject, survey }: Tester): string[] {
  const { min, max } = input.at.attributes;
  if (input.type !== "number") return unnamedChoices(input, subject.names);
  const line = survey.listenerOf(input)?.line ?? 0;
  const lines = subject.lines().slice(line - 1, line + longestHandler);
  const [handler = ""] = lines.join("\n").split(/\n\s*on\(/);
  const thresholds = handler.length < 3000 ? (handler.match(/(?<=[^=][<>]\s*)\d+\b/g) ?? []) : [];
  const isAllowed = (value: string) => !(Number(value) < Number(min) || Number(value) > Number(max));
  return [min ?? "", max ?? "", ...thresholds].filter((value) => /^-?\d{1,2}$/.test(value) && isAllowed(value));
}

/** Finds, from the tour, the fields that change what each field's handler reads. */
function* plansOf(tester: Tester): Generator<Plan> {
  const edits = tester.edits().map(([input, all]) => ({ input, all }));
  const changed = edits.flatMap((one) =>
    one.all.flatMap(({ changes }) => [...changes.keys()].map((name) => ({ name, ...one }))),
  );
  const changers = groupBy(changed, ({ name }) => name);
  for (const { input, all } of edits.filter(({ input }) => tester.survey.listenerOf(input))) {
    const own = all.at(-1) as Edit;
    const [partners, unheard] = [new Set<Input>(), new Set<Input>()];
    const totals = tester.survey.totalsOf(own).map(({ name }) => name);
    for (const [name, { call }] of own.reads()) {
      const runsIt = ({ calls, placeOf, writes }: Aftermath) =>
        totals.every((total) => writes().has(total)) ||
        calls.some((other) => isDeepStrictEqual(placeOf(other), own.placeOf(call)));
      for (const other of changers.get(name) ?? []) {
        if (other.input === input || own.writes().has(nameOf(other.input))) continue;
        if (!other.all.some(runsIt)) unheard.add(other.input);
        else if (nameOf(other.input) === name) partners.add(other.input);
      }
    }
    const sumsRows = input.section !== undefined && own.calls.some(({ name }) => name === "getSectionIDs");
    yield {
      input,
      sumsRows,
      partners: [...partners].slice(0, mostPartners),
      unheard: [...unheard].slice(0, mostPartners),
    };
  }
}

/** Enters the field and then the others, which is the order that leaves a total behind. Resolves to the field's row. */
export async function fillIn(tester: Tester, run: Run, plan: Plan): Promise<RowHandle | undefined> {
  const { input, partners, unheard, sumsRows } = plan;
  const [row, [first = ""]] = [await tester.rowIn(run, input.section, "empty"), input.values];
  const { section = "" } = input;
  if (sumsRows && !tester.survey.closedSections.has(section) && run.sheet.rows(section).length < 2) {
    const second = { section };
    await tester.take(run, { verb: "addRow", row: second });
    await tester.take(run, edit(input, first, second));
  }
  await tester.take(run, edit(input, first, row));
  for (const partner of partners) await tester.use(run, partner, partner.values[0]);
  for (const suspect of unheard) await tester.use(run, suspect);
  return row;
}

/** A few fields of each handler get all their values. Any other is swept only if its handler seems to miss something. */
export function sweep(tester: Tester): Promise<void> {
  const plans = [...plansOf(tester)];
  const chosen = new Set(tester.survey.fewOfEachHandler(plans.map(({ input }) => input)));
  const lapses = groupBy(
    plans,
    ({ input, unheard }) => `${tester.survey.listenerOf(input)?.line} ${unheard.map(nameOf)}`,
  );
  const suspect = new Set([...lapses.values()].flatMap(([plan]) => (plan.unheard.length > 0 ? plan : [])));
  return tester.each(plans, async (plan, run) => {
    const { input } = plan;
    const [first = "", ...others] = input.values;
    const telling = [...new Set(tellingValues(input, tester))].filter((value) => !input.values.includes(value));
    const values = chosen.has(input)
      ? [...others.toReversed(), ...telling.slice(0, mostTellingValues)]
      : [...(suspect.has(plan) ? others.slice(-1) : []), ...(input.isTyped ? [] : telling.slice(0, 2))];
    if (values.length === 0) return;
    const row = await fillIn(tester, run, plan);
    const [played, edits] = [[...run.steps], [] as Edit[]];
    for (const value of [...values, first]) {
      const aftermath = await tester.take(run, edit(input, value, row));
      if (aftermath) edits.push(aftermath as Edit);
    }
    const [away, back] = [edits[0], edits.at(-1)];
    if (!away || !back || away === back) return;
    if (!tester.survey.isSwitch(input))
      tester.census.probes.push({ played, steps: [away.step, back.step], aftermaths: edits });
    if (chosen.has(input)) tester.census.sweeps.push({ ...plan, edits: edits as Sweep["edits"] });
  });
}
