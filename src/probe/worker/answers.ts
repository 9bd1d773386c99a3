import { defaultQuirks, type Quirks } from "../../harness/quirks.ts";
import { answerAttribute, covered, type QuirkName } from "../coverage.ts";
import { read, readOne, type Steps, writeSilently } from "./calls.ts";

function typed(quirk: QuirkName, text: string): Quirks[QuirkName] {
  return typeof defaultQuirks[quirk] === "string" ? (text as Quirks[QuirkName]) : JSON.parse(text);
}

/** Shows all the answers so far. */
export function* publish(): Steps {
  const stored = yield* read(...covered.map(answerAttribute));
  const answers = covered.flatMap((quirk) => {
    const text = String(stored[answerAttribute(quirk)] ?? "");
    return text === "" ? [] : [[quirk, typed(quirk, text)] as const];
  });
  const differences = answers
    .filter(([quirk, value]) => value !== defaultQuirks[quirk])
    .map(([quirk, value]) => `${quirk} is ${value}, but Orbwright assumes ${defaultQuirks[quirk]}`);
  yield* writeSilently({
    probe_result: JSON.stringify(Object.fromEntries(answers), null, 2),
    probe_count: String(answers.length),
    probe_differences: differences.join("\n"),
  });
}

/** `undefined` is no answer: the measurement did not work, and a guess would be worse than nothing. */
export type Answers = { [Name in QuirkName]?: Quirks[Name] | undefined };

export function* record(answers: Answers): Steps {
  const values = Object.entries(answers).map(([quirk, value]) => [answerAttribute(quirk), String(value ?? "")]);
  yield* writeSilently(Object.fromEntries(values));
  yield* publish();
}

export function* isAnswered(quirk: QuirkName): Steps<boolean> {
  return Boolean(yield* readOne(answerAttribute(quirk)));
}
