import { quoted } from "../../common/text.ts";
import type { Use } from "../../playing/census.ts";
import { type Run, sentBy } from "../../playing/run.ts";
import { shrink } from "../../playing/shrink.ts";
import type { Step } from "../../playing/steps.ts";
import type { Proof } from "../../playing/symptom.ts";
import type { Tester } from "../../playing/tester.ts";
import { placeName } from "../../sheet/names.ts";
import { rule } from "../rule.ts";

const mostLooks = 12;

/** A worker misreads an auto-calc field if it does otherwise when given the number that the field shows. */
async function misreading(tester: Tester, { place, at, after }: Use, formula: string): Promise<Proof | undefined> {
  const played = after?.history() ?? [];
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
  if (!(await misreads(played))) return undefined;
  const steps = await shrink(played, misreads, tester.spare);
  const message = `The worker reads the auto-calc field ${quoted(placeName(place))}, so it gets the formula and not the number that is shown. Read the fields that the formula names, and work it out in the worker.`;
  const assertion = `assert.ok(!sheet.calls.some(({ name, args }) => name === "getAttrs" && args[0].some((asked) => /(^|_)${place.name.replace(/\W/g, ".")}$/i.test(asked))));`;
  return { id: placeName(place), kind: "all", at, message, title: `no worker reads ${place.name}`, assertion, steps };
}

export default rule("play-formula-read", "warning", "A worker that takes an auto-calc field's formula for its value", {
  async *ask(tester) {
    const suspects = [...tester.census.reads].flatMap(([name, read]) => {
      const controls = tester.subject.names.field(read.place)?.controls ?? [];
      const formula = controls.every(({ autoCalc }) => autoCalc) ? controls[0]?.value : undefined;
      return read.after && formula?.includes("@{") && !tester.census.writes.has(name) ? [{ read, formula }] : [];
    });
    for (const { read, formula } of suspects.slice(0, mostLooks)) {
      const proof = tester.spare.allows() && (await misreading(tester, read, formula));
      if (proof) yield proof;
    }
  },
});
