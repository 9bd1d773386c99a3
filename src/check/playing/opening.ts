import { quoted } from "../text.ts";
import { hasHung, type Player } from "./player.ts";
import type { Run } from "./run.ts";
import { staleId } from "./stale.ts";

/** Opens a new character, and then twice more. Resolves to whether the sheet opens well enough to be played. */
export function playOpening(player: Player): Promise<boolean> {
  const { sections } = player.controls;
  const rowCounts = ({ sheet }: Run) => sections.map((section) => sheet.rows(section).length);
  return player.begin(async (run) => {
    player.survey.learn(run.listeners);
    await player.examine(run);
    const first = rowCounts(run);
    await player.take(run, { verb: "reopen" });
    const second = rowCounts(run);
    await player.take(run, { verb: "reopen" });
    const third = rowCounts(run);
    // What changes on every opening, as a counter or a date does, says nothing about stale totals.
    for (const name of run.last.changes.keys()) player.seen.add(staleId(name));

    sections.forEach((section, index) => {
      const [one = 0, two = 0, three = 0] = [first[index], second[index], third[index]];
      if (!(one < two && two < three)) return;
      const count = `sheet.rows(${JSON.stringify(section)}).length`;
      const symptom = {
        rule: "play-open-grows",
        id: `grows ${section}`,
        line: player.survey.listenerLine(undefined),
        message: `Every opening of the sheet adds rows to ${quoted(`repeating_${section}`)}, so they multiply. Add them only once, and store a flag that says so.`,
        title: "opening again adds no rows",
        assertion: `assert.equal(${count}, before);`,
      } as const;
      player.report(symptom, [{ verb: "reopen" }], { index: 0, code: `const before = ${count};` });
    });
    return !hasHung(run);
  });
}
