// Results that depend on which of two things happens first.
import type { Quirks } from "../../../harness/quirks.ts";
import { badValue, quoted } from "../../common/text.ts";
import type { Run } from "../../playing/run.ts";
import { shrink } from "../../playing/shrink.ts";
import { describeStep, placeAsCode, readPlace, type Step } from "../../playing/steps.ts";
import type { Tester } from "../../playing/tester.ts";
import { type Place, placeName } from "../../sheet/names.ts";

const rule = "play-order";

/** The other answer to each question of order that is open about Roll20. */
const otherOrder: Partial<Quirks> = {
  callbackBeforeEvents: true,
  staleReadsInEvents: true,
  specificRowEventFirst: false,
};

/** What a player can see of each place that the run has changed. */
function resultsOf(
  tester: Tester,
  { sheet, aftermaths }: Run,
): Map<string, { place: Place; value: string | undefined }> {
  const places = new Map(
    aftermaths.flatMap(({ changes }) => Array.from(changes, ([name, { place }]) => [name, place] as const)),
  );
  const shown = [...places].filter(([, place]) => tester.survey.matters(place));
  return new Map(shown.map(([name, place]) => [name, { place, value: readPlace(sheet, place) }]));
}

/** Plays the steps with Roll20's events in either order. One finding is enough to tell an author so. */
export async function checkOrder(tester: Tester, played: Step[]): Promise<void> {
  async function difference(steps: Step[]) {
    const usual = await tester.replay(steps, (run) => resultsOf(tester, run));
    const differing = ({ sheet }: Run) =>
      [...(usual?.values() ?? [])].find(
        ({ place, value = "" }) =>
          readPlace(sheet, place) !== value && !badValue.test(value) && !tester.restless.has(placeName(place)),
      );
    return usual && tester.replay(steps, differing, otherOrder);
  }
  if (!tester.wants(rule) || tester.seen.has("order") || !tester.spare.allows(0.8) || !(await difference(played)))
    return;
  let steps = played;
  // Shrinking keeps the last step, so first find the one after which the two orders part.
  for (let [same, parted] = [0, played.length]; parted - same > 1; steps = played.slice(0, parted)) {
    const middle = (same + parted) >> 1;
    if (await difference(played.slice(0, middle))) parted = middle;
    else same = middle;
  }
  steps = await shrink(steps, async (some) => (await difference(some)) !== undefined, tester.spare);
  const found = await difference(steps);
  if (!found) return;
  tester.seen.add("order");
  const { place, value } = found;
  const name = placeName(place);
  const message = `What ${quoted(name)} holds after ${describeStep(steps.at(-1))} depends on the order of events, which Roll20 does not promise. Listen to every field that the handler reads, or work it all out in one handler.`;
  const assertion = `assert.equal(${placeAsCode(place)}, ${JSON.stringify(value)});`;
  const at = tester.survey.listenerAt(steps.at(-1)) ?? tester.survey.fieldAt(place);
  tester.report(
    {
      rule,
      id: "order",
      at,
      message,
      title: `${name} does not depend on the order of events`,
      assertion,
      quirks: otherOrder,
    },
    steps,
  );
}

/** A total lags if hearing the same edit again mends it: it was worked out from a value that was about to change. */
export function checkLag(tester: Tester, steps: Step[]): Promise<void> {
  const edit = steps.at(-1);
  if (edit?.verb !== "set" || !tester.wants(rule)) return Promise.resolve();
  const echo: Step = { ...edit, verb: "echo" };
  return tester
    .replay(steps, async (run) => {
      const [first, second] = [await run.take(echo), await run.take(echo)];
      const isSettled = ([name, { place, before, after }]: [
        string,
        { place: Place; before: string | undefined; after: string },
      ]) =>
        tester.survey.matters(place) &&
        !second?.changes.has(name) &&
        !badValue.test(`${before} ${after}`) &&
        Number(before) !== Number(after) &&
        place.name !== edit.name.toLowerCase();
      const [name, change] = [...(first?.changes ?? [])].find(isSettled) ?? [];
      const at = change?.writer();
      const identity = { rule, id: `lag ${name}`, kind: `lag ${at?.line}`, at } as const;
      if (!change || tester.seen.has(`reported ${name}`) || !tester.isNew(identity)) return;
      const message = `${quoted(name ?? "")} is one edit behind ${quoted(edit.name)}, because it is worked out from a value that the same edit has yet to write. Listen to that value, or use the callback of its setAttrs.`;
      const value = placeAsCode(change.place);
      tester.report(
        { ...identity, message, title: `${name} follows at once`, assertion: `assert.equal(${value}, before);` },
        [...steps, echo],
        { index: steps.length, code: `const before = ${value};` },
      );
    })
    .then(() => {});
}
