import { groupBy } from "../../common/group-by.ts";
import { quoted } from "../../common/text.ts";
import { type Aftermath, nameIn, type Rewrite } from "../../playing/run.ts";
import { shrink } from "../../playing/shrink.ts";
import { placeAsCode, readPlace, type Step } from "../../playing/steps.ts";
import type { Tester } from "../../playing/tester.ts";
import { placeName } from "../../sheet/names.ts";
import { rule } from "../rule.ts";

/** Two clicks that both read before either wrote store the same value twice. */
function writesTwice({ calls }: Aftermath): boolean {
  const writes = calls.flatMap(({ name, args: [values] }) =>
    name === "setAttrs" ? Object.entries(Object(values)) : [],
  );
  return (
    new Set(writes.map(([name, value]) => `${name} ${typeof value === "object" ? "" : value}`)).size < writes.length
  );
}

/** The place that two slow clicks move on twice, and these steps, which end in a double click, only once. */
async function lossIn(tester: Tester, steps: Step[]) {
  const click = { ...steps.at(-1), verb: "click" } as Step;
  const counts = await tester.replay([...steps.slice(0, -1), click], async (run) => {
    const firsts = tester.survey
      .totalsOf(run.last)
      .map((first) => ({ ...first, once: readPlace(run.sheet, first.place) }));
    const second = await run.take(click);
    // Two clicks on a switch put it back, and nobody means that.
    const movesOn = ({ place, before }: Rewrite) => (second?.changes.get(placeName(place))?.after ?? before) !== before;
    return firsts.filter(movesOn).map((first) => ({ ...first, twice: readPlace(run.sheet, first.place) }));
  });
  return counts?.length
    ? tester.replay(steps, ({ sheet }) => counts.find(({ place, once }) => readPlace(sheet, place) === once))
    : undefined;
}

export default rule("play-lost-update", "warning", "Two fast clicks that do less than two slow ones", {
  async *ask(tester) {
    const doubles = tester.census.log.filter((one) => one.step?.verb === "doubleClick" && writesTwice(one));
    const handlers = groupBy(doubles, ({ step }) => tester.survey.listenerAt(step)?.line);
    for (const [line, [{ step, history }]] of handlers) {
      if (step?.verb !== "doubleClick" || !tester.spare.allows()) continue;
      const played = history().filter((other) => other === step || nameIn(other) !== nameIn(step));
      if (!(await lossIn(tester, played))) continue;
      const steps = await shrink(played, async (some) => (await lossIn(tester, some)) !== undefined, tester.spare);
      const lost = await lossIn(tester, steps);
      if (!lost) continue;
      const message = `A double click on ${quoted(step.name)} changes ${quoted(placeName(lost.place))} only once, because the second click reads before the first has written. Queue the clicks, so that each starts in the callback of the last one's setAttrs.`;
      const assertion = `assert.equal(${placeAsCode(lost.place)}, ${JSON.stringify(lost.twice)});`;
      const at = tester.survey.listenerAt(step) ?? step.at;
      yield { id: `${line}`, kind: "all", at, message, title: "a double click counts twice", assertion, steps };
    }
  },
});
