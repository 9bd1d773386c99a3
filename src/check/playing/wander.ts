import { checkOrder } from "../rules/playing/play-order.ts";
import { probeByReopening } from "../rules/playing/play-stale.ts";
import { edit, press } from "./controls.ts";
import type { Tester } from "./tester.ts";

const walks = 6;
const stepsPerWalk = 30;

/** Plays at random, for the faults that take several controls together. */
export async function wander(tester: Tester, share: number): Promise<void> {
  const { inputs } = tester.controls;
  const actions = [...tester.controls.actions, ...tester.proxies];
  const pick = <Item>(items: Item[]) => items[Math.floor(tester.random() * items.length)];
  for (let walk = 0; walk < walks && tester.subject.markup.scripts.length > 0 && tester.mayPlay(share); walk++) {
    await tester.begin(async (run) => {
      for (let count = 0; count < stepsPerWalk && tester.mayPlay(share); count++) {
        const control = (tester.random() < 0.35 ? pick(actions) : undefined) ?? pick(inputs) ?? pick(actions);
        if (!control) return;
        const row = await tester.rowIn(run, control.section);
        const step =
          "values" in control
            ? edit(control, pick(control.values) ?? "", row)
            : press(control, tester.subject.markup, row);
        if (await tester.take(run, step)) tester.count(control);
        if (row && tester.random() < 0.1) await tester.take(run, { verb: "remove", row });
      }
      if (walk < 2) await checkOrder(tester, [...run.steps]);
      await probeByReopening(tester, run);
    });
  }
}
