import { measuredByRolling, measuredQuietly } from "../coverage.ts";
import { measures, onlyOnce } from "./alone.ts";
import { type Answers, record } from "./answers.ts";
import { prepareSteps } from "./by-hand.ts";
import { readOne, when, writeSilently } from "./calls.ts";

/** Two runs at once would hear each other's events. One that has lost a reply is given up after this long. */
const patience = 60_000;
let busyUntil = 0;

when("clicked:run", function* (click) {
  if (Date.now() < busyUntil) return;
  busyUntil = Date.now() + patience;
  const isFirstRun = !(yield* readOne("probe_state"));
  yield* writeSilently({ probe_state: "running" });
  // Saved apart, so that a roll that never answers loses nothing else.
  for (const group of [measuredQuietly, measuredByRolling]) {
    const answers: Answers = {};
    for (const quirk of group.filter((name) => isFirstRun || !onlyOnce.includes(name))) {
      const measured = measures[quirk](click);
      Object.assign(answers, { [quirk]: typeof measured === "object" ? yield* measured : measured });
    }
    yield* record(answers);
  }
  yield* prepareSteps();
  yield* writeSilently({ probe_state: "done" });
  busyUntil = 0;
});
