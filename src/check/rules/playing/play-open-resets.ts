import { quoted } from "../../common/text.ts";
import { edit } from "../../playing/controls.ts";
import type { Step } from "../../playing/steps.ts";
import { comparing } from "../../playing/symptom.ts";
import { rule } from "../rule.ts";

export default rule("play-open-resets", "warning", "An entry that every opening overwrites", {
  /** A field that only openings write is no total, nor is one that has a maximum, so an opening that changes a player's entry in it destroys it. */
  async *ask(tester) {
    const suspects = [...tester.census.writes].flatMap(([name, { place, at, after, isAtOpening }]) => {
      const isEntry = isAtOpening && (!after || tester.subject.names.referredTo(`${name}_max`, undefined));
      const input = isEntry && !place.section && !/version/.test(name) ? tester.inputAt(name) : undefined;
      return input?.isTyped ? [{ input, place, at }] : [];
    });
    if (suspects.length === 0) return;
    const entries = suspects.map(({ input }) => edit(input, input.values[0] ?? ""));
    const [first, again] = await tester.begin(async (run) => {
      for (const step of entries) await run.take(step);
      return [run.aftermaths[0], await run.take({ verb: "reopen" })];
    });
    for (const [index, { input, place, at }] of suspects.entries()) {
      const { before, after } = again?.changes.get(place.name) ?? {};
      const fresh = first?.changes.get(place.name)?.after ?? input.initial;
      if (!before || before !== input.values[0] || after !== fresh) continue;
      const message = `Every opening of the sheet overwrites ${quoted(input.name)}, so what the player entered is lost. Write it only when it is blank, or make it readonly.`;
      const test = comparing(`${input.name} survives an opening`, place, "equal");
      yield { id: place.name, kind: "all", at, message, steps: [entries[index] as Step, { verb: "reopen" }], ...test };
    }
  },
});
