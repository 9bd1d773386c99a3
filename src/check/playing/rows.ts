import { probeByEditing, probeByReopening } from "../rules/playing/play-stale.ts";
import { edit } from "./controls.ts";
import type { Tester } from "./tester.ts";

const mostFields = 12;

/** In each section: fills two rows, swaps them and deletes them, looking for totals that still count a deleted row. */
export function playRows(tester: Tester, share: number): Promise<void> {
  return tester.each(tester.controls.sections, share, async (section, run) => {
    if (tester.survey.closedSections.has(section)) {
      const row = await tester.rowIn(run, section);
      if (row && run.has(row)) tester.count(section);
      return;
    }
    const [gone, kept] = [{ section }, { section }];
    const inputs = tester.controls.inputs.filter((input) => input.section === section);
    const heard = inputs.filter((input) => tester.survey.isHeard(edit(input, "", kept)));
    const filled = (heard.length > 0 ? heard : inputs.slice(0, 1)).slice(0, mostFields);
    for (const row of [gone, kept]) {
      await tester.take(run, { verb: "addRow", row });
      for (const input of filled) await tester.take(run, edit(input, input.values[0] ?? "", row));
    }
    await tester.take(run, { verb: "reorder", row: kept });
    await tester.take(run, { verb: "remove", row: gone });
    const nudged = heard.find((input) => input.isTyped && filled.includes(input)) ?? heard[0];
    if (nudged) await probeByEditing(tester, run, nudged, kept);
    await tester.take(run, { verb: "remove", row: kept });
    await probeByReopening(tester, run);
    tester.count(section);
  });
}
