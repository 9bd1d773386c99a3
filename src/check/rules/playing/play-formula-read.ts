// Experiments that the census of a play suggests.
import { defaultOf } from "../../../roll20/markup/index.ts";
import { quoted } from "../../common/text.ts";
import type { Access } from "../../playing/census.ts";
import { edit } from "../../playing/controls.ts";
import type { Run } from "../../playing/run.ts";
import { shrink } from "../../playing/shrink.ts";
import { placeAsCode, readPlace, type Step } from "../../playing/steps.ts";
import type { Tester } from "../../playing/tester.ts";
import { placeName } from "../../sheet/names.ts";
import { checkLag } from "./play-order.ts";

const mostLooks = 12;
const secondWork = 2000;

const sentBy = ({ last }: Run): string =>
  JSON.stringify(last.calls.filter(({ name }) => !name.startsWith("get")).map(({ args }) => args));

/** A worker misreads an auto-calc field if it does otherwise when given the number that the field shows. */
async function checkFormulaRead(
  tester: Tester,
  { place, at, steps: played = [] }: Access,
  formula: string,
): Promise<void> {
  const identity = { rule: "play-formula-read", id: `formula ${placeName(place)}`, kind: "formula", at } as const;
  // A worker that works formulas out for itself does the same for the true value, and for no other.
  const evaluates = /@\\+\{|["']@\{["']\)|\beval\(/.test(tester.subject.names.code());
  const withNumber = (steps: Step[], value: string): Step[] => {
    const row = place.section === undefined ? undefined : steps.at(-1)?.row;
    return steps.toSpliced(-1, 0, { verb: "store", name: place.name, value, row });
  };
  async function misreads(steps: Step[]): Promise<boolean> {
    const look = (run: Run) => [sentBy(run), run.shownBy(formula, steps.at(-1)?.row)];
    const [usual, shown = ""] = (await tester.replay(steps, look)) ?? [];
    if (usual === undefined || usual.includes(JSON.stringify(formula).slice(1, -1))) return false;
    const given = await tester.replay(withNumber(steps, evaluates ? shown : "7"), sentBy);
    return given !== undefined && given !== usual;
  }
  if (!(await misreads(played)) || !tester.isNew(identity)) return;
  const steps = await shrink(played, misreads, tester.spare);
  const message = `The worker reads the auto-calc field ${quoted(placeName(place))}, so it gets the formula and not the number that is shown. Read the fields that the formula names, and work it out in the worker.`;
  const assertion = `assert.ok(!sheet.calls.some(({ name, args }) => name === "getAttrs" && args[0].some((asked) => /(^|_)${place.name.replace(/\W/g, ".")}$/i.test(asked))));`;
  tester.report({ ...identity, message, title: `no worker reads ${place.name}`, assertion }, steps);
}

/** A field that only openings write is no total, so an opening that changes a player's entry in it destroys it. */
async function checkReset(tester: Tester, { place, at }: Access): Promise<void> {
  const input = tester.controls.inputs.find(
    ({ section, name }) => section === place.section && name.toLowerCase() === place.name,
  );
  const field = tester.subject.names.field(place);
  if (!input?.isTyped || !field || place.section !== undefined || /version/.test(place.name)) return;
  const value = input.values[0] ?? "";
  const steps: Step[] = [edit(input, value), { verb: "reopen" }];
  const isReset = await tester.replay(
    steps,
    (run) =>
      run.last.changes.get(place.name)?.before === value &&
      readPlace(run.sheet, place) === (run.aftermaths[0]?.changes.get(place.name)?.after ?? defaultOf(field)),
  );
  const identity = { rule: "play-open-resets", id: `reset ${place.name}`, kind: "reset", at } as const;
  if (!isReset || !tester.isNew(identity)) return;
  const message = `Every opening of the sheet overwrites ${quoted(input.name)}, so what the player entered is lost. Write it only when it is blank, or make it readonly.`;
  tester.report(
    {
      ...identity,
      message,
      title: `${input.name} survives an opening`,
      assertion: `assert.equal(${placeAsCode(place)}, ${JSON.stringify(value)});`,
    },
    steps,
  );
}

export async function takeSecondLooks(tester: Tester): Promise<void> {
  const { census, subject, spare } = tester;
  const formulas = [...census.reads].flatMap(([key, read]) => {
    const controls = subject.names.field(read.place)?.controls ?? [];
    const formula = controls.every(({ autoCalc }) => autoCalc) ? controls[0]?.value : undefined;
    return read.steps && formula?.includes("@{") && !census.writes.has(key)
      ? [() => checkFormulaRead(tester, read, formula)]
      : [];
  });
  const isEntered = ({ place }: Access) => subject.names.field(place)?.controls.some(({ editable }) => editable);
  const resets = [...census.writes.values()]
    .filter((write) => !write.steps && isEntered(write))
    .map((write) => () => checkReset(tester, write));
  const lags = Array.from(census.lags.values(), (steps) => () => checkLag(tester, steps));
  // Shortening what was found before must not have used up the chance to look.
  spare.renew(secondWork);
  for (const look of [formulas, resets, lags].flatMap((looks) => looks.slice(0, mostLooks))) {
    if (spare.allows()) await look();
  }
}
