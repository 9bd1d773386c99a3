import { quoted } from "../common/text.ts";
import type { Run } from "./run.ts";
import { hasHung, type Tester } from "./tester.ts";

/** Opens a new character, and then twice more. Resolves to whether the sheet opens well enough to be played. */
export function playOpening(tester: Tester): Promise<boolean> {
  const { sections } = tester.controls;
  const rowCounts = ({ sheet }: Run) => sections.map((section) => sheet.rows(section).length);
  return tester.begin(async (run) => {
    tester.survey.learn(run.listeners);
    await tester.examine(run);
    const first = rowCounts(run);
    await tester.take(run, { verb: "reopen" });
    const second = rowCounts(run);
    await tester.take(run, { verb: "reopen" });
    const third = rowCounts(run);
    for (const name of run.last.changes.keys()) tester.restless.add(name);

    sections.forEach((section, index) => {
      const [one = 0, two = 0, three = 0] = [first[index], second[index], third[index]];
      if (!(one < two && two < three)) return;
      const count = `sheet.rows(${JSON.stringify(section)}).length`;
      const symptom = {
        rule: "play-open-grows",
        id: `grows ${section}`,
        at: tester.survey.listenerAt(undefined),
        message: `Every opening of the sheet adds rows to ${quoted(`repeating_${section}`)}, so they multiply. Add them only once, and store a flag that says so.`,
        title: "opening again adds no rows",
        assertion: `assert.equal(${count}, before);`,
      } as const;
      tester.report(symptom, [{ verb: "reopen" }], { index: 0, code: `const before = ${count};` });
    });
    return !hasHung(run);
  });
}
