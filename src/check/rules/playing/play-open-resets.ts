import { quoted } from "../../common/text.ts";
import { edit } from "../../playing/controls.ts";
import { placeAsCode, type Step } from "../../playing/steps.ts";
import { rule } from "../rule.ts";

const mostLooks = 12;

export default rule("play-open-resets", "warning", "An entry that every opening overwrites", {
  /** A field that only openings write is no total, nor is one that has a maximum, so an opening that changes a player's entry in it destroys it. */
  async *ask(tester) {
    const suspects = [...tester.census.writes].flatMap(([name, { place, at, after, isAtOpening }]) => {
      const isEntry = isAtOpening && (!after || tester.subject.names.referredTo(`${name}_max`, undefined));
      const input = isEntry && !place.section && !/version/.test(name) ? tester.inputAt(name) : undefined;
      return input?.isTyped ? [{ input, place, at }] : [];
    });
    for (const { input, place, at } of suspects.slice(0, mostLooks)) {
      const value = input.values[0] ?? "";
      const steps: Step[] = [edit(input, value), { verb: "reopen" }];
      const isReset = await tester.replay(steps, ({ last, aftermaths: [first] }) => {
        const { before, after } = last.changes.get(place.name) ?? {};
        return before === value && after === (first?.changes.get(place.name)?.after ?? input.initial);
      });
      const message = `Every opening of the sheet overwrites ${quoted(input.name)}, so what the player entered is lost. Write it only when it is blank, or make it readonly.`;
      const assertion = `assert.equal(${placeAsCode(place)}, ${JSON.stringify(value)});`;
      if (isReset)
        yield {
          id: place.name,
          kind: "all",
          at,
          message,
          title: `${input.name} survives an opening`,
          assertion,
          steps,
        };
    }
  },
});
