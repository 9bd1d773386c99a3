import { edit, press } from "./controls.ts";
import type { Player } from "./player.ts";
import { probeByReopening } from "./stale.ts";

const walks = 6;
const stepsPerWalk = 30;

/** Plays at random, for the faults that take several controls together. */
export async function wander(player: Player, share: number): Promise<void> {
  const { inputs, actions } = player.controls;
  const pick = <Item>(items: Item[]) => items[Math.floor(player.random() * items.length)];
  for (let walk = 0; walk < walks && player.subject.markup.scripts.length > 0 && player.mayPlay(share); walk++) {
    await player.begin(async (run) => {
      for (let count = 0; count < stepsPerWalk && player.mayPlay(share); count++) {
        const control = (player.random() < 0.35 ? pick(actions) : undefined) ?? pick(inputs) ?? pick(actions);
        if (!control) return;
        const row = await player.rowIn(run, control.section);
        const step =
          "values" in control
            ? edit(control, pick(control.values) ?? "", row)
            : press(control, player.subject.markup, row);
        if (await player.take(run, step)) player.count(control);
        if (row && player.random() < 0.1) await player.take(run, { verb: "remove", row });
      }
      await probeByReopening(player, run);
    });
  }
}
