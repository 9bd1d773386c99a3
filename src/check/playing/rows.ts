import { edit } from "./controls.ts";
import type { Player } from "./player.ts";
import { probeByEditing, probeByReopening } from "./stale.ts";

const mostFields = 12;

/** In each section: fills two rows, swaps them and deletes them, looking for totals that still count a deleted row. */
export function playRows(player: Player, share: number): Promise<void> {
  return player.each(player.controls.sections, share, async (section, run) => {
    const [gone, kept] = [{ section }, { section }];
    const inputs = player.controls.inputs.filter((input) => input.section === section);
    const heard = inputs.filter((input) => player.survey.isHeard(edit(input, "", kept)));
    const filled = (heard.length > 0 ? heard : inputs.slice(0, 1)).slice(0, mostFields);
    for (const row of [gone, kept]) {
      await player.take(run, { verb: "addRow", row });
      for (const input of filled) await player.take(run, edit(input, input.values[0] ?? "", row));
    }
    await player.take(run, { verb: "reorder", row: kept });
    await player.take(run, { verb: "remove", row: gone });
    const nudged = heard.find((input) => input.isTyped && filled.includes(input)) ?? heard[0];
    if (nudged) await probeByEditing(player, run, nudged, kept);
    await player.take(run, { verb: "remove", row: kept });
    await probeByReopening(player, run);
    player.count(section);
  });
}
